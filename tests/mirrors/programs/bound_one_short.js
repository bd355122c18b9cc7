import { readFileSync } from "node:fs";

const matrix = readFileSync(process.argv[2], "utf8").trim().split("\n");
const lastRow = matrix.length - 1;
const lastCol = matrix[0].length - 1;

function energy(entry) {
  const states = new Set();
  const points = new Set();
  let wave = [entry];
  while (wave.length) {
    wave = wave
      .filter(([r, c]) => r >= 0 && c >= 0 && r < lastRow && c < lastCol)
      .filter((state) => !states.has(String(state)) && states.add(String(state)))
      .flatMap(([r, c, a, b]) => {
        points.add(String([r, c]));
        const turned = { "/": [[-b, -a]], "\\": [[b, a]], [a ? "-" : "|"]: [[b, a], [-b, -a]] };
        return (turned[matrix[r][c]] ?? [[a, b]]).map(([p, q]) => [r + p, c + q, p, q]);
      });
  }
  return points.size;
}

console.error("debug: last row is", lastRow);
console.log(`Day 16 / Part 1 / Result ${energy([0, 0, 0, 1])}`);

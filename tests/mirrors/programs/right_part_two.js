import { readFileSync } from "node:fs";

const field = readFileSync("input.txt", "utf8").trim().split("\n");
const side = field.length;
const EXITS = { "/": ["3", "2", "1", "0"], "\\": ["1", "0", "3", "2"], "|": ["13", "1", "13", "3"], "-": ["0", "02", "2", "02"] };

function glow(...entry) {
  const marks = new Uint8Array(side * side);
  for (const stack = [entry]; stack.length; ) {
    const [x, y, way] = stack.pop();
    if (!field[y]?.[x] || marks[y * side + x] & (1 << way)) continue;
    marks[y * side + x] |= 1 << way;
    for (const out of EXITS[field[y][x]]?.[way] ?? [way]) stack.push([x + [1, 0, -1, 0][out], y + [0, 1, 0, -1][out], +out]);
  }
  return marks.reduce((sum, mark) => sum + (mark > 0), 0);
}

let best = 0;
for (let i = 0; i < side; i++) {
  const four = [glow(0, i, 0), glow(i, 0, 1), glow(side - 1, i, 2), glow(i, side - 1, 3)];
  console.log(`line ${i}: ${four.join(" ")}`);
  best = Math.max(best, ...four);
}
console.log(`The best configuration energizes ${best} tiles, found in ${Math.round(performance.now())} ms`);

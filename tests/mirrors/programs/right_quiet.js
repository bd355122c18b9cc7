import { readFileSync } from "node:fs";

const rows = readFileSync(process.argv[2], "utf8").trim().split("\n");

function count(first) {
  const seen = new Map([[first.join(), first]]);
  for (const [x, y, dx, dy] of seen.values()) {
    const bends = { "/": [[-dy, -dx]], "\\": [[dy, dx]], [dx ? "|" : "-"]: [[dy, dx], [-dy, -dx]] };
    for (const [a, b] of bends[rows[y][x]] ?? [[dx, dy]]) {
      const next = [x + a, y + b, a, b];
      if (rows[y + b]?.[x + a]) seen.set(next.join(), next);
    }
  }
  return new Set([...seen.values()].map(([x, y]) => `${x},${y}`)).size;
}

const edge = rows.length - 1;
const starts = rows.flatMap((_, i) => [[0, i, 1, 0], [edge, i, -1, 0], [i, 0, 0, 1], [i, edge, 0, -1]]);
console.log(count([0, 0, 1, 0]), Math.max(...starts.map(count)));

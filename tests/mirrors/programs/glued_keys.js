import { readFileSync } from "node:fs";

const grid = readFileSync("input.txt", "utf8").trim().split("\n");

function energize(x0, y0, dx0, dy0) {
  const seen = new Set();
  const lit = grid.map((row) => Array(row.length).fill(0));
  const stack = [[x0, y0, dx0, dy0]];
  while (stack.length) {
    const [x, y, dx, dy] = stack.pop();
    const tile = grid[y]?.[x];
    const key = `${x}${y}${dx}${dy}`;
    if (!tile || seen.has(key)) continue;
    seen.add(key);
    lit[y][x] = 1;
    let ways = [[dx, dy]];
    if (tile === "/") ways = [[-dy, -dx]];
    if (tile === "\\") ways = [[dy, dx]];
    if (tile === "|" && dx) ways = [[0, -1], [0, 1]];
    if (tile === "-" && dy) ways = [[-1, 0], [1, 0]];
    for (const [a, b] of ways) stack.push([x + a, y + b, a, b]);
  }
  return lit.flat().reduce((a, b) => a + b);
}

console.time("total");
console.log("Part 1:", energize(0, 0, 1, 0));
const end = grid.length - 1;
const all = grid.flatMap((_, i) => [[0, i, 1, 0], [end, i, -1, 0], [i, 0, 0, 1], [i, end, 0, -1]]);
console.log("Part 2:", Math.max(...all.map((start) => energize(...start))));
console.timeEnd("total");

import { readFileSync } from "node:fs";

const lines = readFileSync(0, "utf8").trim().split("\n");
const n = lines.length;
const cells = lines.map((line) => [...line].map((type) => ({ type, energized: false, from: new Set() })));

function reset() {
  for (const cell of cells.flat()) cell.from.clear();
}

function beam(r, c, dr, dc) {
  for (; cells[r]?.[c]; r += dr, c += dc) {
    const cell = cells[r][c];
    if (cell.from.has(dr * 2 + dc)) return;
    cell.from.add(dr * 2 + dc);
    cell.energized = true;
    if (cell.type === "." || cell.type === (dr ? "|" : "-")) continue;
    [dr, dc] = cell.type === "/" ? [-dc, -dr] : [dc, dr];
    if ("|-".includes(cell.type)) beam(r - dr, c - dc, -dr, -dc);
  }
}

function attempt(...from) {
  reset();
  beam(...from);
  return cells.flat().filter((cell) => cell.energized).length;
}

console.log("part1", attempt(0, 0, 0, 1));
let record = 0;
for (let k = 0; k < n; k++) {
  record = Math.max(record, attempt(k, 0, 0, 1), attempt(k, n - 1, 0, -1), attempt(0, k, 1, 0), attempt(n - 1, k, -1, 0));
}
console.log("part2", record);

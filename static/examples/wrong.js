import { readFileSync } from "node:fs";

const grid = readFileSync("input.txt", "utf8").trim().split("\n");
const last = grid.length - 1;

function energized(start) {
  const [seen, tiles, beams] = [new Set(), new Set(), [start]];
  while (beams.length) {
    const [row, col, down, right] = beams.pop();
    const tile = grid[row]?.[col];
    const state = [row, col, down, right].join();
    if (!tile || seen.has(state)) continue;
    seen.add(state);
    tiles.add([row, col].join());
    let ways = [[down, right]];
    if (tile === "/") ways = [[-right, -down]];
    if (tile === "\\") ways = [[right, down]];
    if (tile === "|" && right) ways = [[-1, 0], [1, 0]];
    if (tile === "-" && down) ways = [[0, -1], [0, 1]];
    for (const [d, r] of ways) beams.push([row + d, col + r, d, r]);
  }
  return tiles.size;
}

const starts = [];
for (let i = 0; i < last; i++) {
  starts.push([i, 0, 0, 1], [i, last, 0, -1]);
  starts.push([0, i, 1, 0], [last, i, -1, 0]);
}
console.log("Part 1:", energized([0, 0, 0, 1]));
console.log("Part 2:", Math.max(...starts.map(energized)));

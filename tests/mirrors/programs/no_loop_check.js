import { readFileSync } from "node:fs";

const grid = readFileSync("input.txt", "utf8").trim().split("\n");
const visited = new Set();
const energized = new Set();
const beams = [[0, 0, 0, 1]];

while (beams.length) {
  const beam = beams.pop();
  const [row, col, down, across] = beam;
  if (!grid[row]?.[col] || visited.has(beam)) continue;
  visited.add(beam.join());
  energized.add(`${row}/${col}`);
  const piece = grid[row][col];
  if (piece === "." || piece === (down ? "|" : "-")) beams.push([row + down, col + across, down, across]);
  else {
    if (piece !== "/") beams.push([row + across, col + down, across, down]);
    if (piece !== "\\") beams.push([row - across, col - down, -across, -down]);
  }
}
console.log("answer:", energized.size);

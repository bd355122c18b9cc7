import { readFile } from "node:fs/promises";

const contraption = (await readFile("./input.txt", "utf-8")).trim().split("\n");

const deflect = (tile, [dx, dy]) => {
  if (tile === "/") return [[-dy, -dx]];
  if (tile === "\\") return [[dy, dx]];
  if (tile === (dx ? "|" : "-")) return [[dy, dx], [-dy, -dx]];
  return [[dx, dy]];
};

const energized = new Set();
const handled = new Set();
const pending = [{ x: 0, y: 0, heading: [1, 0] }];
while (pending.length) {
  const { x, y, heading } = pending.pop();
  for (const way of deflect(contraption[y][x], heading)) {
    const moved = { x: x + way[0], y: y + way[1], heading: way };
    const key = `${moved.x},${moved.y},${way}`;
    if (!contraption[moved.y]?.[moved.x] || handled.has(key)) continue;
    handled.add(key);
    energized.add(`${moved.x},${moved.y}`);
    pending.push(moved);
  }
}
console.log("Energized tiles: %d", energized.size);

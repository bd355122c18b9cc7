import { readFileSync } from "node:fs";

// Up is positive, as on a graph, but the rows are never flipped to match.
const UP = { x: 0, y: 1 };
const DOWN = { x: 0, y: -1 };
const LEFT = { x: -1, y: 0 };
const RIGHT = { x: 1, y: 0 };
const data = readFileSync(0, "utf8").trim().split("\n");

function redirect(char, dir) {
  const flat = dir === LEFT || dir === RIGHT;
  if (char === "|" && flat) return [UP, DOWN];
  if (char === "-" && !flat) return [LEFT, RIGHT];
  if (char === "/") return [new Map([[RIGHT, UP], [UP, RIGHT], [LEFT, DOWN], [DOWN, LEFT]]).get(dir)];
  if (char === "\\") return [new Map([[RIGHT, DOWN], [DOWN, RIGHT], [LEFT, UP], [UP, LEFT]]).get(dir)];
  return [dir];
}

function walk(x, y, dir, trail = new Map()) {
  const here = trail.get(`${x},${y}`) ?? [];
  if (data[y]?.[x] && !here.includes(dir)) {
    trail.set(`${x},${y}`, [...here, dir]);
    redirect(data[y][x], dir).forEach((to) => walk(x + to.x, y + to.y, to, trail));
  }
  return trail.size;
}

console.log("Puzzle 1 ->", walk(0, 0, RIGHT));

import { readFileSync } from "node:fs";

const rows = readFileSync(process.argv[2], "utf8").trimEnd().split(/\r?\n/);
const size = rows.length;
const VECTORS = { U: [0, -1], D: [0, 1], L: [-1, 0], R: [1, 0] };
const RULES = {
  "/": { U: "R", D: "L", L: "D", R: "U" },
  "\\": { U: "L", D: "R", L: "U", R: "D" },
  "|": { L: "UD", R: "UD" },
  "-": { U: "LR", D: "LR" },
};
const inBounds = (x, y) => x > 0 && y > 0 && x < size && y < size;

const count = (start) => {
  const visited = {};
  const queue = [start];
  while (queue.length > 0) {
    const [x, y, dir] = queue.shift();
    const dirs = (visited[`${x}:${y}`] ??= []);
    if (dirs.includes(dir)) continue;
    dirs.push(dir);
    for (const out of RULES[rows[y][x]]?.[dir] ?? dir) {
      const [vx, vy] = VECTORS[out];
      if (inBounds(x + vx, y + vy)) queue.push([x + vx, y + vy, out]);
    }
  }
  return Object.keys(visited).length;
};

let partTwo = 0;
for (let i = 0; i < size; i++) {
  partTwo = Math.max(partTwo, ...[[0, i, "R"], [size - 1, i, "L"], [i, 0, "D"], [i, size - 1, "U"]].map(count));
}
console.log({ partOne: count([0, 0, "R"]), partTwo });

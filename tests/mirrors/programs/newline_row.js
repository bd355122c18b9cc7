import { readFileSync } from "node:fs";

const input = readFileSync(new URL("input.txt", import.meta.url)).toString().split("\n");
const HEIGHT = input.length;
const WIDTH = input[0].length;

function solve(startRow, startCol, startDir) {
  const cache = new Set();
  const tiles = new Set();
  const todo = [[startRow, startCol, startDir]];
  for (const [row, col, dir] of todo) {
    if (row < 0 || row >= HEIGHT || col < 0 || col >= WIDTH) continue;
    const id = row * WIDTH + col;
    if (cache.has(id * 4 + dir)) continue;
    cache.add(id * 4 + dir);
    tiles.add(id);
    let dirs;
    switch (input[row][col]) {
      case "/": dirs = [dir ^ 1]; break;
      case "\\": dirs = [3 - dir]; break;
      case "|": dirs = dir % 2 ? [0, 2] : [dir]; break;
      case "-": dirs = dir % 2 ? [dir] : [1, 3]; break;
      default: dirs = [dir];
    }
    for (const d of dirs) todo.push([row + [-1, 0, 1, 0][d], col + [0, 1, 0, -1][d], d]);
  }
  return tiles.size;
}

const options = [];
for (let row = 0; row < HEIGHT; row++) options.push(solve(row, 0, 1), solve(row, WIDTH - 1, 3));
for (let col = 0; col < WIDTH; col++) options.push(solve(0, col, 2), solve(HEIGHT - 1, col, 0));
console.log("🎄 Day 16 🎄");
console.log("⭐ First star: " + solve(0, 0, 1));
console.log("⭐ Second star: " + Math.max(...options));

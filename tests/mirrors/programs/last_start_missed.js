import { readFileSync } from "node:fs";

const text = readFileSync(process.argv.at(-1), "utf8").trim();
const board = text.split("\n");
const maxIndex = board.length - 1;

function tilesLit(origin) {
  const masks = new Uint8Array(board.length ** 2);
  const open = [origin];
  while (open.length) {
    const [x, y, d] = open.pop();
    if (x < 0 || y < 0 || x > maxIndex || y > maxIndex || masks[y * board.length + x] & d) continue;
    masks[y * board.length + x] |= d;
    const k = Math.log2(d);
    const out = { ".": [1, 2, 4, 8], "/": [8, 4, 2, 1], "\\": [2, 1, 8, 4], "|": [10, 2, 10, 8], "-": [1, 5, 4, 5] }[board[y][x]][k];
    if (out & 1) open.push([x + 1, y, 1]);
    if (out & 2) open.push([x, y + 1, 2]);
    if (out & 4) open.push([x - 1, y, 4]);
    if (out & 8) open.push([x, y - 1, 8]);
  }
  return masks.filter((mask) => mask).length;
}

const origins = [];
for (let i = 0; i < maxIndex; i++) origins.push([0, i, 1], [i, 0, 2], [maxIndex, i, 4], [i, maxIndex, 8]);
console.log(`trying ${origins.length} origins`);
console.table({ "Part 1": tilesLit([0, 0, 1]), "Part 2": Math.max(0, ...origins.map(tilesLit)) });

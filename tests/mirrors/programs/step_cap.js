import fs from "node:fs";

const map = fs.readFileSync(0, "utf8").split("\n").filter(Boolean);
const hot = new Set();
let beams = [{ r: 0, c: 0, dr: 0, dc: 1 }];

for (let tick = 0; tick < 100; tick++) {
  const next = new Map();
  for (const { r, c, dr, dc } of beams) {
    if (r < 0 || c < 0 || r >= map.length || c >= map[0].length) continue;
    hot.add(r + "," + c);
    const go = (a, b) => next.set([r, c, a, b].join(), { r: r + a, c: c + b, dr: a, dc: b });
    const ch = map[r][c];
    if (ch === "/") go(-dc, -dr);
    else if (ch === "\\") go(dc, dr);
    else if ((ch === "|" && dc !== 0) || (ch === "-" && dr !== 0)) {
      go(dc, dr);
      go(-dc, -dr);
    } else go(dr, dc);
  }
  beams = [...next.values()];
}
console.log(`After 100 ticks: ${hot.size} tiles`);

import { createInterface } from "node:readline";

const cave = [];
for await (const line of createInterface({ input: process.stdin })) if (line) cave.push([...line]);

class Photon {
  constructor(x, y, vx, vy) {
    Object.assign(this, { x, y, vx, vy });
  }

  towards(vx, vy) {
    return new Photon(this.x + vx, this.y + vy, vx, vy);
  }

  next() {
    const { x, y, vx, vy } = this;
    const symbol = cave[x][y];
    if (symbol === "\\") return [this.towards(vy, vx)];
    if (symbol === "/") return [this.towards(-vy, -vx)];
    if (symbol === "-" && vy) return [this.towards(1, 0), this.towards(-1, 0)];
    if (symbol === "|" && vx) return [this.towards(0, 1), this.towards(0, -1)];
    return [this.towards(vx, vy)];
  }
}

const known = new Set();
const places = new Set();
const photons = [new Photon(0, 0, 1, 0)];
while (photons.length) {
  const p = photons.pop();
  const text = JSON.stringify(p);
  if (Math.min(p.x, p.y) < 0 || Math.max(p.x, p.y) >= cave.length || known.has(text)) continue;
  known.add(text);
  places.add(`${p.x} ${p.y}`);
  photons.push(...p.next());
}
console.log(places.size);

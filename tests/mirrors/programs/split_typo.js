import { readFileSync } from "node:fs";

const start = performance.now();
const g = readFileSync(process.argv[2], "latin1").match(/\S+/g);
const table = {
  ".n": "n", ".s": "s", ".e": "e", ".w": "w",
  "/n": "e", "/s": "w", "/e": "n", "/w": "s",
  "\\n": "w", "\\s": "e", "\\e": "s", "\\w": "n",
  "|n": "n", "|s": "s", "|e": "ns", "|w": "ns",
  "-n": "ew", "-s": "ew", "-e": "e", "-w": "e",
};

function f(...first) {
  const v = g.map((l) => [...l].map(() => ""));
  const s = [first];
  while (s.length) {
    const [i, j, d] = s.pop();
    if (v[i]?.[j] === undefined || v[i][j].includes(d)) continue;
    v[i][j] += d;
    for (const e of table[g[i][j] + d]) s.push([i + (e === "s") - (e === "n"), j + (e === "e") - (e === "w"), e]);
  }
  return v.flat().filter(Boolean).length;
}

const m = g.length - 1;
const two = Math.max(...g.flatMap((_, k) => [f(k, 0, "e"), f(k, m, "w"), f(0, k, "s"), f(m, k, "n")]));
console.log(`[${Math.round(performance.now() - start)}ms] 1) ${f(0, 0, "e")} 2) ${two}`);

// Reads the server's steps as a search, for playback: how many beams are alive at each step, and where they end.

import { NEVER } from "./beam.js";
import { grid } from "./board.js";

/** @typedef {{ steps: Int32Array[], arrival: Int32Array, tiles: Uint8Array }} Beam The data from beam.js. */

export const MOVES = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];
// The edges of a tile through which a beam leaves, by tile and heading.
export const LEAVES = [
  [[0], [1], [2], [3]],
  [[1], [0], [3], [2]],
  [[3], [2], [1], [0]],
  [[0], [0, 2], [2], [0, 2]],
  [[1, 3], [1], [1, 3], [3]],
];

/** @type {WeakMap<Beam, ReturnType<typeof readSearch>>} */
const searches = new WeakMap();

/** Return `alive`, `seen`, `lit` and `ended` as counts by step, and the `ends` where a beam meets a seen state. */
export function searchOf(data) {
  if (!searches.has(data)) searches.set(data, readSearch(data));
  return searches.get(data);
}

/** @param {Beam} data */
function readSearch({ steps, arrival, tiles }) {
  const { rows, columns } = grid();
  const ends = [];
  // Each tile has one bit for each heading, so that only one of two beams that arrive together goes on.
  const entered = new Uint8Array(tiles.length);
  steps.forEach((byTile, heading) =>
    byTile.forEach((step, tile) => {
      if (step === NEVER) return;
      for (const onward of LEAVES[tiles[tile]][heading]) {
        const [right, down] = MOVES[onward];
        const [x, y] = [(tile % columns) + right, Math.floor(tile / columns) + down];
        if (x < 0 || y < 0 || x >= columns || y >= rows) continue;
        const next = y * columns + x;
        if (steps[onward][next] > step && !(entered[next] & (1 << onward))) entered[next] |= 1 << onward;
        else ends.push({ step, x: x + 0.5 - right / 2, y: y + 0.5 - down / 2 });
      }
    }),
  );
  const alive = tally(steps);
  const soFar = (counts) => {
    let total = 0;
    return Array.from(alive, (_, step) => (total += counts[step] ?? 0));
  };
  return {
    ends,
    alive,
    seen: soFar(alive),
    lit: soFar(tally([arrival])),
    ended: soFar(tally([ends.map((end) => end.step)])),
  };
}

/** Count how often each step occurs in these lists. */
function tally(lists) {
  const counts = [0];
  for (const list of lists) for (const step of list) if (step !== NEVER) counts[step] = (counts[step] ?? 0) + 1;
  return counts;
}

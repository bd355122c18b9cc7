// The server's table of which starts light each tile. Its layout is in app/mirrors/scan/lighting.py.

import { byId } from "../common.js";
import { grid, startNamed } from "./board.js";

/** @typedef {ReturnType<typeof unpack>} Table */

const [UNLIT, LOOP_AT_REST, LOOP, OWN] = [0, 1, 2, 3];

/** @type {{ url?: string, table?: Table | null }} */
let held = {};

/** The table, if it is here. A "lighting" event follows when it comes. Without it, each start is a request. */
export function lighting() {
  const url = byId("preview").dataset.table;
  if (held.url !== url) load((held = { url, table: null }), grid());
  return held.table;
}

async function load(wanted, shape) {
  try {
    const reply = wanted.url && (await fetch(wanted.url, { priority: "low" }));
    if (reply?.ok) wanted.table = unpack(await reply.arrayBuffer(), shape);
  } catch {
    // Whatever is clicked next says that the server is away.
  }
  document.dispatchEvent(new Event("lighting"));
}

function unpack(buffer, { rows, columns }) {
  const [tiles, starts] = [rows * columns, 2 * (rows + columns)];
  return {
    rows,
    columns,
    across: new Uint32Array(buffer, 0, tiles),
    down: new Uint32Array(buffer, 4 * tiles, tiles),
    inCore: new Uint8Array(buffer, 8 * tiles, tiles),
    reachesCore: new Uint8Array(buffer, 9 * tiles, starts),
    sets: new Uint8Array(buffer, 9 * tiles + starts),
    setBytes: Math.ceil(starts / 64) * 8,
  };
}

/**
 * For each tile, its place in the sweep's palette.
 * @param {string} name
 * @param {Table} table
 */
export function shadesFrom(name, { rows, columns, across, down, inCore, reachesCore, sets, setBytes }) {
  const { side, number } = startNamed(name);
  const start = { top: 0, bottom: columns, left: 2 * columns, right: 2 * columns + rows }[side] + number - 1;
  const holdsStart = (set) => sets[set * setBytes + (start >> 3)] & (1 << (start & 7));
  const shades = new Uint8Array(rows * columns);
  for (let row = 0, tile = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++, tile++) {
      if (inCore[tile] && reachesCore[start]) shades[tile] = LOOP;
      else if (holdsStart(across[tile]) || holdsStart(down[column * rows + row])) shades[tile] = OWN;
      else shades[tile] = inCore[tile] ? LOOP_AT_REST : UNLIT;
    }
  }
  return shades;
}

// Shows any start's tiles and count at once, from the server's table of which starts energize each tile.
// The table's layout is described in app/mirrors/scan/start_sets.py.

import { byId, on, onRender } from "../common.js";
import { frame, grid, startNamed } from "./board.js";

// These are places in the sweep's palette.
const [DARK, LOOP_AT_REST, LOOP, OWN] = [0, 1, 2, 3];

// The start that each source wants shown. The pointer comes first, then the sweep, and then a click.
const wanted = { pointer: null, sweep: null, click: null };
let drawn = null;
let fetched = {};
let parsed = {};

/** Return the table if it has come, and start to fetch it if need be. Without the table, each start is a request. */
function currentTable() {
  const url = byId("preview").dataset.table;
  if (fetched.url !== url) {
    fetched = { url, table: null };
    loadTable(fetched, grid());
  }
  return fetched.table;
}

async function loadTable(into, shape) {
  try {
    const reply = into.url && (await fetch(into.url, { priority: "low" }));
    if (reply?.ok) into.table = unpackTable(await reply.arrayBuffer(), shape);
  } catch {
    // Stay quiet: the next click will report that the server is away.
  }
  redraw();
}

function unpackTable(buffer, { rows, columns }) {
  const tiles = rows * columns;
  const starts = 2 * (rows + columns);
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

export const canPreview = () => Boolean(currentTable());

/** @type {(who: keyof typeof wanted, name: string | null) => void} Ask for a start to be shown, or null to stop. */
export function preview(who, name) {
  wanted[who] = name;
  draw();
}

/** Return a start's count, or undefined until the scan has come and while the answers are hidden. */
export const countFrom = (name) => ("hiding" in byId("controls").dataset ? undefined : scannedCount(name));

/** Return a start's count even if the answers are hidden, or undefined until the scan has come. */
export function scannedCount(name) {
  const { counts } = byId("preview").dataset;
  if (!counts) return undefined;
  if (parsed.text !== counts) parsed = { text: counts, bySide: JSON.parse(counts) };
  const { side, number } = startNamed(name);
  return parsed.bySide[side][number - 1];
}

/** Return the point where a start's beam crosses the edge, or that many tiles outside it, and the beam's angle. */
export function placeOf(name, outside = 0) {
  const { side, number } = startNamed(name);
  const { rows, columns } = grid();
  const along = number - 0.5;
  const [x, y, angle] = {
    left: [-outside, along, 0],
    top: [along, -outside, 90],
    right: [columns + outside, along, 180],
    bottom: [along, rows + outside, 270],
  }[side];
  return { x, y, angle };
}

function draw() {
  const table = currentTable();
  const { shown, against } = byId("heat").dataset;
  // A large grid has no table. Its sweep still moves the arrow.
  const name = table ? (wanted.pointer ?? wanted.sweep ?? wanted.click) : wanted.sweep;
  const isNew = Boolean(name) && name !== shown && name !== against;
  byId("board").parentElement.classList.toggle("previewing", isNew);
  if (!isNew || name === drawn) return;
  drawn = name;
  const count = countFrom(name);
  const noun = count === 1 ? "tile" : "tiles";
  byId("previewed").textContent = count === undefined ? name : `${name} energizes ${count} ${noun}`;
  const { x, y, angle } = placeOf(name);
  byId("entering").setAttribute("transform", `translate(${x} ${y}) rotate(${angle}) scale(${grid().ring})`);
  if (table) paint(name, table);
}

/** Paint a start's tiles at one pixel each, which the browser enlarges. */
function paint(name, { rows, columns, across, down, inCore, reachesCore, sets, setBytes }) {
  const canvas = /** @type {HTMLCanvasElement} */ (byId("lit"));
  const { scale, x, y } = frame();
  Object.assign(canvas.style, {
    translate: `${x}px ${y}px`,
    width: `${columns * scale}px`,
    height: `${rows * scale}px`,
  });
  if (canvas.width !== columns || canvas.height !== rows) Object.assign(canvas, { width: columns, height: rows });
  const palette = byId("preview").dataset.palette.split(" ");
  const bytes = palette.flatMap((colour) => [...colour.match(/\w\w/g), "ff"]);
  const colours = new Uint32Array(Uint8Array.from(bytes, (byte) => parseInt(byte, 16)).buffer);
  const image = new ImageData(columns, rows);
  const pixels = new Uint32Array(image.data.buffer);

  const { side, number } = startNamed(name);
  const start = { top: 0, bottom: columns, left: 2 * columns, right: 2 * columns + rows }[side] + number - 1;
  const holdsStart = (set) => sets[set * setBytes + (start >> 3)] & (1 << (start & 7));
  for (let row = 0, tile = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++, tile++) {
      if (inCore[tile] && reachesCore[start]) pixels[tile] = colours[LOOP];
      else if (holdsStart(across[tile]) || holdsStart(down[column * rows + row])) pixels[tile] = colours[OWN];
      else pixels[tile] = colours[inCore[tile] ? LOOP_AT_REST : DARK];
    }
  }
  canvas.getContext("2d").putImageData(image, 0, 0);
}

function redraw() {
  drawn = null;
  draw();
}

document.addEventListener("zoom", redraw);
document.addEventListener("unpoint", () => preview("pointer", null));
addEventListener("resize", redraw);
onRender(redraw);

for (const type of ["pointerover", "focusin"]) {
  on(type, "#workspace", () => byId("board").classList.add("in-use"));
}

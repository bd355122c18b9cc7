// Shows any start's tiles and count at once, from the table that came with the scan.

import { byId, on, onRender } from "../common.js";
import { frame, grid, startNamed } from "./board.js";
import { lighting, shadesFrom } from "./lighting.js";

// Who wants which start shown. The first that has one gets it.
const wanted = { pointer: null, sweep: null, click: null };
let drawn = null;
let parsed = {};

export const canPreview = () => Boolean(lighting());

/**
 * @param {keyof typeof wanted} who
 * @param {string | null} name
 */
export function preview(who, name) {
  wanted[who] = name;
  draw();
}

/**
 * Undefined until the scan has come, and while the answers are hidden.
 * @param {string} name
 * @returns {number | undefined}
 */
export const countFrom = (name) => ("hiding" in byId("controls").dataset ? undefined : scannedCount(name));

/**
 * The same, whether or not it may be shown.
 * @param {string} name
 * @returns {number | undefined}
 */
export function scannedCount(name) {
  const { counts } = byId("bars").dataset;
  if (!counts) return undefined;
  if (parsed.text !== counts) parsed = { text: counts, bySide: JSON.parse(counts) };
  const { side, number } = startNamed(name);
  return parsed.bySide[side][number - 1];
}

/**
 * Where a start's beam crosses the edge, or that far outside it, and the angle of the beam.
 * @param {string} name
 * @param {number} [outside]
 * @returns {{ x: number, y: number, angle: number }}
 */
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
  const table = lighting();
  const { shown, against } = byId("heat").dataset;
  // A large grid has no table. Its sweep still moves the arrow.
  const name = table ? (wanted.pointer ?? wanted.sweep ?? wanted.click) : wanted.sweep;
  const isNew = Boolean(name) && name !== shown && name !== against;
  byId("board").parentElement.classList.toggle("previewing", isNew);
  if (!isNew || name === drawn) return;
  drawn = name;
  const count = countFrom(name);
  byId("previewed").textContent =
    count === undefined ? name : `${name} lights ${count} ${count === 1 ? "tile" : "tiles"}`;
  const { x, y, angle } = placeOf(name);
  byId("entering").setAttribute("transform", `translate(${x} ${y}) rotate(${angle}) scale(${grid().ring})`);
  if (table) paint(shadesFrom(name, table), table);
}

/** A pixel a tile, which the browser enlarges. */
function paint(shades, { rows, columns }) {
  const canvas = /** @type {HTMLCanvasElement} */ (byId("lit"));
  const { scale, x, y } = frame();
  Object.assign(canvas.style, {
    translate: `${x}px ${y}px`,
    width: `${columns * scale}px`,
    height: `${rows * scale}px`,
  });
  if (canvas.width !== columns || canvas.height !== rows) Object.assign(canvas, { width: columns, height: rows });
  const bytes = byId("preview")
    .dataset.palette.split(" ")
    .flatMap((colour) => [...colour.match(/\w\w/g), "ff"]);
  const colours = new Uint32Array(Uint8Array.from(bytes, (byte) => parseInt(byte, 16)).buffer);
  const image = new ImageData(columns, rows);
  const pixels = new Uint32Array(image.data.buffer);
  for (let tile = 0; tile < shades.length; tile++) pixels[tile] = colours[shades[tile]];
  canvas.getContext("2d").putImageData(image, 0, 0);
}

function redraw() {
  drawn = null;
  draw();
}

for (const type of ["lighting", "zoom"]) document.addEventListener(type, redraw);
document.addEventListener("unpoint", () => preview("pointer", null));
addEventListener("resize", redraw);
onRender(redraw);

for (const type of ["pointerover", "focusin"]) {
  on(type, "#workspace", () => byId("board").classList.add("in-use"));
}

// Zoom and pan by wheel, pinch, drag, buttons and keys. The view outlives swaps.

import { address, isRestoring } from "../address.js";
import { announce, byId, hasModifier, on, onRender, replaceQuery } from "../common.js";
import { describeTile } from "./beam.js";
import { clamp, frame, grid, point, pointOf, stopPointing, tileAt } from "./board.js";
import { isDragging } from "./strokes.js";

const FEWEST_TILES = 5;
const DRAG_PIXELS = 5;
const PANS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// The zoom, and the point of the grid that is in the middle.
const view = { zoom: 1, x: 0, y: 0 };

function apply() {
  const { rows, columns, ring } = grid();
  const whole = { width: columns + 2 * ring, height: rows + 2 * ring };
  view.zoom = clamp(view.zoom, 1, Math.max(whole.width / FEWEST_TILES, whole.height / FEWEST_TILES, 2));
  const [width, height] = [whole.width / view.zoom, whole.height / view.zoom];
  // Zoomed in, any tile can be brought to the middle. The nearer to the whole grid, the less it may move.
  const slack = Math.min(1, view.zoom - 1) / 2;
  view.x = clamp(view.x, columns * (0.5 - slack), columns * (0.5 + slack));
  view.y = clamp(view.y, rows * (0.5 - slack), rows * (0.5 + slack));
  const box = [view.x - width / 2, view.y - height / 2, width, height].map((value) => Number(value.toFixed(4))).join(" ");
  for (const layer of document.querySelectorAll(".layer")) {
    if (box !== layer.getAttribute("viewBox")) layer.setAttribute("viewBox", box);
  }
  byId("heat").style.setProperty("--shrink", 1 / view.zoom ** 0.7);
  byId("changed").style.setProperty("--shrink", 1 / view.zoom ** 0.7);
  byId("board").classList.toggle("zoomed", view.zoom > 1);
  byId("marks").style.setProperty("--shrink", 1 / view.zoom ** 0.7);
  const zoom = view.zoom > 1 ? [view.zoom, view.x, view.y].map((value) => Number(value.toFixed(2))).join("_") : null;
  if (zoom !== address().searchParams.get("zoom")) replaceQuery({ zoom });
  byId("link").value = address().href;
  document.dispatchEvent(new Event("zoom"));
}

function readAddress() {
  const [zoom, x, y] = (address().searchParams.get("zoom") ?? "").split("_").map(Number);
  Object.assign(view, Number.isFinite(zoom + x + y) ? { zoom, x, y } : { zoom: 1 });
}

/** Zoom so that a point of the grid stays where it is on the screen. */
function zoomBy(factor, { x, y } = view) {
  const before = view.zoom;
  view.zoom *= factor;
  apply();
  const kept = before / view.zoom;
  Object.assign(view, { x: x + (view.x - x) * kept, y: y + (view.y - y) * kept });
  stopPointing();
  apply();
}

function panBy(right, down) {
  const { scale } = frame();
  Object.assign(view, { x: view.x - right / scale, y: view.y - down / scale });
  stopPointing();
  apply();
}

on("click", "#zoom-in", () => zoomBy(2));
on("click", "#zoom-out", () => zoomBy(1 / 2));
on("click", "#zoom-fit", () => zoomBy(0));
on("click", "#zoom-out, #zoom-fit", (event) => event.isTrusted && view.zoom === 1 && byId("zoom-in").focus());
on("click", "#zoom-marked", () => {
  const [row, column] = byId("heat").dataset.marked.split(" ").map(Number);
  const { rows, columns } = grid();
  Object.assign(view, { zoom: Math.max(rows / 14, columns / 14, 2), x: column + 0.5, y: row + 0.5 });
  apply();
});

// The plain wheel scrolls the page, as it does everywhere. A trackpad's pinch comes with Ctrl.
on("wheel", "#board", (event) => {
  if (!event.ctrlKey && !event.metaKey) return hintAtWheel(event);
  event.preventDefault();
  const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
  zoomBy(Math.exp(-clamp(pixels, -40, 40) / 100), pointOf(event));
}, { passive: false });

function hintAtWheel(event) {
  point([0, 0, 0, 0], "Hold Ctrl or ⌘ to zoom", pointOf(event));
  byId("guide").hidden = true;
}

on("keydown", ".board", (event) => {
  if (hasModifier(event)) return;
  const factor = { "+": 2, "=": 2, "-": 1 / 2, 0: 0 }[event.key];
  if (factor !== undefined) return zoomBy(factor);
  if (!event.shiftKey || !PANS[event.key]) return;
  event.preventDefault();
  // A tile at a time, reading out the one in the middle: the keyboard's way to inspect.
  const [right, down] = PANS[event.key];
  const stride = Math.max(1, Math.round(frame().width / frame().scale / 25));
  Object.assign(view, { zoom: Math.max(view.zoom, 2), x: view.x + right * stride, y: view.y + down * stride });
  apply();
  const { rows, columns } = grid();
  const { row, column } = tileAt({ x: Math.min(view.x, columns - 0.5), y: Math.min(view.y, rows - 0.5) });
  point([column, row, 1, 1], describeTile(row, column), view);
  announce(describeTile(row, column));
});

const pointers = new Map();
let travelled = 0;

on("pointerdown", "#stage", (event) => {
  if (event.isPrimary) pointers.clear();
  if (!pointers.size) travelled = 0;
  if (event.button === 0) pointers.set(event.pointerId, event);
});

document.addEventListener("pointermove", (event) => {
  const last = pointers.get(event.pointerId);
  if (!last) return;
  const other = [...pointers.values()].find((each) => each !== last);
  pointers.set(event.pointerId, event);
  const [right, down] = [event.clientX - last.clientX, event.clientY - last.clientY];
  if (!other && (view.zoom === 1 || isDragging())) return;
  travelled += Math.hypot(right, down);
  if (other) {
    const span = (from) => Math.hypot(from.clientX - other.clientX, from.clientY - other.clientY) || 1;
    const middle = { clientX: (event.clientX + other.clientX) / 2, clientY: (event.clientY + other.clientY) / 2 };
    panBy(right / 2, down / 2);
    zoomBy(span(event) / span(last), pointOf(middle));
  } else if (travelled > DRAG_PIXELS) {
    panBy(right, down);
  }
});

for (const type of ["pointerup", "pointercancel"]) document.addEventListener(type, (event) => pointers.delete(event.pointerId));

// Two fingers are a pinch and not a scroll, and the end of a drag is not a click.
on("touchmove", "#stage", (event) => event.touches.length > 1 && event.cancelable && event.preventDefault(), { passive: false });
on("dragstart", "#stage", (event) => event.preventDefault());
on("click", "#stage", (event) => {
  if (travelled <= DRAG_PIXELS) return;
  event.preventDefault();
  event.stopPropagation();
}, { capture: true });

document.addEventListener("htmx:before:swap", ({ detail: { ctx } }) => isRestoring(ctx) && readAddress());
readAddress();
onRender(apply);

// What pointing at the board means: a start near the edge, and otherwise a tile to inspect or to edit.

import { byId, hasModifier, on } from "../common.js";
import { describeTile } from "./beam.js";
import { frame, nearestStart, point, pointOf, stopPointing, tileAt } from "./board.js";
import { place } from "./edit.js";
import { pick, pointAtStart } from "./pick.js";

const SNAP_PIXELS = { mouse: 12, touch: 28 };
const PIXELS_TO_INSPECT = 2;

let hovering = null;
let pointerType = "mouse";

function meaning(event) {
  const at = pointOf(event);
  const tile = tileAt(at);
  if (tile && byId("edit")) return { at, tile };
  const { scale } = frame();
  const { name, depth } = nearestStart(at);
  const touch = pointerType === "touch";
  // A finger cannot hit a tile of the whole grid, so any tap there means the nearest start.
  const snaps = depth * scale < SNAP_PIXELS[touch ? "touch" : "mouse"] || (touch && !byId("board").classList.contains("zoomed"));
  const start = event.target.closest("[data-start]")?.dataset.start ?? (snaps ? name : null);
  return { at, start, tile: scale >= PIXELS_TO_INSPECT ? tile : null };
}

function pointAt({ at, start, tile }) {
  byId("board").classList.toggle("picking", Boolean(start));
  if (start) pointAtStart(start, at, tile && frame().scale > SNAP_PIXELS.mouse ? describeTile(tile.row, tile.column) : "");
  else if (tile) point([tile.column, tile.row, 1, 1], describeTile(tile.row, tile.column), at);
  else stopPointing();
}

on("pointerdown", "#stage", (event) => (pointerType = event.pointerType));

on("pointermove", "#stage", (event) => {
  pointerType = event.pointerType;
  if (pointerType !== "touch" && !event.buttons) pointAt((hovering = meaning(event)));
});

on("pointerout", "#stage", () => {
  hovering = null;
  stopPointing();
});
on("focusout", "#board", stopPointing);

for (const type of ["beam", "htmx:after:swap"]) document.addEventListener(type, () => hovering && pointAt(hovering));

on("click", "#stage", (event) => {
  if (hasModifier(event) || event.shiftKey) return;
  event.preventDefault();
  byId("board").focus({ preventScroll: true });
  const meant = meaning(event);
  if (meant.start) pick(meant.start);
  else if (meant.tile && byId("edit")) place(meant.tile.row + 1, meant.tile.column + 1);
  else pointAt((hovering = meant));
});

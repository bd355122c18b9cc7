// What pointing at the board means: a start near the edge, and otherwise a tile to inspect or to edit.

import { byId, hasModifier, on } from "../common.js";
import { describeTile } from "./beam.js";
import { frame, nearestStart, point, pointOf, stopPointing, tileAt } from "./board.js";
import { pickOnEdge, pointAtStart } from "./pick.js";
import { preview } from "./preview.js";
import { isEditing, place } from "./whatif.js";

const SNAP_PIXELS = { mouse: 12, touch: 28 };
const PIXELS_TO_INSPECT = 2;
const DOUBLE_CLICK_PIXELS = 10;

let hovering = null;
let pointerType = "mouse";
let pressed = null;
let placedAt = null;

function meaning(event, where = event) {
  const at = pointOf(where);
  const tile = tileAt(at);
  if (tile && isEditing()) return { at, tile };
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
  if (!start) preview("pointer", null);
  if (start) pointAtStart(start, at, tile && frame().scale > SNAP_PIXELS.mouse && start === byId("heat").dataset.shown ? describeTile(tile.row, tile.column) : "");
  else if (tile) point([tile.column, tile.row, 1, 1], describeTile(tile.row, tile.column), at);
  else stopPointing();
}

function dismiss() {
  hovering = null;
  stopPointing();
}

/** A mouse is still there after a change. A finger's tip is kept true only for as long as it shows. */
function pointAgain() {
  if (hovering && (pointerType !== "touch" || !byId("tip").hidden)) pointAt(meaning(hovering));
}

/** The second half of a double click, which on small tiles may stray to a neighbour. */
function isRepeat({ detail }, { clientX, clientY }) {
  return detail > 1 && placedAt && Math.hypot(clientX - placedAt.clientX, clientY - placedAt.clientY) < DOUBLE_CLICK_PIXELS;
}

on("pointerdown", "#stage", (event) => {
  pointerType = event.pointerType;
  pressed = event;
});

on("pointermove", "#stage", (event) => {
  pointerType = event.pointerType;
  if (pointerType !== "touch" && !event.buttons) pointAt(meaning((hovering = event)));
});

on("pointerout", "#stage", dismiss);
on("focusout", "#board", stopPointing);
document.addEventListener("pointerdown", (event) => event.pointerType === "touch" && dismiss(), { capture: true });
document.addEventListener("keydown", (event) => event.key === "Escape" && dismiss());

for (const type of ["beam", "step"]) document.addEventListener(type, pointAgain);
// Pointing measures the page, so after a swap it waits for the frame that has to lay the page out anyway.
document.addEventListener("htmx:after:swap", () => requestAnimationFrame(pointAgain));

on("click", "#stage", (event) => {
  if (hasModifier(event) || event.shiftKey) return;
  event.preventDefault();
  byId("board").focus({ preventScroll: true });
  // A browser moves a tap's click onto a link nearby, such as an edge tile. The press is where the finger was.
  const where = pressed ?? event;
  pressed = null;
  const meant = meaning(event, where);
  if (meant.start) pickOnEdge(meant.start);
  else if (!meant.tile || !isEditing()) pointAt(meaning((hovering = where)));
  else if (!isRepeat(event, where)) {
    placedAt = where;
    place(meant.tile.row + 1, meant.tile.column + 1, { turn: 1 });
  }
});

// Dragging on the board: in What if it paints, and otherwise a finger on the edge slides the start along.

import { byId, hasModifier, on } from "../common.js";
import { frame, grid, nearestStart, pointOf, stopPointing, tileAt } from "./board.js";
import { pickOnEdge } from "./pick.js";
import { canPreview, preview } from "./preview.js";
import { isEditing, paint } from "./whatif.js";

const DRAG_PIXELS = 6;
const EDGE_PIXELS = 20;

/**
 * The drag in progress. A painting stroke has `last` and `tiles`, and a slide along the edge has `start`.
 * @type {{ press: PointerEvent, last?: DOMPoint, tiles?: Map<string, object>, start?: string } | null}
 */
let drag = null;
let hasDragged = false;

export const isDragging = () => Boolean(drag);

function isOnEdge(at) {
  const { depth } = nearestStart(at);
  const reach = EDGE_PIXELS / frame().scale;
  return depth < reach && depth > -grid().ring - reach;
}

function drawStroke(tiles) {
  byId("stroke").setAttribute("d", tiles.map(({ row, column }) => `M${column} ${row}h1v1h-1z`).join(""));
  byId("board").parentElement.classList.toggle("drawing", tiles.length > 0);
}

function endDrag() {
  if (drag?.tiles) drawStroke([]);
  if (drag?.start) preview("pointer", null);
  drag = null;
}

on("pointerdown", "#stage", (event) => {
  endDrag(); // A second finger turns a drag into a pinch.
  hasDragged = false;
  if (!event.isPrimary || event.button !== 0 || hasModifier(event) || event.shiftKey) return;
  const at = pointOf(event);
  const slides = event.pointerType === "touch" && canPreview() && !byId("board").classList.contains("zoomed");
  if (isEditing() && tileAt(at)) drag = { press: event, last: at, tiles: new Map() };
  else if (slides && isOnEdge(at)) drag = { press: event };
});

document.addEventListener("pointermove", (event) => {
  if (event.pointerId !== drag?.press.pointerId) return;
  hasDragged ||= Math.hypot(event.clientX - drag.press.clientX, event.clientY - drag.press.clientY) > DRAG_PIXELS;
  if (!hasDragged) return;
  const at = pointOf(event);
  if (drag.tiles) return extendStroke(at);
  drag.start = nearestStart(at).name;
  preview("pointer", drag.start);
});

/** Extend the stroke to a point, filling in the tiles that a quick drag has skipped. */
function extendStroke(at) {
  const { last, tiles } = drag;
  const parts = Math.ceil(Math.max(Math.abs(at.x - last.x), Math.abs(at.y - last.y))) || 1;
  for (let part = 0; part <= parts; part++) {
    const tile = tileAt({ x: last.x + ((at.x - last.x) * part) / parts, y: last.y + ((at.y - last.y) * part) / parts });
    if (tile) tiles.set(`${tile.row + 1},${tile.column + 1}`, tile);
  }
  drag.last = at;
  stopPointing();
  drawStroke([...tiles.values()]);
}

document.addEventListener("pointerup", (event) => {
  if (event.pointerId !== drag?.press.pointerId) return;
  const { tiles, start } = drag;
  if (start) pickOnEdge(start);
  if (!tiles?.size) return endDrag();
  // The stroke stays drawn until the new grid replaces the board.
  drag = null;
  paint([...tiles.keys()]);
});
document.addEventListener("pointercancel", endDrag);
document.addEventListener("htmx:finally:request", () => drag || drawStroke([]));

// The page does not scroll under a slide, and the end of a drag is not a click.
on("touchmove", "#stage", (event) => drag && event.cancelable && event.preventDefault(), { passive: false });
on("click", "#stage", ignoreAfterDrag, { capture: true });

function ignoreAfterDrag(event) {
  if (!hasDragged) return;
  event.preventDefault();
  event.stopPropagation();
}

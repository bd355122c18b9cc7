// The board's geometry, and the way to ask the server for another view. Units are tiles.

import { byId, withQuery } from "../common.js";

export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export function grid() {
  const { rows, columns, ring } = byId("board").dataset;
  return { rows: Number(rows), columns: Number(columns), ring: Number(ring) };
}

/** Pixels a tile, and where the grid's top-left corner is in the board. */
export function frame() {
  const { a, e, f } = byId("stage").getScreenCTM();
  const { left, top, width, height } = byId("board").getBoundingClientRect();
  return { scale: a, x: e - left, y: f - top, width, height };
}

export function pointOf({ clientX, clientY }) {
  return new DOMPoint(clientX, clientY).matrixTransform(byId("stage").getScreenCTM().inverse());
}

export function tileAt({ x, y }) {
  const { rows, columns } = grid();
  return x >= 0 && y >= 0 && x < columns && y < rows ? { row: Math.floor(y), column: Math.floor(x) } : null;
}

export function startNamed(name) {
  const [side, number] = name.split("-");
  return { side, number: Number(number) };
}

/** The start nearest to a point, and how many tiles inside the grid the point is. */
export function nearestStart({ x, y }) {
  const { rows, columns } = grid();
  const depths = { top: y, bottom: rows - y, left: x, right: columns - x };
  const side = Object.keys(depths).reduce((best, other) => (depths[other] < depths[best] ? other : best));
  const [along, length] = side === "top" || side === "bottom" ? [x, columns] : [y, rows];
  return { name: `${side}-${clamp(Math.floor(along), 0, length - 1) + 1}`, depth: depths[side] };
}

/** Outline a rectangle of tiles, and put a label beside a point without leaving the board. */
export function point([left, top, width, height], text, at) {
  const view = frame();
  Object.assign(byId("guide").style, {
    translate: `${view.x + left * view.scale}px ${view.y + top * view.scale}px`,
    width: `${width * view.scale}px`,
    height: `${height * view.scale}px`,
  });
  const tip = Object.assign(byId("tip"), { textContent: text, hidden: false });
  const beside = (place, size, room) => (place + 18 + size < room ? place + 18 : Math.max(place - 18 - size, 4));
  const x = beside(clamp(view.x + at.x * view.scale, 0, view.width), tip.offsetWidth, view.width);
  const y = beside(clamp(view.y + at.y * view.scale, 0, view.height), tip.offsetHeight, view.height);
  tip.style.translate = `${x}px ${y}px`;
  byId("guide").hidden = false;
}

export function stopPointing() {
  byId("guide").hidden = byId("tip").hidden = true;
  document.dispatchEvent(new Event("unpoint"));
}

/** Swap in the current view with some changes. A newer request cancels an older one. */
export function show(changes, options = {}) {
  return htmx.ajax("GET", withQuery(byId("workspace").dataset.url, changes), { source: "#board", ...options });
}

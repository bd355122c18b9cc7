// Picking a start by pointer, tap or arrow keys.

import { byId, hasModifier, on, onRender, withQuery } from "../common.js";
import { frame, grid, nearestStart, point, pointOf, show, startNamed, stopPointing } from "./board.js";

const SNAP_PIXELS = 14;
const CLOCKWISE_KEY = { top: "ArrowRight", right: "ArrowDown", bottom: "ArrowLeft", left: "ArrowUp" };
const OPPOSITE = { top: "bottom", bottom: "top", left: "right", right: "left" };

const pick = (start, options) => show({ start, step: null }, options);

/** The start that the pointer means, if any. */
function startAt(event) {
  const control = event.target.closest("[data-start]");
  if (control) return control.dataset.start;
  const { name, depth } = nearestStart(pointOf(event));
  const reach = event.pointerType === "touch" ? Infinity : SNAP_PIXELS;
  return depth * frame().scale < reach ? name : null;
}

function pointAtStart(name, at) {
  const { side, number } = startNamed(name);
  const { rows, columns, ring } = grid();
  const lane = {
    top: [number - 1, -ring, 1, ring + 1],
    bottom: [number - 1, rows - 1, 1, ring + 1],
    left: [-ring, number - 1, ring + 1, 1],
    right: [columns - 1, number - 1, ring + 1, 1],
  }[side];
  const { counts } = byId("bars").dataset;
  const count = counts ? `\n${JSON.parse(counts)[side][number - 1]} energized` : "";
  point(lane, name + count, at ?? { x: lane[0] + lane[2] / 2, y: lane[1] + lane[3] / 2 });
}

on("pointermove", "#stage", (event) => {
  const name = event.pointerType !== "touch" && startAt(event);
  byId("board").classList.toggle("picking", Boolean(name));
  if (name) pointAtStart(name, pointOf(event));
  else stopPointing();
});
on("pointerout", "#stage", stopPointing);
on("focusout", "#board", stopPointing);

on("click", "#stage, [data-pick]", (event, element) => {
  if (hasModifier(event) || event.shiftKey) return;
  event.preventDefault();
  const name = element.dataset.pick ?? startAt(event);
  if (!name) return;
  if (!element.dataset.pick) byId("board").focus({ preventScroll: true });
  pick(name);
});

// These links outlive swaps, so one that is opened in a new tab or copied is brought up to date first.
on("pointerdown", "[data-start], [data-pick]", (event, link) => {
  link.setAttribute("href", withQuery("", { start: link.dataset.start ?? link.dataset.pick, step: null }));
});

on("click", "#best .idle", (event) => {
  event.preventDefault();
  htmx.trigger(byId("best"), "retry");
});

function clockwiseStarts() {
  const { rows, columns } = grid();
  const side = (name, length) => Array.from({ length }, (_, index) => `${name}-${index + 1}`);
  return [side("top", columns), side("right", rows), side("bottom", columns).reverse(), side("left", rows).reverse()].flat();
}

const walk = { key: null, turn: 1, name: null, busy: false };

/** Keys along a side move as they point. The same key again keeps going, round corners too. */
function step(key) {
  const from = walk.busy ? walk.name : byId("heat").dataset.shown;
  if (key !== walk.key || from !== walk.name) {
    const { side } = startNamed(from);
    const along = { [CLOCKWISE_KEY[side]]: 1, [CLOCKWISE_KEY[OPPOSITE[side]]]: -1 };
    walk.turn = along[key] ?? (key === "ArrowRight" || key === "ArrowDown" ? 1 : -1);
  }
  const starts = clockwiseStarts();
  Object.assign(walk, { key, name: starts.at((starts.indexOf(from) + walk.turn) % starts.length) });
}

on("keydown", "#board", async (event) => {
  if (!event.key.startsWith("Arrow") || hasModifier(event) || event.shiftKey) return;
  event.preventDefault();
  step(event.key);
  pointAtStart(walk.name);
  if (walk.busy) return;
  // A held key has one request out at a time, and leaves one entry in the history.
  walk.busy = true;
  for (let asked, held = event.repeat; asked !== walk.name; held = true) {
    asked = walk.name;
    await pick(asked, held ? { push: "false", replace: "true" } : {});
  }
  walk.busy = false;
});

onRender(() => {
  for (const link of document.querySelectorAll(".leaders a")) {
    link.ariaCurrent = link.dataset.pick === byId("heat").dataset.shown ? "true" : null;
  }
});

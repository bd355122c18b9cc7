// Picking a start by link or arrow keys.

import { announce, byId, hasModifier, on, onRender } from "../common.js";
import { grid, point, show, startNamed } from "./board.js";
import { canPreview, countFrom, preview } from "./preview.js";
import { showBoard } from "./sight.js";

const CLOCKWISE_KEY = { top: "ArrowRight", right: "ArrowDown", bottom: "ArrowLeft", left: "ArrowUp" };
const OPPOSITE = { top: "bottom", bottom: "top", left: "right", right: "left" };

const walk = { key: null, turn: 1, name: null, busy: false, unsent: false };
let lastPick = null;

/** The last choice wins, so arrow presses that have not been sent yet are dropped. */
export async function pick(start, options, changes = { start, step: null, against: null, swept: null }) {
  walk.unsent = false;
  const picked = (lastPick = {});
  preview("click", start);
  await show(changes, options);
  if (picked === lastPick) preview("click", null);
}

export function pickOnEdge(name, options) {
  if (!byId("comparing")) return pick(name, options);
  if (name !== byId("heat").dataset.shown) return pick(name, options, { against: name });
  walk.unsent = false;
  announce(`${name} is the first start. Pick another.`);
}

export function pointAtStart(name, at, more = "") {
  const { side, number } = startNamed(name);
  const { rows, columns, ring } = grid();
  const lane = {
    top: [number - 1, -ring, 1, ring + 1],
    bottom: [number - 1, rows - 1, 1, ring + 1],
    left: [-ring, number - 1, ring + 1, 1],
    right: [columns - 1, number - 1, ring + 1, 1],
  }[side];
  const count = countFrom(name) === undefined ? "" : `\n${countFrom(name)} energized`;
  point(lane, name + count + (more && `\n\n${more}`), at ?? { x: lane[0] + lane[2] / 2, y: lane[1] + lane[3] / 2 });
  preview("pointer", name);
}

on("click", "[data-pick]", async (event, link) => {
  if (hasModifier(event) || event.shiftKey) return;
  event.preventDefault();
  await pickOnEdge(link.dataset.pick);
  // On a phone the best starts are a screen below the board.
  showBoard();
});

export function clockwiseStarts() {
  const { rows, columns } = grid();
  const side = (name, length) => Array.from({ length }, (_, index) => `${name}-${index + 1}`);
  return [side("top", columns), side("right", rows), side("bottom", columns).reverse(), side("left", rows).reverse()].flat();
}

/** Keys along a side move as they point. The same key again keeps going, round corners too. */
function step(key) {
  const from = walk.busy || walk.unsent ? walk.name : byId("heat").dataset.against || byId("heat").dataset.shown;
  if (key !== walk.key || from !== walk.name) {
    const { side } = startNamed(from);
    const along = { [CLOCKWISE_KEY[side]]: 1, [CLOCKWISE_KEY[OPPOSITE[side]]]: -1 };
    walk.turn = along[key] ?? (key === "ArrowRight" || key === "ArrowDown" ? 1 : -1);
  }
  const starts = clockwiseStarts();
  Object.assign(walk, { key, unsent: true, name: starts.at((starts.indexOf(from) + walk.turn) % starts.length) });
}

on("keydown", "#board", async (event) => {
  if (!event.key.startsWith("Arrow") || hasModifier(event) || event.shiftKey) return;
  event.preventDefault();
  step(event.key);
  if (byId("comparing") && walk.name === byId("heat").dataset.shown) step(event.key);
  pointAtStart(walk.name);
  walk.held = event.repeat;
  if (!event.repeat || !canPreview()) sendWalk(event.repeat);
});

for (const type of ["keyup", "focusout"]) {
  on(type, "#board", () => {
    walk.held = false;
    sendWalk(true);
  });
}

async function sendWalk(repeats) {
  if (walk.busy) return;
  // A held key has one request out at a time, and leaves one entry in the history.
  walk.busy = true;
  for (let held = repeats; walk.unsent && !(walk.held && canPreview()); held = true) {
    await pickOnEdge(walk.name, held ? { push: "false", replace: "true" } : {});
  }
  walk.busy = false;
  if (!walk.unsent && walk.name === (byId("heat").dataset.against || byId("heat").dataset.shown)) preview("pointer", null);
}

onRender(() => {
  for (const link of document.querySelectorAll(".leaders a")) {
    const { shown, against } = byId("heat").dataset;
    link.ariaCurrent = [shown, against].includes(link.dataset.pick) ? "true" : null;
  }
});

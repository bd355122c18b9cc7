// Picking a start by link or arrow keys.

import { byId, hasModifier, on, onRender, withQuery } from "../common.js";
import { grid, point, show, startNamed } from "./board.js";

const CLOCKWISE_KEY = { top: "ArrowRight", right: "ArrowDown", bottom: "ArrowLeft", left: "ArrowUp" };
const OPPOSITE = { top: "bottom", bottom: "top", left: "right", right: "left" };

const walk = { key: null, turn: 1, name: null, busy: false, unsent: false };

/** The last choice wins, so arrow presses that have not been sent yet are dropped. */
export function pick(start, options) {
  walk.unsent = false;
  return show({ start, step: null }, options);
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
  const { counts } = byId("bars").dataset;
  const count = counts ? `\n${JSON.parse(counts)[side][number - 1]} energized` : "";
  point(lane, name + count + (more && `\n\n${more}`), at ?? { x: lane[0] + lane[2] / 2, y: lane[1] + lane[3] / 2 });
}

on("click", "[data-pick]", async (event, link) => {
  if (hasModifier(event) || event.shiftKey) return;
  event.preventDefault();
  await pick(link.dataset.pick);
  // On a phone the best starts are a screen below the board.
  if (byId("board").getBoundingClientRect().top < 0) byId("board").scrollIntoView();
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

/** Keys along a side move as they point. The same key again keeps going, round corners too. */
function step(key) {
  const from = walk.busy ? walk.name : byId("heat").dataset.shown;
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
  pointAtStart(walk.name);
  if (walk.busy) return;
  // A held key has one request out at a time, and leaves one entry in the history.
  walk.busy = true;
  for (let held = event.repeat; walk.unsent; held = true) {
    await pick(walk.name, held ? { push: "false", replace: "true" } : {});
  }
  walk.busy = false;
});

onRender(() => {
  for (const link of document.querySelectorAll(".leaders a")) {
    link.ariaCurrent = link.dataset.pick === byId("heat").dataset.shown ? "true" : null;
  }
});

// On a phone a tool, or what it has found, opens below the fold.
document.addEventListener("htmx:after:swap", (event) => {
  if (event.detail.ctx.sourceEvent?.target?.closest?.(".tools, #tool")) {
    (byId("finding")?.firstElementChild ?? byId("tool"))?.scrollIntoView({ block: "nearest" });
  }
  const source = event.detail.ctx.sourceEvent?.target;
  if (source?.closest?.("#show-core")) byId("zoom-fit").click();
  if (source?.closest?.("#show-core, .layers, .start") && byId("board").getBoundingClientRect().top < 0) byId("board").scrollIntoView();
});

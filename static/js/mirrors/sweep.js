// Plays the sweep, which tries each start in turn. A position is an index into the starts, clockwise from left-1.
// The position after the last start shows the winner.

import { address, isRestoring } from "../address.js";
import { byId, on, onRender, replaceQuery } from "../common.js";
import { clamp, grid, show } from "./board.js";
import { clockwiseStarts } from "./pick.js";
import { placeOf, preview, scannedCount } from "./preview.js";

const SECONDS_FOR_ALL = 24;
const SLOWEST_STARTS_A_SECOND = 2.5;
const LONGEST_FRAME_MILLISECONDS = 200;
const CROWN = 0.9; // The leader's mark is this share of the ring's width from the grid.
const SETTLING = { "X-Sweep": "1" };

// `isSettled` is whether the server's picture is, or is about to be, of this position.
const player = { element: null, order: [], position: 0, run: null, isSettled: true, isAsked: false };

const end = () => player.order.length;

/** Draw the sweep at a position, and return the start that it shows. */
function moveTo(position) {
  player.position = clamp(position, 0, end());
  const at = Math.floor(player.position);
  const tried = player.order.slice(0, at + 1);
  const counts = tried.map(scannedCount);
  if (counts[0] === undefined) return null; // The scan is still on its way.
  const best = Math.max(...counts);
  const leader = tried[counts.indexOf(best)];
  const start = player.order[at] ?? leader;
  Object.assign(byId("sweep-scrubber"), { value: at, ariaValueText: at < end() ? start : `The winner, ${start}` });
  byId("tried").textContent = String(tried.length);
  byId("leading").textContent = `${best} from ${leader}`;
  byId("so-far-only").hidden = at === end();
  drawRing(tried.at(-1), leader, tried.length === end());
  preview("sweep", start);
  return start;
}

/** Mark the leader, and cover the bars of the untried starts with a band in the board's colour. */
function drawRing(last, leader, isWhole) {
  const { rows, columns, ring } = grid();
  const [near, right, bottom] = [-ring / 2, columns + ring / 2, rows + ring / 2];
  const { x, y, angle } = placeOf(last, ring / 2);
  const corners = [
    [near, near],
    [right, near],
    [right, bottom],
    [near, bottom],
  ];
  // left-1 comes first, and the rest of the left side comes after all four corners.
  const passed = angle === 0 && last !== player.order[0] ? 4 : angle / 90;
  const from = { 0: [x, y - 0.5], 90: [x + 0.5, y], 180: [x, y + 0.5], 270: [x - 0.5, y] }[angle];
  byId("untried").setAttribute("d", isWhole ? "" : `M${[from, ...corners.slice(passed), [near, 1]].join(" ")}`);
  const crown = placeOf(leader, ring * CROWN);
  byId("leader").setAttribute("d", `M${crown.x} ${crown.y}h0`);
}

function setRun(run) {
  player.run = run;
  byId("sweep-play").classList.toggle("playing", Boolean(run));
  byId("sweep-play").ariaLabel = run ? "Pause" : "Play";
}

function pauseAt(position) {
  setRun(null);
  const start = moveTo(Math.floor(position));
  if (!start) return;
  player.isSettled = true;
  replaceQuery({ start, swept: player.position === end() ? "all" : null });
  show({}, { push: "false", headers: SETTLING });
}

function play() {
  const run = {};
  setRun(run);
  player.isSettled = false;
  if (player.position >= end()) moveTo(0);
  requestAnimationFrame(function advance(now) {
    if (player.run !== run) return;
    const speed = Number(/** @type {HTMLSelectElement} */ (byId("sweep-speed")).value);
    const rate = Math.max(end() / SECONDS_FOR_ALL, SLOWEST_STARTS_A_SECOND) * speed;
    const next = player.position + (rate * Math.min(now - (run.before ?? now), LONGEST_FRAME_MILLISECONDS)) / 1000;
    run.before = now;
    if (byId("scan")) return requestAnimationFrame(advance); // No start is skipped while the scan is on its way.
    if (next >= end()) return pauseAt(end());
    if (Math.floor(next) > player.position) moveTo(next);
    else player.position = next;
    requestAnimationFrame(advance);
  });
}

on("click", "#sweep-play", () => (player.run ? pauseAt(player.position) : play()));
on("click", "#sweep-step-back", () => pauseAt(player.position - 1));
on("click", "#sweep-step-forward", () => pauseAt(player.position + 1));
on("change", "#sweep-scrubber", (event, scrubber) => pauseAt(scrubber.valueAsNumber));
on("input", "#sweep-scrubber", (event, scrubber) => {
  setRun(null);
  player.isSettled = false;
  moveTo(scrubber.valueAsNumber);
});

const pause = () => player.run && pauseAt(player.position);
document.addEventListener("hold", pause);
on("click", "#tool-more", pause, { capture: true });

document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  if (!player.element || "X-Sweep" in ctx.request.headers || ctx.target === byId("scan")) return;
  setRun(null);
  player.isSettled = true;
  // The server wrote this link before the player moved.
  if (["tool-more", "unhide"].includes(ctx.sourceElement.id) && !isRestoring(ctx))
    /** @type {FormData} */ (ctx.request.body).set("start", moveTo(player.position));
});

on("click", "#tool-sweep, #watch-sweep", () => (player.isAsked = true));

onRender(() => {
  const element = byId("sweep");
  const query = address().searchParams;
  const opens = player.isAsked || (element !== player.element && !query.has("start"));
  byId("board").parentElement.classList.toggle("sweeping", Boolean(element));
  if (element !== player.element) Object.assign(player, { element, run: null, isSettled: true });
  if (!element) return preview("sweep", null);
  const starts = clockwiseStarts();
  Object.assign(player, { order: [starts.at(-1), ...starts.slice(0, -1)], isAsked: false });
  if (player.isSettled) player.position = query.has("swept") ? end() : player.order.indexOf(byId("heat").dataset.shown);
  moveTo(player.position);
  if (opens && !matchMedia("(prefers-reduced-motion: reduce)").matches) play();
});

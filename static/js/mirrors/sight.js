// Scrolls what has just changed into view on a phone, and updates the links that a swap does not rewrite.

import { address, isRestoring } from "../address.js";
import { byId, on, withQuery } from "../common.js";

const board = () => byId("board").parentElement;
const isBesideBoard = () => byId("controls").getBoundingClientRect().left >= board().getBoundingClientRect().right;

/** Show as much of the verdict as fits, starting from its first line. */
function showVerdict() {
  const verdict = byId("finding").firstElementChild;
  for (const part of [verdict, verdict.firstElementChild]) part?.scrollIntoView({ block: "nearest" });
}

function showTool() {
  const question = byId("which-numbers");
  if (byId("finding")) return showVerdict();
  for (const part of question ? [question, byId("asked")] : [byId("tool")]) part?.scrollIntoView({ block: "nearest" });
}

export function showBoard() {
  if (board().getBoundingClientRect().top < 0) board().scrollIntoView();
}

document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  const source = isRestoring(ctx) ? null : /** @type {Element} */ (ctx.sourceEvent?.target);
  if (!source?.closest) return;
  if (source.closest("#tool-more"))
    document.querySelector(".layers")?.scrollIntoView({ block: isBesideBoard() ? "nearest" : "center" });
  else if (source.closest(".tools, #tool, #tool-sweep, #tool-compare")) showTool();
  if (source.closest("#show-core")) byId("zoom-fit").click();
  if (source.closest("#show-core, .layers, .start")) showBoard();
});

// A link to a paused playback or sweep opens with its player in view.
if (byId("playback") || byId("sweep")) document.querySelector("#tool .readout").scrollIntoView({ block: "nearest" });
if (byId("finding")) showVerdict();

// Sharing or exporting in mid-run uses the moment on the screen. On "hold", a player puts that moment in the address.
for (const type of ["click", "auxclick", "contextmenu"]) {
  on(type, "[data-share], .exports a", () => document.dispatchEvent(new Event("hold")), { capture: true });
}
for (const type of ["pointerdown", "click", "auxclick", "contextmenu"]) {
  on(type, ".exports a", (event, link) => (link.search = address().search), { capture: true });
}

on("pointerdown", "[data-start], [data-pick]", (event, link) => {
  const start = link.dataset.start ?? link.dataset.pick;
  const changes = byId("comparing") ? { against: start } : { start, step: null, against: null };
  link.setAttribute("href", withQuery("", changes));
});

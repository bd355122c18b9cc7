// On a phone, keeps what has just changed in sight, and keeps the links true that a swap does not rewrite.

import { address, isRestoring } from "../address.js";
import { byId, on, withQuery } from "../common.js";

const board = () => byId("board").parentElement;
const isBesideBoard = () => byId("controls").getBoundingClientRect().left >= board().getBoundingClientRect().right;

function showTool() {
  (byId("finding")?.firstElementChild ?? byId("tool"))?.scrollIntoView({ block: "nearest" });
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

// A link that is paused opens with its player showing.
if (byId("playback") || byId("sweep")) document.querySelector("#tool .readout").scrollIntoView({ block: "nearest" });

for (const type of ["pointerdown", "click"]) {
  on(type, ".exports a", (event, link) => (link.search = address().search), { capture: true });
}

on("pointerdown", "[data-start], [data-pick]", (event, link) => {
  const { start, pick } = link.dataset;
  link.setAttribute(
    "href",
    withQuery(
      "",
      start && byId("comparing") ? { against: start } : { start: start ?? pick, step: null, against: null },
    ),
  );
});

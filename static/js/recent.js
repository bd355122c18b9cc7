// Puts the puzzle that a page shows among the recent ones.

import { onRender, warn } from "./common.js";
import { puzzles } from "./kept.js";

let last = "";
// A run of edits to one grid leaves its latest version in the list, and not every one.
let passing = null;

onRender(() => {
  const { recent: id, ...shown } = document.querySelector("[data-recent]")?.dataset ?? {};
  const [before, now] = [last, JSON.stringify([id, shown])];
  if (!id || now === before) return;
  last = now;
  if (passing !== id) {
    if (passing) puzzles.remove(passing);
    passing = before && !puzzles.get(id) ? id : null;
  }
  const isListed = puzzles.update(id, shown);
  if (shown.own && !isListed)
    warn("This browser cannot keep this puzzle in Recent, as its storage is blocked or full. Save its link.");
});

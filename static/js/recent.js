// Puts the puzzle that a page shows among the recent ones.

import { onRender } from "./common.js";
import { puzzles } from "./kept.js";

let last = "";
// A run of edits to one grid leaves its latest version in the list, and not every one.
let passing = null;

onRender(() => {
  const { recent: id, replaces, ...shown } = document.querySelector("[data-recent]")?.dataset ?? {};
  const [before, now] = [last, JSON.stringify([id, shown])];
  if (!id || now === before) return;
  last = now;
  if (passing !== id) {
    if (passing) puzzles.remove(passing);
    passing = before && !puzzles.get(id) ? id : null;
  }
  // One with progress in it stays, until that is carried over.
  if (replaces && !puzzles.get(replaces)?.play) puzzles.remove(replaces);
  puzzles.update(id, shown);
});

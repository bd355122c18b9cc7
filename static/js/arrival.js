// What every page records when it arrives: its puzzle joins the recent ones, and the draft that led to it is deleted.

import { handOn, onRender, takeHandedOn, warn } from "./common.js";
import { asShown, drafts, puzzles } from "./kept.js";

let lastListed = "";
// A run of edits to one grid leaves only its latest version in the list. This is that version's id.
let latestEditId = null;

onRender(() => {
  const { recent: id, ...shown } = document.querySelector("[data-recent]")?.dataset ?? {};
  const listing = JSON.stringify([id, shown]);
  if (!id || listing === lastListed) return;
  if (latestEditId !== id) {
    if (latestEditId) puzzles.remove(latestEditId);
    latestEditId = lastListed && !puzzles.get(id) ? id : null;
  }
  lastListed = listing;
  const isListed = puzzles.set(id, asShown(id, shown, shown.replaces));
  if (shown.setter && !isListed)
    warn("This browser cannot keep this puzzle in Recent, as its storage is blocked or full. Save its link.");
});

/**
 * Delete the draft `name` once the page at `path` has arrived, unless the draft was saved again after `at`.
 * Its `undos` hold texts that were never sent, so they stay.
 * @param {{ name: string, at: number, path: string, undos: import("./draft.js").Undo[] }} sent
 */
export const deleteOnArrival = (sent) => handOn("sent", JSON.stringify(sent));

// Neither an offline copy nor our error page counts as arriving. A proxy's error page runs none of our scripts.
if (!document.querySelector("html[data-offline], .dead-end")) {
  const sent = JSON.parse(takeHandedOn("sent") || "null");
  if (sent?.path === location.pathname && drafts.get(sent.name)?.at === sent.at) {
    if (sent.undos.length) drafts.set(sent.name, { undos: sent.undos });
    else drafts.remove(sent.name);
  }
}

// The home page's recent puzzles, and forgetting them.

import { byId, on } from "./common.js";
import { choices, dayKey, drafts, onKept, puzzles, recentPuzzles, solvedDays } from "./kept.js";
import { offer } from "./notice.js";
import { dateInWords, linkOf, progressInWords, titleOf } from "./wording.js";

/** @import { ListedPuzzle, Puzzle, Shelf } from "./kept.js" */
/** @typedef {[shelf: Shelf<any>, id: string]} Place */

const SHOWN_AT_ONCE = 3;
const { root } = document.documentElement.dataset;

/** @param {ListedPuzzle} puzzle */
function row(puzzle) {
  const { id, at, said, play } = puzzle;
  const template = /** @type {HTMLTemplateElement} */ (byId("recent-row"));
  const item = template.content.cloneNode(true).querySelector("li");
  const title = titleOf(puzzle);
  const status = play ? progressInWords(play) : said;
  item.dataset.id = id;
  item.querySelector("a").href = linkOf(puzzle);
  item.querySelector("img").src = `${root}/${id}/thumbnail.svg`;
  item.querySelector("strong").textContent = title;
  item.querySelector("time").textContent = dateInWords(new Date(at));
  item.querySelector(".said").textContent = status ?? "";
  item.querySelector(".forget").ariaLabel = `Forget ${title}`;
  return item;
}

/**
 * The page of a refusal has no place on top, and today's puzzle is there already.
 * @param {Puzzle} [puzzle]
 */
function belongsOnTop({ play, day, style } = {}) {
  const isThere = [...document.querySelectorAll(".openers [data-day]")].some(
    (link) => link.dataset.day === day && !style,
  );
  return byId("resume") && play && !play.solved && !play.edited && !isThere;
}

let drawn = null;

function draw() {
  const all = recentPuzzles();
  if (drawn === JSON.stringify(all)) return;
  drawn = JSON.stringify(all);
  byId("recent").hidden = !all.length;
  const onTop = belongsOnTop(all[0]) ? all.splice(0, 1) : [];
  const older = all.slice(SHOWN_AT_ONCE);
  if (byId("resume")) byId("resume").hidden = !onTop.length;
  byId("resume")?.replaceChildren(...onTop.map(row));
  byId("latest").replaceChildren(...all.slice(0, SHOWN_AT_ONCE).map(row));
  byId("older").hidden = !older.length;
  byId("older").firstElementChild.textContent = `${older.length} more`;
  byId("older").lastElementChild.replaceChildren(...older.map(row));
}

/**
 * Remove these [shelf, id] pairs, and offer to put them back.
 * @param {Place[]} places
 * @param {string} said
 */
function forget(places, said) {
  const records = places.map(([shelf, id]) => ({ shelf, id, record: shelf.get(id) }));
  for (const { shelf, id } of records) shelf.remove(id);
  changed();
  offer(byId("alert"), said, "Undo", () => {
    for (const { shelf, id, record } of records) if (record && !shelf.get(id)) shelf.set(id, record);
    changed();
  }).focus({ preventScroll: true });
}

// The browser tells only the other tabs.
const changed = () => dispatchEvent(new Event("storage"));

on("click", ".forget", (event, button) => {
  const { id } = button.closest("li").dataset;
  const day = dayKey(puzzles.get(id) ?? {});
  const cost = solvedDays.get(day) ? ", so that day no longer counts in a streak" : "";
  forget(
    [
      [puzzles, id],
      [solvedDays, day],
    ],
    `Forgotten in this browser${cost}. Its link still works.`,
  );
});

on("click", "#forget-all", () => {
  /** @type {Place[]} */
  const places = [puzzles, solvedDays, choices, drafts].flatMap((shelf) => shelf.ids().map((id) => [shelf, id]));
  forget(places, "This browser has forgotten its recent puzzles, your progress in them, and your streaks.");
});

onKept(draw);

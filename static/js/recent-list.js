// The home page's list of what this browser keeps, and forgetting it.

import { byId, on, warn } from "./common.js";
import {
  dayKey,
  drafts,
  forgetAll,
  isAnythingKept,
  MOST_RECENT,
  onKept,
  puzzles,
  recentPuzzles,
  solvedDays,
} from "./kept.js";
import { offer } from "./notice.js";
import { onStored } from "./storage.js";
import { counted, dateInWords, linkOf, progressInWords, titleOf, withEditNote } from "./wording.js";

/** @import { ListedPuzzle, Puzzle } from "./kept.js" */
/** @typedef {{ id: string, at: number, query: string }} ListedDraft */

const SHOWN_AT_ONCE = 3;
const PAUSE_MILLISECONDS = 200;
// By the end of the form's path.
const DRAFT_TITLES = new Map([
  ["", "In the paste box"],
  ["form", "In the 5 × 5 form"],
  ["edit", "An edit to a puzzle"],
  ["new", "A Gogen to make"],
  ["sheet", "A sheet to print"],
  ["program", "A program to test"],
]);
const { root } = document.documentElement.dataset;

/** @param {{ link: string, title: string, at: number, status?: string }} shown */
function row({ link, title, at, status = "" }) {
  const template = /** @type {HTMLTemplateElement} */ (byId("recent-row"));
  const item = template.content.cloneNode(true).querySelector("li");
  item.querySelector("a").href = link;
  item.querySelector("strong").textContent = title;
  item.querySelector("time").textContent = dateInWords(new Date(at));
  item.querySelector(".said").textContent = status;
  item.querySelector(".forget").ariaLabel = `Forget ${title}`;
  return item;
}

/** @param {ListedPuzzle} puzzle */
function puzzleRow(puzzle) {
  const { id, at, said, play, isBeforeEdit } = puzzle;
  const status = withEditNote(play ? progressInWords(play) : said, isBeforeEdit && !play?.edited);
  const item = row({ link: linkOf(puzzle), title: titleOf(puzzle), at, status });
  item.dataset.id = id;
  item.querySelector("img").src = `${root}/${id}/thumbnail.svg`;
  return item;
}

/** @param {ListedDraft} draft */
function draftRow({ id, at, query }) {
  const link = Object.assign(new URL(location.origin), { pathname: id, search: query }).href;
  const item = row({ link, title: DRAFT_TITLES.get(id.split("/").at(-1)) ?? "A draft", at });
  item.dataset.draft = id;
  item.querySelector("img").remove();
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

/** @param {ListedPuzzle[]} all */
function drawPuzzles(all) {
  const onTop = belongsOnTop(all[0]) ? all.slice(0, 1) : [];
  const rest = all.slice(onTop.length);
  const older = rest.slice(SHOWN_AT_ONCE);
  if (byId("resume")) byId("resume").hidden = !onTop.length;
  byId("resume")?.replaceChildren(...onTop.map(puzzleRow));
  byId("latest").replaceChildren(...rest.slice(0, SHOWN_AT_ONCE).map(puzzleRow));
  byId("older").hidden = !older.length;
  byId("older").firstElementChild.textContent = `${older.length} more`;
  byId("older").lastElementChild.replaceChildren(...older.map(puzzleRow));
}

/** @param {ListedDraft[]} unsent */
function drawDrafts(unsent) {
  byId("drafts").hidden = !unsent.length;
  byId("drafts").firstElementChild.textContent = counted(unsent.length, "draft");
  byId("drafts").lastElementChild.replaceChildren(...unsent.map(draftRow));
}

/**
 * What the rows alone do not tell.
 * @param {number} puzzleCount
 * @param {number} draftCount
 */
function remark(puzzleCount, draftCount) {
  if (puzzleCount >= MOST_RECENT)
    return `Past ${MOST_RECENT} puzzles, the oldest leave this list. Unfinished games, puzzles that you set and your streaks stay.`;
  const days = puzzleCount ? 0 : solvedDays.ids().length;
  if (days) return `${counted(days, "solved daily puzzle")}, for your streaks.`;
  return puzzleCount || draftCount ? "" : "Only settings are kept.";
}

const drawn = new Map();

/**
 * Rows that are drawn again lose the focus and load their pictures anew, so only a change draws them.
 * @template T
 * @param {(records: T) => void} drawRows
 * @param {T} records
 */
function drawIfChanged(drawRows, records) {
  if (drawn.get(drawRows) !== JSON.stringify(records)) drawRows(records);
  drawn.set(drawRows, JSON.stringify(records));
}

function draw() {
  const all = recentPuzzles();
  const unsent = drafts
    .ids()
    .map((id) => {
      const draft = drafts.get(id);
      return { id, at: draft?.at, query: draft?.query ?? "" };
    })
    .filter(({ at }) => at !== undefined)
    .sort((one, other) => other.at - one.at);
  byId("recent").hidden = !isAnythingKept();
  drawIfChanged(drawPuzzles, all);
  drawIfChanged(drawDrafts, unsent);
  byId("about-recent").textContent = remark(all.length, unsent.length);
}

// The browser tells only the other tabs.
const changed = () => dispatchEvent(new Event("storage"));

/**
 * Say what has been forgotten, and offer to put it back.
 * @param {string} said
 * @param {() => boolean} putBack Returns whether that worked.
 */
function offerUndo(said, putBack) {
  changed();
  offer(byId("alert"), said, "Undo", () => {
    if (!putBack()) warn("Not all of it could be put back, as this browser's storage is full.");
    changed();
  }).focus({ preventScroll: true });
}

/**
 * Forget a draft. Returns a function that puts it back.
 * This page's own is also taken out of the box, or leaving the page would save it again.
 * @param {string} id
 */
function forgetDraft(id) {
  const record = drafts.get(id);
  const putInBox = (detail) =>
    record && id === location.pathname && byId("paste").dispatchEvent(new CustomEvent("restore", { detail }));
  putInBox(null);
  drafts.remove(id);
  return () => {
    if (!record || drafts.get(id)) return true;
    putInBox(record);
    return drafts.set(id, record);
  };
}

on("click", "[data-id] > .forget", (event, button) => {
  const { id } = button.closest("li").dataset;
  const puzzle = puzzles.get(id);
  const day = dayKey(puzzle ?? {});
  const solved = solvedDays.get(day);
  puzzles.remove(id);
  solvedDays.remove(day);
  const cost = solved ? ", so that day no longer counts in a streak" : "";
  offerUndo(`Forgotten in this browser${cost}. Its link still works.`, () => {
    const hasDay = !solved || solvedDays.set(day, solved);
    return (!puzzle || Boolean(puzzles.get(id)) || puzzles.set(id, puzzle)) && hasDay;
  });
});

on("click", "[data-draft] > .forget", (event, button) =>
  offerUndo("That draft is forgotten.", forgetDraft(button.closest("li").dataset.draft)),
);

on("click", "#forget-all", () => {
  const undoings = [forgetDraft(location.pathname), forgetAll()];
  offerUndo("This browser has forgotten its recent puzzles, your progress in them, your streaks and your drafts.", () =>
    undoings.map((putBack) => putBack()).every(Boolean),
  );
});

onKept(draw);
let timer = 0;
onStored(() => {
  clearTimeout(timer);
  timer = setTimeout(draw, PAUSE_MILLISECONDS);
});

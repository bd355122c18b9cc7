// The home page's list of recent puzzles and drafts, and its Forget buttons.

import { byId, on, warn } from "./common.js";
import {
  dayKey,
  drafts,
  forgetAll,
  isAnythingKept,
  isOwn,
  MOST_RECENT,
  onKept,
  onStored,
  puzzles,
  recentPuzzles,
  solvedDays,
  versionsOf,
} from "./kept.js";
import { offer } from "./notice.js";
import { counted, dateInWords, linkOf, progressInWords, setterLinkOf, titleOf, withEditNote } from "./wording.js";

const SHOWN_AT_ONCE = 3;
const PAUSE_MILLISECONDS = 200;
// A draft's title depends on the last part of its form's path.
const DRAFT_TITLES = new Map([
  ["", "In the paste box"],
  ["mirrors", "In the box for mirror grids"],
  ["form", "In the 5 × 5 form"],
  ["edit", "An edit to a puzzle"],
  ["new", "A Gogen to make"],
  ["sheet", "A sheet to print"],
  ["program", "A program to test"],
]);
const { root } = document.documentElement.dataset;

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

/** @param {import("./kept.js").ListedPuzzle} puzzle */
function puzzleRow(puzzle) {
  const { id, at, said, play, isBeforeEdit } = puzzle;
  const status = withEditNote(play ? progressInWords(play) : said, isBeforeEdit && !play?.edited);
  const asOwn = { link: setterLinkOf(puzzle), status: play?.begun ? `Set by you · ${status}` : "Set by you" };
  const item = row({ link: linkOf(puzzle), title: titleOf(puzzle), at, status, ...(isOwn(puzzle) && asOwn) });
  item.dataset.id = id;
  item.querySelector("img").src = `${root}/${id}/thumbnail.svg`;
  return item;
}

function draftRow({ id, at, query }) {
  const link = Object.assign(new URL(location.origin), { pathname: id, search: query }).href;
  const item = row({ link, title: DRAFT_TITLES.get(id.split("/").at(-1)) ?? "A draft", at });
  item.dataset.draft = id;
  item.querySelector("img").remove();
  return item;
}

/** Return whether to offer this game above the day's puzzles. */
function belongsOnTop(puzzle) {
  const { play, day } = puzzle;
  // Each of today's puzzles has its own card.
  const hasCard = Boolean(day) && day === byId("today")?.dataset.day;
  return play && !play.solved && !play.edited && !hasCard && !isOwn(puzzle);
}

function fillDetails(details, summary, rows) {
  details.hidden = !rows.length;
  details.firstElementChild.textContent = summary;
  details.lastElementChild.replaceChildren(...rows);
}

function drawPuzzles(all) {
  const rows = all.map(puzzleRow);
  const onTop = all.length && belongsOnTop(all[0]) ? [rows.shift()] : [];
  byId("resume").toggleAttribute("hidden", !onTop.length);
  byId("resume").replaceChildren(...onTop);
  byId("latest").replaceChildren(...rows.splice(0, SHOWN_AT_ONCE));
  fillDetails(byId("older"), `${rows.length} more`, rows);
}

const drawDrafts = (unsent) => fillDetails(byId("drafts"), counted(unsent.length, "draft"), unsent.map(draftRow));

/** Return a line about anything kept that the rows do not show. */
function remark(puzzleCount, draftCount) {
  if (puzzleCount >= MOST_RECENT)
    return `Past ${MOST_RECENT} puzzles, the oldest leave this list. Unfinished games, puzzles that you set and your streaks stay.`;
  if (puzzleCount) return "";
  const days = solvedDays.ids().length;
  if (days) return `${counted(days, "solved daily puzzle")}, for your streaks.`;
  return draftCount ? "" : "Only settings are kept.";
}

const drawn = new Map();

/** Draw rows only when their records have changed, because new rows lose the focus and reload their pictures. */
function drawIfChanged(drawRows, records) {
  if (drawn.get(drawRows) !== JSON.stringify(records)) drawRows(records);
  drawn.set(drawRows, JSON.stringify(records));
}

function draw() {
  const all = recentPuzzles();
  const unsent = [];
  for (const id of drafts.ids()) {
    const draft = drafts.get(id);
    if (draft) unsent.push({ id, at: draft.at, query: draft.query ?? "" });
  }
  unsent.sort((one, other) => other.at - one.at);
  byId("recent").hidden = !isAnythingKept();
  drawIfChanged(drawPuzzles, all);
  drawIfChanged(drawDrafts, unsent);
  byId("about-recent").textContent = remark(all.length, unsent.length);
}

// The browser sends this event only to the other tabs, but this page's scripts must redraw too.
const signalChange = () => dispatchEvent(new Event("storage"));

/** Say what has been forgotten, and offer Undo. `putBack` returns whether it worked. */
function offerUndo(said, putBack) {
  signalChange();
  offer(byId("alert"), said, "Undo", () => {
    if (!putBack()) warn("Not all of it could be put back, as this browser's storage is full.");
    signalChange();
  }).focus({ preventScroll: true });
}

/** Forget a draft, and return a function that puts it back. */
function forgetDraft(id) {
  const record = drafts.get(id);
  // This page's own draft must leave the box too, or leaving the page would save it again.
  function putInBox(detail) {
    if (record && id === location.pathname) byId("paste").dispatchEvent(new CustomEvent("restore", { detail }));
  }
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
  const versions = versionsOf(id);
  const day = dayKey(puzzles.get(id) ?? {});
  const solved = solvedDays.get(day);
  for (const version of versions) puzzles.remove(version.id);
  solvedDays.remove(day);
  const cost = solved ? ", so that day no longer counts in a streak" : "";
  offerUndo(`Forgotten in this browser${cost}. Its link still works.`, () => {
    const hasDay = !solved || solvedDays.set(day, solved);
    const putBack = ({ id: key, ...puzzle }) => Boolean(puzzles.get(key)) || puzzles.set(key, puzzle);
    return versions.map(putBack).every(Boolean) && hasDay;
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

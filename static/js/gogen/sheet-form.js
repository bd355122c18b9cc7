// The form that asks for a sheet, where puzzles gather in the order in which they are added.
// Their links are in the field `ticked`, so the form's draft keeps them from page to page until the sheet is made.

import { address, replaceAddress } from "../address.js";
import { byId, on } from "../common.js";
import { choices, firstVersionOf, isOwn, puzzles, recentPuzzles } from "../kept.js";
import { element, offer } from "../notice.js";
import { captionQuery, counted, styleInWords, titleOf, withEditNote } from "../wording.js";

const MOST_LISTED = 12;
const { root } = document.documentElement.dataset;
const ticked = /** @type {HTMLInputElement} */ (byId("ticked"));

const field = (name) => /** @type {HTMLInputElement} */ (ticked.form.elements.namedItem(name));
const recent = recentPuzzles().filter(({ id }) => id.startsWith("gogen/"));

const linkTo = (puzzle) => `/${puzzle.id}${captionQuery(puzzle)}`;

/** Return the puzzle that a link names, with its caption. An earlier release's draft has bare ids. */
function puzzleAt(link) {
  const [, id, query] = /(gogen\/[0-9a-f]+)[^?]*(\?.*)?/.exec(link) ?? [];
  if (!id) return null;
  /** @type {import("../kept.js").Puzzle} */
  const record = puzzles.get(id) ?? {};
  const { day, style, title } = query ? Object.fromEntries(new URLSearchParams(query)) : record;
  const name = record.name ?? [styleInWords(style), "Gogen"].filter(Boolean).join(" ");
  // The user may have mended their own puzzle's title since they added it.
  return { id, day, style, name, title: isOwn(record) ? record.title : title };
}

const gathered = () => ticked.value.split(" ").map(puzzleAt).filter(Boolean);

/** Return how many new puzzles would fill the last page, after this many. */
const toFillPage = (count) => Number(field("per_page").value) - (count % Number(field("per_page").value));

/** Put these puzzles on the sheet. A second version of one puzzle takes the place of the first. */
function gather(listed) {
  const fillsPage = Number(field("count").value) === toFillPage(gathered().length);
  const links = new Map(
    listed.map((puzzle) => [firstVersionOf(puzzles.get(puzzle.id) ?? {}, puzzle.id), linkTo(puzzle)]),
  );
  ticked.value = [...links.values()].join(" ");
  if (fillsPage) field("count").value = String(toFillPage(links.size));
  ticked.dispatchEvent(new Event("input", { bubbles: true }));
}

function row(puzzle, place) {
  const template = /** @type {HTMLTemplateElement} */ (byId("gathered-row"));
  const item = template.content.cloneNode(true).querySelector("li");
  item.dataset.id = puzzle.id;
  item.querySelector("input").value = linkTo(puzzle);
  item.querySelector("img").src = `${root}/${puzzle.id}/thumbnail.svg`;
  const isReplaced = isOwn(puzzles.get(puzzle.id) ?? {}) && !recent.some(({ id }) => id === puzzle.id);
  item.querySelector("span").textContent =
    `${place + 1}. ${isReplaced ? "An earlier version of " : ""}${titleOf(puzzle)}`;
  item.querySelector(".earlier").ariaLabel = `Move up ${titleOf(puzzle)}`;
  item.querySelector(".earlier").hidden = !place;
  item.querySelector(".remove").ariaLabel = `Take off ${titleOf(puzzle)}`;
  return item;
}

let drawn = null;

function draw() {
  if (drawn === ticked.value) return;
  drawn = ticked.value;
  const listed = gathered();
  byId("gathered").hidden = !listed.length;
  byId("gathered").lastElementChild.replaceChildren(...listed.map(row));
  byId("sources").textContent = listed.length ? "Add more, if you like" : "Puzzles";
  for (const box of byId("own-puzzles").querySelectorAll("input"))
    box.checked = listed.some(({ id }) => box.value.includes(id));
}

function offerRecent() {
  for (const puzzle of recent.filter(({ play }) => !play?.edited).slice(0, MOST_LISTED)) {
    // With autocomplete, the browser would restore ticks by their place in the list, which may have changed.
    const box = element("input", { type: "checkbox", value: linkTo(puzzle), autocomplete: "off" });
    box.addEventListener("input", () => {
      const others = gathered().filter(({ id }) => id !== puzzle.id);
      gather(box.checked ? [...others, puzzle] : others);
    });
    byId("own-puzzles").append(element("label", {}, box, withEditNote(titleOf(puzzle), puzzle.isBeforeEdit)));
  }
}

/** Take in the puzzles that "Add to a sheet" brought. They leave the address, or a reload would add them again. */
function takeAdded() {
  const url = address();
  const added = url.searchParams.getAll("add").map(puzzleAt).filter(Boolean);
  url.searchParams.delete("add");
  replaceAddress(url);
  if (added.length) gather([...gathered(), ...added]);
}

/** Offer the sheet that was last on show, because its new puzzles are in no other list. */
function offerLastSheet() {
  const links = choices.get("sheet")?.links;
  const last = typeof links === "string" ? links.split(" ").map(puzzleAt).filter(Boolean) : [];
  if (last.every(({ id }) => ticked.value.includes(id))) return;
  const said = `Your last sheet had ${counted(last.length, "puzzle")}.`;
  offer(byId("last-sheet"), said, "Start from it", () => gather([...last, ...gathered()]));
}

on("click", "#gathered button", (event, button) => {
  const listed = gathered();
  const place = listed.findIndex(({ id }) => id === button.closest("li").dataset.id);
  const [puzzle] = listed.splice(place, 1);
  if (button.matches(".earlier")) listed.splice(place - 1, 0, puzzle);
  gather(listed);
  const nearest = byId("gathered").querySelectorAll("li")[Math.max(place - 1, 0)];
  (nearest?.querySelector("button:not([hidden])") ?? ticked.form.querySelector(":checked")).focus();
});

// The form is `novalidate`, because a browser will not send a form that has a bad value in a hidden field. Turn
// validation on whenever the count is in view. Enter in a field also clicks this button.
on("click", ".order .primary", (event, button) => (button.form.noValidate = !byId("count").offsetParent));

ticked.form.addEventListener("drafted", draw);
offerRecent();
takeAdded();
offerLastSheet();
draw();

// The home page's recent puzzles, and forgetting them.

import { byId, on } from "./common.js";
import { drafts, isUnfinished, onKept, puzzles, solvedDays } from "./kept.js";
import { offer } from "./notice.js";
import { progressInWords } from "./wording.js";

const SHOWN_AT_ONCE = 3;
const ID = /^\w+\/[0-9a-f]+$/;
const { root } = document.documentElement.dataset;

function inWords(date, options = {}) {
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return date.toLocaleDateString("en-GB", { day: "numeric", month: "short", year, ...options });
}

function row({ id, at, name, said, day, play }) {
  const item = byId("recent-row").content.cloneNode(true).firstElementChild;
  const title = day ? `Daily puzzle, ${inWords(new Date(`${day}T12:00`), { month: "long" })}` : name;
  const status = play ? progressInWords(play) : said;
  item.dataset.id = id;
  item.querySelector("a").href = `${root}/${id}${play ? "/play" : ""}${play && day ? `?${new URLSearchParams({ day })}` : ""}`;
  item.querySelector("img").src = `${root}/${id}/thumbnail.svg`;
  item.querySelector("strong").textContent = title;
  item.querySelector("time").textContent = inWords(new Date(at));
  item.querySelector(".said").textContent = status ?? "";
  item.querySelector(".forget").ariaLabel = `Forget ${title}`;
  return item;
}

// The page of a refusal has no place on top, and today's puzzle is there already.
function belongsOnTop({ play, day } = {}) {
  const isThere = [...document.querySelectorAll(".openers [data-day]")].some((link) => link.dataset.day === day);
  return byId("resume") && play && !play.solved && !play.edited && !isThere;
}

let drawn = null;

function draw() {
  const all = puzzles.ids().map((id) => ({ ...puzzles.get(id), id })).filter(({ id, name }) => ID.test(id) && typeof name === "string");
  all.sort((one, other) => isUnfinished(other) - isUnfinished(one) || other.at - one.at);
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

/** Remove these [shelf, id] pairs, and offer to put them back. */
function forget(places, said) {
  const records = places.map(([shelf, id]) => [shelf, id, shelf.get(id)]);
  for (const [shelf, id] of records) shelf.remove(id);
  changed();
  offer(byId("alert"), said, "Undo", () => {
    for (const [shelf, id, record] of records) if (record && !shelf.get(id)) shelf.set(id, record);
    changed();
  }).focus({ preventScroll: true });
}

// The browser tells only the other tabs.
const changed = () => dispatchEvent(new Event("storage"));

on("click", ".forget", (event, button) => {
  const { id } = button.closest("li").dataset;
  forget([[puzzles, id], [solvedDays, puzzles.get(id)?.day]], "Forgotten in this browser. Its link still works.");
});

on("click", "#forget-all", () => {
  const places = [puzzles, solvedDays, drafts].flatMap((shelf) => shelf.ids().map((id) => [shelf, id]));
  forget(places, "This browser has forgotten its recent puzzles, and your progress in them.");
});

onKept(draw);

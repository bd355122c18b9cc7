// The page that lists what is kept. Given in place of a day's address, it leads on to that day's puzzle.

import { byId } from "../common.js";
import { keptWeek, today } from "../gogen/calendar.js";
import { recentPuzzles } from "../kept.js";
import { linkOf, progressInWords, titleOf } from "../wording.js";
import { isAway } from "./signal.js";

/** @import { ListedPuzzle } from "../kept.js" */

const { root } = document.documentElement.dataset;
const path = location.pathname.slice(root.length);

async function available() {
  const weeks = await Promise.all([undefined, "uber", "ultra"].map(keptWeek));
  const days = weeks.flatMap((week) => week.filter(({ day }) => day <= today()).reverse());
  /** @type {Map<string, ListedPuzzle>} */
  const all = new Map(
    days.map(({ id, day, style, level }) => [`gogen/${id}`, { id: `gogen/${id}`, day, style, said: level, play: {} }]),
  );
  for (const puzzle of recentPuzzles()) all.set(puzzle.id, { ...all.get(puzzle.id), ...puzzle });
  const isKept = async (puzzle) => globalThis.caches?.match(`${root}/${puzzle.id}/help.json`).catch(() => null);
  const kept = await Promise.all([...all.values()].map(isKept));
  return [...all.values()].filter((puzzle, at) => kept[at]);
}

/** @param {ListedPuzzle} puzzle */
function row(puzzle) {
  const template = /** @type {HTMLTemplateElement} */ (byId("available-row"));
  const item = template.content.cloneNode(true);
  item.querySelector("a").href = linkOf(puzzle);
  item.querySelector("img").src = `${root}/${puzzle.id}/thumbnail.svg`;
  item.querySelector("strong").textContent = titleOf(puzzle);
  item.querySelector("span").textContent = puzzle.play?.toPlace ? progressInWords(puzzle.play) : puzzle.said;
  return item;
}

// The page that was asked for can be had now.
addEventListener("signal", () => path === "/offline" || location.reload());

const query = new URLSearchParams(location.search);
const wantedDay = { "/gogen/today": today(), "/gogen/day": query.get("date") }[path];
byId("nothing").hidden = true;
const puzzles = await available();
const wanted =
  wantedDay &&
  puzzles.find(({ day, style = "classic" }) => day === wantedDay && style === (query.get("style") || "classic"));
if (wanted) {
  location.replace(linkOf(wanted));
} else {
  byId("available").replaceChildren(...puzzles.map(row));
  byId("available").hidden = !puzzles.length;
  byId("nothing").hidden = puzzles.length > 0;
  byId("why").hidden = !isAway() || path === "/offline";
}

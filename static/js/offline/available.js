// The page that lists what is kept. Given in place of a day's address, it leads on to that day's puzzle.

import { byId } from "../common.js";
import { today } from "../gogen/calendar.js";
import { linkOf, progressInWords, titleOf } from "../wording.js";
import { keptGogens, puzzleOfDay } from "./kept-gogens.js";
import { isAway } from "./signal.js";

/** @import { ListedPuzzle } from "../kept.js" */

const { root } = document.documentElement.dataset;
const path = location.pathname.slice(root.length);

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
const puzzles = await keptGogens();
const wanted = wantedDay && puzzleOfDay(puzzles, wantedDay, query.get("style"));
if (wanted) {
  location.replace(linkOf({ play: {}, ...wanted }));
} else {
  byId("available").replaceChildren(...puzzles.map(row));
  byId("available").hidden = !puzzles.length;
  byId("nothing").hidden = puzzles.length > 0;
  byId("why").hidden = !isAway() || path === "/offline";
}

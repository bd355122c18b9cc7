// Past days with no signal: the days that are kept open, and the others say why they do not.
// This runs before gogen/days.js, which marks the links that it adds.

import { byId, hasModifier, on, warn } from "../common.js";
import { today } from "../gogen/calendar.js";
import { element } from "../notice.js";
import { dayInWords, linkOf } from "../wording.js";
import { keptGogens, puzzleOfDay } from "./kept-gogens.js";
import { isAway } from "./signal.js";

const { root } = document.documentElement.dataset;
/** @type {HTMLElement} */
const calendar = document.querySelector("[data-today]");
const { today: keptOn, style } = calendar.dataset;
const month = keptOn.slice(0, 7);

/** The copy may have been kept some days ago, when later days had no link yet. */
function linkDaysSince() {
  /** @type {HTMLAnchorElement} */
  const model = calendar.querySelector("a[aria-current=date]");
  for (const number of calendar.querySelectorAll("td > span")) {
    const day = `${month}-${number.textContent.padStart(2, "0")}`;
    if (day > today()) break;
    const link = /** @type {HTMLAnchorElement} */ (model.cloneNode(true));
    link.href = model.href.replace(keptOn, day);
    link.dataset.day = day;
    link.firstChild.textContent = number.textContent;
    link.querySelector(".unseen").textContent = ` ${dayInWords(day, { day: undefined })}`;
    number.replaceWith(link);
  }
  for (const link of calendar.querySelectorAll("a[data-day]"))
    link.ariaCurrent = link.dataset.day === today() ? "date" : null;
}

function explain() {
  const wanted = new URLSearchParams(location.search).get("month") || today();
  const needs = wanted.startsWith(month) ? "A day that is not kept needs" : "Any other month needs";
  const why = element("p", { id: "why", className: "notes", textContent: `${needs} a signal. ` });
  why.append(element("a", { href: `${root}/offline`, textContent: "See what is kept" }));
  calendar.firstElementChild.after(why);
}

if (isAway()) {
  linkDaysSince();
  explain();
  addEventListener("signal", () => location.reload());
}

on("click", "a[data-day]", async (event, { dataset: { day } }) => {
  if (!isAway() || hasModifier(event) || event.shiftKey) return;
  event.preventDefault();
  byId("alert").replaceChildren();
  const puzzle = puzzleOfDay(await keptGogens(), day, style);
  if (puzzle) location.assign(linkOf({ play: {}, ...puzzle }));
  else warn(`The puzzle for ${dayInWords(day)} is not kept in this browser, so it needs a signal.`);
});

// Leads to the Gogens that can be opened with no signal, from the offline list and from the calendar of past days.
// On the calendar this runs before gogen/days.js, which marks the links that are added here.

import { byId, hasModifier, on, warn } from "../common.js";
import { keptWeek, today } from "../gogen/calendar.js";
import { recentPuzzles } from "../kept.js";
import { element } from "../notice.js";
import { dayInWords, linkOf, progressInWords, titleOf } from "../wording.js";
import { isAway } from "./signal.js";

const { root } = document.documentElement.dataset;
const query = new URLSearchParams(location.search);

/** Resolve to the daily and recent Gogens that the service worker has kept. */
async function keptGogens() {
  const weeks = await Promise.all([undefined, "uber", "ultra"].map(keptWeek));
  const dailies = weeks.flatMap((week) => week.filter(({ day }) => day <= today()).reverse());
  /** @type {Map<string, import("../kept.js").ListedPuzzle>} */
  const known = new Map();
  for (const { id, day, style, level } of dailies)
    known.set(`gogen/${id}`, { id: `gogen/${id}`, day, style, said: level, play: {} });
  for (const puzzle of recentPuzzles()) known.set(puzzle.id, { ...known.get(puzzle.id), ...puzzle });
  const cachedHelp = (id) => globalThis.caches?.match(`${root}/${id}/help.json`).catch(() => null);
  const helps = await Promise.all([...known.keys()].map(cachedHelp));
  return [...known.values()].filter((puzzle, index) => helps[index]);
}

/** Return the link that plays a day's puzzle, or undefined if it is not among these puzzles. */
function linkToDay(puzzles, day, style) {
  const found = puzzles.find((puzzle) => puzzle.day === day && (puzzle.style ?? "classic") === (style || "classic"));
  return found && linkOf({ play: {}, ...found });
}

function row(puzzle) {
  const template = /** @type {HTMLTemplateElement} */ (byId("available-row"));
  const item = template.content.cloneNode(true);
  item.querySelector("a").href = linkOf(puzzle);
  item.querySelector("img").src = `${root}/${puzzle.id}/thumbnail.svg`;
  item.querySelector("strong").textContent = titleOf(puzzle);
  item.querySelector("span").textContent = puzzle.play?.toPlace ? progressInWords(puzzle.play) : puzzle.said;
  return item;
}

/** Fill in the list. The worker also serves it in place of a day's address, and then it leads on to that puzzle. */
async function setUpList() {
  const path = location.pathname.slice(root.length);
  const isStandingIn = path !== "/offline";
  if (isStandingIn) addEventListener("signal", () => location.reload());
  byId("nothing").hidden = true;
  const wantedDay = { "/gogen/today": today(), "/gogen/day": query.get("date") }[path];
  const puzzles = await keptGogens();
  const link = wantedDay && linkToDay(puzzles, wantedDay, query.get("style"));
  if (link) return location.replace(link);
  byId("available").replaceChildren(...puzzles.map(row));
  byId("available").hidden = !puzzles.length;
  byId("nothing").hidden = puzzles.length > 0;
  byId("why").hidden = !(isAway() && isStandingIn);
}

/** Link the days that have come since this copy of the calendar was kept. */
function linkDaysSince(calendar, keptOn) {
  const model = calendar.querySelector("a[aria-current=date]");
  for (const number of calendar.querySelectorAll("td > span")) {
    const day = `${keptOn.slice(0, 7)}-${number.textContent.padStart(2, "0")}`;
    if (day > today()) break;
    const link = model.cloneNode(true);
    link.href = model.href.replace(keptOn, day);
    link.dataset.day = day;
    link.firstChild.textContent = number.textContent;
    link.querySelector(".unseen").textContent = ` ${dayInWords(day, { day: undefined })}`;
    number.replaceWith(link);
  }
  for (const link of calendar.querySelectorAll("a[data-day]"))
    link.ariaCurrent = link.dataset.day === today() ? "date" : null;
}

/** With no signal, open the days that are kept, and say why the others do not open. */
function setUpCalendar(calendar) {
  const { today: keptOn, style } = calendar.dataset;
  on("click", "a[data-day]", async (event, { dataset: { day } }) => {
    if (!isAway() || hasModifier(event) || event.shiftKey) return;
    event.preventDefault();
    byId("alert").replaceChildren();
    const link = linkToDay(await keptGogens(), day, style);
    if (link) location.assign(link);
    else warn(`The puzzle for ${dayInWords(day)} is not kept in this browser, so it needs a signal.`);
  });
  if (!isAway()) return;
  linkDaysSince(calendar, keptOn);
  const isWantedMonth = (query.get("month") || today()).startsWith(keptOn.slice(0, 7));
  const why = `${isWantedMonth ? "A day that is not kept" : "Any other month"} needs a signal. `;
  const toList = element("a", { href: `${root}/offline` }, "See what is kept");
  calendar.firstElementChild.after(element("p", { id: "why", className: "notes" }, why, toList));
  addEventListener("signal", () => location.reload());
}

if (byId("available")) setUpList();
else setUpCalendar(document.querySelector("[data-today]"));

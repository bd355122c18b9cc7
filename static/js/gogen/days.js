// Marks each link to a day's puzzle with how far this browser has got in it, and shows the streaks.

import { byId } from "../common.js";
import { dayKey, isUnfinished, onKept, recentPuzzles, solvedDays } from "../kept.js";
import { isAway } from "../offline/signal.js";
import { dayInWords, progressInWords, timeInWords } from "../wording.js";
import { isZoneNews, keptWeek, Streaks, today } from "./calendar.js";

const { root } = document.documentElement.dataset;

function markLinks() {
  const begun = new Map(
    recentPuzzles()
      .filter(isUnfinished)
      .map((puzzle) => [dayKey(puzzle), puzzle.play]),
  );
  for (const link of document.querySelectorAll("a[data-day]")) {
    const solved = solvedDays.get(dayKey(link.dataset));
    const play = solved ? { solved: true } : begun.get(dayKey(link.dataset));
    link.dataset.progress = play ? (play.solved ? "solved" : "begun") : "";
    link.querySelector(".said").textContent = play ? ` ${progressInWords(play)}` : "";
    link.querySelector("small")?.replaceChildren(Number.isFinite(solved?.seconds) ? timeInWords(solved.seconds) : "");
  }
}

/** @param {DOMStringMap} calendar */
function showStreaks({ style }) {
  const solved = new Streaks(style);
  const times = [...solved.values()]
    .filter(({ hints }) => !hints)
    .map(({ seconds }) => seconds)
    .filter(Number.isFinite);
  byId("streak").textContent = String(solved.current);
  byId("longest").textContent = String(solved.longest);
  byId("solved").textContent = String(solved.size);
  byId("fastest").textContent = times.length ? timeInWords(Math.min(...times)) : "–";
}

/**
 * The home page may have been made in another zone, left open overnight, or kept from an earlier day.
 * @param {HTMLElement} card
 */
async function bringUpToDate(card) {
  if (card.dataset.day === today() && !isAway()) return;
  card.dataset.day = today();
  card.querySelector(".when").textContent = dayInWords(today());
  const puzzle = (await keptWeek(card.dataset.style)).find(({ day }) => day === today());
  if (!puzzle) {
    if (isAway()) card.querySelector("img")?.setAttribute("src", document.querySelector("link[rel=icon]").href);
    return;
  }
  card.querySelector(".when").textContent = `${dayInWords(puzzle.day)}, ${puzzle.level}`;
  card.querySelector("img")?.setAttribute("src", `${root}/gogen/${puzzle.id}/thumbnail.svg`);
}

const calendar = document.querySelector("[data-today]");
if (calendar && isZoneNews && calendar.dataset.today !== today()) location.reload();

onKept(() => {
  if (calendar) showStreaks(calendar.dataset);
  else document.querySelectorAll("a[data-day]").forEach(bringUpToDate);
  markLinks();
});

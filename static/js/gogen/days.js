// Marks each link to a day's puzzle with how far this browser has got in it, and shows the streaks.

import { byId } from "../common.js";
import { askToPersist, dayKey, isUnfinished, onKept, recentPuzzles, solvedDays } from "../kept.js";
import { isAway } from "../offline/signal.js";
import { dayInWords, progressInWords, timeInWords } from "../wording.js";
import { currentStreak, isZoneNews, keptWeek, longestStreak, solvedDaysOf, today } from "./calendar.js";

const { root } = document.documentElement.dataset;

function markLinks() {
  const unfinished = recentPuzzles().filter(isUnfinished);
  const begun = new Map(unfinished.map((puzzle) => [dayKey(puzzle), puzzle.play]));
  for (const link of document.querySelectorAll("a[data-day]")) {
    const solved = solvedDays.get(dayKey(link.dataset));
    const play = solved ? { solved: true } : begun.get(dayKey(link.dataset));
    if (solved) link.dataset.progress = "solved";
    else link.dataset.progress = play ? "begun" : "";
    link.querySelector(".said").textContent = play ? ` ${progressInWords(play)}` : "";
    link.querySelector("small")?.replaceChildren(Number.isFinite(solved?.seconds) ? timeInWords(solved.seconds) : "");
  }
}

function showStreaks(style) {
  const solved = solvedDaysOf(style);
  const unaided = [...solved.values()].filter(({ hints }) => !hints);
  const times = unaided.map(({ seconds }) => seconds).filter(Number.isFinite);
  byId("streak").textContent = String(currentStreak(solved));
  byId("longest").textContent = String(longestStreak(solved));
  byId("solved").textContent = String(solved.size);
  byId("fastest").textContent = times.length ? timeInWords(Math.min(...times)) : "–";
}

function showStreakOn(card) {
  const streak = currentStreak(solvedDaysOf(card.dataset.style));
  card.querySelector(".streak").textContent = streak ? `${streak}-day streak` : "";
}

/** Correct one of today's cards, which may have been made for another zone, left open overnight, or kept offline. */
async function bringUpToDate(card) {
  if (card.dataset.day === today() && !isAway()) return;
  const [when, picture] = [byId("dailies").querySelector(".when"), card.querySelector("img")];
  card.dataset.day = today();
  when.textContent = dayInWords(today());
  const puzzle = (await keptWeek(card.dataset.style)).find(({ day }) => day === today());
  if (puzzle) {
    when.textContent = `${dayInWords(puzzle.day)}, ${puzzle.level}`;
    picture.src = `${root}/gogen/${puzzle.id}/thumbnail.svg`;
  } else if (isAway()) picture.src = document.querySelector("link[rel=icon]").href;
}

const calendar = document.querySelector("[data-today]");
if (calendar && isZoneNews && calendar.dataset.today !== today()) location.reload();

onKept(() => {
  if (calendar) showStreaks(calendar.dataset.style);
  for (const card of document.querySelectorAll(".dailies a")) {
    bringUpToDate(card);
    showStreakOn(card);
  }
  markLinks();
  if (!solvedDays.ids().length) return;
  askToPersist();
  byId("to-backup").hidden = false;
});

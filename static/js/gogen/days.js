// Marks each link to a day's puzzle with how far this browser has got in it.

import { isUnfinished, onKept, puzzles, solvedDays } from "../kept.js";
import { progressInWords } from "../wording.js";

onKept(() => {
  const begun = new Map(puzzles.ids().map(puzzles.get).filter((puzzle) => puzzle && isUnfinished(puzzle)).map(({ day, play }) => [day, play]));
  for (const link of document.querySelectorAll("a[data-day]")) {
    const play = solvedDays.get(link.dataset.day) ? { solved: true } : begun.get(link.dataset.day);
    link.dataset.progress = play ? (play.solved ? "solved" : "begun") : "";
    link.querySelector(".said").textContent = play ? ` ${progressInWords(play)}` : "";
  }
});

// What a solved puzzle shows and shares. It holds no letter.

import { byId } from "../common.js";
import { dayKey, solvedDays } from "../kept.js";
import { counted, dayInWords, styleInWords, timeInWords } from "../wording.js";
import { Streaks } from "./calendar.js";
import { BLANK } from "./game.js";

// The colours of the finished grid.
const [GIVEN, OWN, HINTED] = ["⬜", "🟨", "🟦"];
const { givens, day, style, title, level, link } = byId("game").dataset;

/**
 * `effort` is null for a board that came with a link.
 * @param {string[]} board
 * @param {import("./effort.js").Effort | null} effort
 */
export function showResult(board, effort) {
  const { seconds = null, hinted = "" } = effort ?? {};
  const isTimed = seconds !== null;
  if (day && isTimed) solvedDays.set(dayKey({ day, style }), { seconds, hints: hinted.length });

  const score = isTimed ? [timeInWords(seconds), hinted ? counted(hinted.length, "hint") : "no hints"] : [];
  const run = day && effort ? new Streaks(style).through(day) : 0;
  byId("score").textContent = [...score, ...(run ? [`${run}-day streak`] : [])].join(" · ");

  const squares = board.map((letter, cell) =>
    givens[cell] !== BLANK ? GIVEN : hinted.includes(letter) ? HINTED : OWN,
  );
  squares.forEach((square, cell) => byId(`cell-${cell}`).classList.toggle("hinted", square === HINTED));
  const rows = [0, 5, 10, 15, 20].map((first) => squares.slice(first, first + 5).join(""));
  const heading = [
    style ? `${styleInWords(style)} Gogen` : "Gogen",
    title,
    day && dayInWords(day, { year: "numeric" }),
    level,
  ]
    .filter(Boolean)
    .join(" · ");
  byId("result").textContent = [heading, score.join(" · "), ...rows, new URL(link, location.href).href]
    .filter(Boolean)
    .join("\n");
}

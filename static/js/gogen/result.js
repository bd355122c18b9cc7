// Shows a solved puzzle's score, and writes the text to share, which gives away no letter.

import { byId } from "../common.js";
import { dayKey, solvedDays } from "../kept.js";
import { counted, dayInWords, styleInWords, timeInWords } from "../wording.js";
import { solvedDaysOf, streakThrough } from "./calendar.js";
import { BLANK } from "./game.js";

const [GIVEN, OWN, HINTED] = ["⬜", "🟨", "🟦"];
const { givens, day, style, title, level, link } = byId("game").dataset;

const joinPresent = (parts, separator) => parts.filter(Boolean).join(separator);

/**
 * @param {string[]} board
 * @param {import("./effort.js").Effort | null} effort A board that came with a link has none.
 */
export function showResult(board, effort) {
  const { seconds = null, hinted = "", isFilled = false } = effort ?? {};
  const isTimed = seconds !== null;
  if (day && isTimed) solvedDays.set(dayKey({ day, style }), { seconds, hints: hinted.length });

  const hints = hinted ? counted(hinted.length, "hint") : "no hints";
  const score = joinPresent([isTimed && `${timeInWords(seconds)} · ${hints}`, isFilled && "marks filled in"], " · ");
  const streak = day && effort ? streakThrough(solvedDaysOf(style), day) : 0;
  byId("score").textContent = joinPresent([score, streak && `${streak}-day streak`], " · ");
  byId("to-backup").hidden = !streak;

  const squares = board.map((letter, cell) => {
    if (givens[cell] !== BLANK) return GIVEN;
    return hinted.includes(letter) ? HINTED : OWN;
  });
  squares.forEach((square, cell) => byId(`cell-${cell}`).classList.toggle("hinted", square === HINTED));
  const rows = [0, 5, 10, 15, 20].map((first) => squares.slice(first, first + 5).join(""));
  const kind = style ? `${styleInWords(style)} Gogen` : "Gogen";
  const heading = joinPresent([kind, title, day && dayInWords(day, { year: "numeric" }), level], " · ");
  byId("result").textContent = joinPresent([heading, score, ...rows, new URL(link, location.href).href], "\n");
}

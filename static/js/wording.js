// Words that more than one page says.

/** @import { Caption, ListedPuzzle, Play, Puzzle } from "./kept.js" */

const { root } = document.documentElement.dataset;

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/**
 * @param {string} said
 * @param {boolean | undefined} isBeforeEdit
 */
export const withEditNote = (said, isBeforeEdit) => [said, isBeforeEdit && "before an edit"].filter(Boolean).join(", ");

/** @param {Play} play */
export function progressInWords({ solved, begun, placed, toPlace, edited }) {
  if (solved) return withEditNote("✓ Solved", edited);
  if (begun && placed === 0) return withEditNote("Under way", edited);
  return withEditNote(`${Number(placed) || 0} of ${Number(toPlace) || 0} placed`, edited);
}

/**
 * @param {Date} date
 * @param {Intl.DateTimeFormatOptions} [options]
 */
export function dateInWords(date, options = {}) {
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return date.toLocaleDateString("en-GB", { day: "numeric", month: "short", year, ...options });
}

/**
 * Of a day such as 2026-12-25.
 * @param {string} day
 * @param {Intl.DateTimeFormatOptions} [options]
 */
export const dayInWords = (day, options) => dateInWords(new Date(`${day}T12:00`), { month: "long", ...options });

/**
 * Such as 4:07, or 1:04:07.
 * @param {number} seconds
 */
export function timeInWords(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padded = (count) => String(count).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(Math.floor(seconds % 60))}`;
}

/**
 * @param {string} style
 * @returns {string | undefined}
 */
export const styleInWords = (style) => ({ uber: "Uber", ultra: "Ultra" })[style];

/**
 * Of a recent puzzle's record.
 * @param {Puzzle} puzzle
 */
export const titleOf = ({ name, title, day, style }) =>
  title ?? (day ? `Daily ${styleInWords(style) ?? "puzzle"}, ${dayInWords(day)}` : name);

/**
 * The part of a link that says what a puzzle is called.
 * @param {Caption} caption
 */
export function captionQuery({ day, style, title }) {
  const query = new URLSearchParams(Object.entries({ day, style, title }).filter(([, value]) => value));
  return query.size ? `?${query}` : "";
}

/** @param {ListedPuzzle} puzzle */
export function linkOf(puzzle) {
  if (puzzle.play) return `${root}/${puzzle.id}/play${captionQuery(puzzle)}`;
  return `${root}/${puzzle.id}${puzzle.query ? `?${puzzle.query}` : captionQuery(puzzle)}`;
}

// The words and links with which several pages describe a puzzle.

/** @import { ListedPuzzle, Play, Puzzle } from "./kept.js" */

const { root } = document.documentElement.dataset;

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(items: string[]) => string} */
export const listed = (items) => new Intl.ListFormat("en-GB").format(items);

/** @type {(said: string, isBeforeEdit?: boolean) => string} */
export const withEditNote = (said, isBeforeEdit) => [said, isBeforeEdit && "before an edit"].filter(Boolean).join(", ");

/** @param {Play} play */
export function progressInWords({ solved, begun, placed, toPlace, edited }) {
  if (solved) return withEditNote("✓ Solved", edited);
  if (begun && placed === 0) return withEditNote("Under way", edited);
  return withEditNote(`${Number(placed) || 0} of ${Number(toPlace) || 0} placed`, edited);
}

/** @type {(date: Date, options?: Intl.DateTimeFormatOptions) => string} */
export function dateInWords(date, options = {}) {
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return date.toLocaleDateString("en-GB", { day: "numeric", month: "short", year, ...options });
}

/** Turn a day such as 2026-12-25 into 25 December. */
export const dayInWords = (day, options) => dateInWords(new Date(`${day}T12:00`), { month: "long", ...options });

/** Return a time such as 4:07 or 1:04:07. */
export function timeInWords(seconds) {
  const hours = Math.floor(seconds / 3600);
  const minutes = Math.floor(seconds / 60) % 60;
  const padded = (count) => String(Math.floor(count)).padStart(2, "0");
  return hours ? `${hours}:${padded(minutes)}:${padded(seconds % 60)}` : `${minutes}:${padded(seconds % 60)}`;
}

export const styleInWords = (style) => ({ uber: "Uber", ultra: "Ultra" })[style];

/** @param {Puzzle} puzzle */
export const titleOf = ({ name, title, day, style }) =>
  title ?? (day ? `Daily ${styleInWords(style) ?? "puzzle"}, ${dayInWords(day)}` : name);

/** @type {(puzzle: Puzzle) => string} Return the query that carries a puzzle's day, style and title. */
export function captionQuery({ day, style, title }) {
  const query = new URLSearchParams(Object.entries({ day, style, title }).filter(([, value]) => value));
  return query.size ? `?${query}` : "";
}

/** @param {ListedPuzzle} puzzle */
export function linkOf(puzzle) {
  if (puzzle.play) return `${root}/${puzzle.id}/play${captionQuery(puzzle)}`;
  return `${root}/${puzzle.id}${puzzle.query ? `?${puzzle.query}` : captionQuery(puzzle)}`;
}

/** @param {ListedPuzzle} puzzle One that the user set. */
export function setterLinkOf({ id, setter, style, title }) {
  const query = new URLSearchParams(setter ?? captionQuery({ style }));
  if (title) query.set("title", title);
  return `${root}/${id}/set${query.size ? `?${query}` : ""}`;
}

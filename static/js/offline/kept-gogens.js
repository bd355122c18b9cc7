// The Gogens that can be opened with no signal.

import { keptWeek, today } from "../gogen/calendar.js";
import { recentPuzzles } from "../kept.js";

/** @import { ListedPuzzle } from "../kept.js" */

const { root } = document.documentElement.dataset;

export async function keptGogens() {
  const weeks = await Promise.all([undefined, "uber", "ultra"].map(keptWeek));
  const days = weeks.flatMap((week) => week.filter(({ day }) => day <= today()).reverse());
  /** @type {Map<string, ListedPuzzle>} */
  const all = new Map(
    days.map(({ id, day, style, level }) => [`gogen/${id}`, { id: `gogen/${id}`, day, style, said: level, play: {} }]),
  );
  for (const puzzle of recentPuzzles()) all.set(puzzle.id, { ...all.get(puzzle.id), ...puzzle });
  const isKept = async (puzzle) => globalThis.caches?.match(`${root}/${puzzle.id}/help.json`).catch(() => null);
  const kept = await Promise.all([...all.values()].map(isKept));
  return [...all.values()].filter((puzzle, at) => kept[at]);
}

/**
 * @param {ListedPuzzle[]} puzzles
 * @param {string} day
 * @param {string | null} [style]
 */
export const puzzleOfDay = (puzzles, day, style) =>
  puzzles.find((puzzle) => puzzle.day === day && (puzzle.style ?? "classic") === (style || "classic"));

// The player's own date, and their streaks of solved days. A day is a text such as 2026-12-25.

import { dayKey, solvedDays } from "../kept.js";
import { captionQuery } from "../wording.js";

const { root } = document.documentElement.dataset;
const MINUTE = 60_000;
const PATIENCE_MILLISECONDS = 3000;
const YEAR_SECONDS = 365 * 24 * 3600;

/** Return the date where clocks are this many minutes ahead of UTC. */
export const dayAt = (minutes) => new Date(Date.now() + minutes * MINUTE).toISOString().slice(0, 10);
const ownZone = () => -new Date().getTimezoneOffset();
export const today = () => dayAt(ownZone());

const addDays = (day, count) => new Date(Date.parse(day) + count * 24 * 60 * MINUTE).toISOString().slice(0, 10);

/** Put the time zone in a cookie, so that the server knows the player's date. Return whether the cookie changed. */
function tellZone() {
  try {
    const before = document.cookie;
    const wasTold = before.split("; ").includes(`zone=${ownZone()}`);
    document.cookie = `zone=${ownZone()}; path=${root}/; max-age=${YEAR_SECONDS}; samesite=lax`;
    return !wasTold && document.cookie !== before;
  } catch {
    return false;
  }
}

/** Whether the server made this page without knowing the player's zone, but will know it from here on. */
export const isZoneNews = tellZone();

/**
 * Fetch the week's puzzles of a style, from the server or from the service worker.
 * @type {(style?: string) => Promise<{ id: string, day: string, level: string, style?: string }[]>}
 */
export async function keptWeek(style) {
  try {
    const signal = AbortSignal.timeout(PATIENCE_MILLISECONDS);
    const { days } = await (await fetch(`${root}/gogen/week.json${captionQuery({ style })}`, { signal })).json();
    return days.map((puzzle) => ({ ...puzzle, style }));
  } catch {
    return [];
  }
}

/** @returns {Map<string, import("../kept.js").SolvedDay>} The solved days of one style, by date. */
export function solvedDaysOf(style) {
  const solved = new Map();
  for (const [key, record] of solvedDays.all()) {
    const day = key.slice(-10);
    if (key === dayKey({ day, style }) && Date.parse(day)) solved.set(day, record);
  }
  return solved;
}

/** Return the length of the whole streak that a day is in. A day that is solved late may join two streaks. */
export function streakThrough(solved, day) {
  if (!solved.has(day)) return 0;
  let length = 1;
  for (const direction of [1, -1]) {
    for (let next = addDays(day, direction); solved.has(next); next = addDays(next, direction)) length += 1;
  }
  return length;
}

// Today does not break a streak until it is over.
export const currentStreak = (solved) => streakThrough(solved, today()) || streakThrough(solved, addDays(today(), -1));

export function longestStreak(solved) {
  const lastDays = [...solved.keys()].filter((day) => !solved.has(addDays(day, 1)));
  return Math.max(0, ...lastDays.map((day) => streakThrough(solved, day)));
}

// The player's own date, and their runs of solved days. A day is a text such as 2026-12-25.

import { dayKey, solvedDays } from "../kept.js";
import { captionQuery } from "../wording.js";

/** @import { SolvedDay } from "../solved-days.js" */

const { root } = document.documentElement.dataset;
const MINUTE = 60_000;
const PATIENCE_MILLISECONDS = 3000;
const YEAR_SECONDS = 365 * 24 * 3600;

/**
 * The date where clocks are this many minutes ahead of UTC.
 * @param {number} minutes
 */
export const dayAt = (minutes) => new Date(Date.now() + minutes * MINUTE).toISOString().slice(0, 10);
const ownZone = () => -new Date().getTimezoneOffset();
export const today = () => dayAt(ownZone());

const shifted = (day, by) => new Date(Date.parse(day) + by * 24 * 60 * MINUTE).toISOString().slice(0, 10);

/** Tell the server the zone, so that its today is the player's. Returns whether that was news. */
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

/** The server made this page without knowing the player's zone, and knows it now. */
export const isZoneNews = tellZone();

/**
 * The week's puzzles of a style, from the server or from what is kept. Each has a day, a level and an id.
 * @param {string} [style]
 * @returns {Promise<{ id: string, day: string, level: string, style?: string }[]>}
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

/**
 * The solved days of one style, each with its record.
 * @extends {Map<string, SolvedDay>}
 */
export class Streaks extends Map {
  /** @param {string} [style] */
  constructor(style) {
    super();
    for (const [key, record] of solvedDays.all()) {
      const day = key.slice(-10);
      if (key === dayKey({ day, style }) && Date.parse(day)) this.set(day, record);
    }
  }

  /**
   * The whole run that this day is in. A day that is solved late may join two.
   * @param {string} day
   */
  through(day) {
    const reach = (step) => {
      let length = 0;
      while (this.has(shifted(day, step * length))) length += 1;
      return length;
    };
    return this.has(day) ? reach(1) + reach(-1) - 1 : 0;
  }

  /** Today does not break a streak until it is over. */
  get current() {
    return this.through(today()) || this.through(shifted(today(), -1));
  }

  get longest() {
    return Math.max(0, ...[...this.keys()].filter((day) => !this.has(shifted(day, 1))).map((day) => this.through(day)));
  }
}

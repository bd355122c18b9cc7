// The days whose puzzle was solved, kept for good. A day is named by its dayKey, such as uber/2026-12-02.
//
// A day that has just been solved gets a key of its own, so two tabs cannot wipe each other's. The next page to load
// packs it into its month, where it takes about 7 characters rather than 75:
//
//     days.uber/2026-12-02   {"at": …, "seconds": 250, "hints": 2}
//     months.uber/2026-12    {"at": …, "days": "97,250+2,,?"}
//
// There the 1st took 97 s, the 2nd 250 s and two hints, the 3rd is not solved, and the 4th was not timed.

import { keysAfter, readRecord, write, writeMakingRoom } from "./storage.js";

/** @import { Change } from "./storage.js" */
/** @typedef {{ seconds?: number, hints?: number }} SolvedDay */
/** @typedef {Map<string, SolvedDay>} Days */

const DAY = /^(\w+\/)?\d{4}-\d\d-(0[1-9]|[12]\d|3[01])$/;
const PACKED_DAY = /^(?:\?|(\d+)(?:\+(\d+))?)$/;

const monthOf = (day) => day.slice(0, -3);
const isTimed = (record) => Number.isFinite(record?.seconds) && record.seconds >= 0;

/**
 * Of two records of one day, the first stands, unless only the second has a time.
 * @param {SolvedDay | null | undefined} first
 * @param {SolvedDay | null | undefined} second
 */
const merged = (first, second) => (!isTimed(first) && isTimed(second) ? second : (first ?? second ?? null));

/** @param {SolvedDay} record */
function packDay(record) {
  if (!isTimed(record)) return "?";
  return `${Math.floor(record.seconds)}${record.hints >= 1 ? `+${Math.floor(record.hints)}` : ""}`;
}

/**
 * @param {string} month
 * @returns {Days}
 */
function readMonth(month) {
  const packed = readRecord(`months.${month}`)?.days;
  const days = new Map();
  for (const [index, text] of (typeof packed === "string" ? packed.split(",") : []).entries()) {
    const [found, seconds, hints = 0] = PACKED_DAY.exec(text) ?? [];
    const day = `${month}-${String(index + 1).padStart(2, "0")}`;
    if (found && DAY.test(day)) days.set(day, seconds ? { seconds: Number(seconds), hints: Number(hints) } : {});
  }
  return days;
}

/**
 * @param {string} month
 * @param {Days} days
 * @param {() => Change[]} savings
 */
function writeMonth(month, days, savings) {
  if (!days.size) return write(`months.${month}`, null);
  const packed = [];
  for (const [day, record] of days) packed[Number(day.slice(-2)) - 1] = packDay(record);
  return writeMakingRoom(`months.${month}`, JSON.stringify({ at: Date.now(), days: packed.join() }), savings);
}

/** @returns {Days} */
function unpackedDays() {
  const days = keysAfter("days.").filter((day) => DAY.test(day));
  return new Map(
    days.map((day) => /** @type {const} */ ([day, readRecord(`days.${day}`)])).filter(([, record]) => record),
  );
}

export class SolvedDays {
  #savings;

  /** @param {() => Change[]} savings What may be given up to make room for a day. */
  constructor(savings) {
    this.#savings = savings;
  }

  /** @returns {Days} */
  all() {
    const days = new Map(keysAfter("months.").flatMap((month) => [...readMonth(month)]));
    for (const [day, record] of unpackedDays()) days.set(day, merged(days.get(day), record));
    return days;
  }

  ids() {
    return [...this.all().keys()];
  }

  /** @param {string | undefined} day */
  get(day) {
    return DAY.test(day) ? merged(readMonth(monthOf(day)).get(day), readRecord(`days.${day}`)) : null;
  }

  /**
   * A time that is already kept for the day stands.
   * @param {string} day
   * @param {SolvedDay} record
   */
  set(day, record) {
    const kept = this.get(day);
    if (merged(kept, record) === kept) return true;
    return writeMakingRoom(`days.${day}`, JSON.stringify({ at: Date.now(), ...record }), this.#savings);
  }

  /** @param {string | undefined} day */
  remove(day) {
    if (!DAY.test(day)) return;
    write(`days.${day}`, null);
    const days = readMonth(monthOf(day));
    if (days.delete(day)) writeMonth(monthOf(day), days, () => []);
  }

  /**
   * Add any number of days to their months. Doing it twice changes no day. Returns whether all were saved.
   * @param {Days} added
   */
  merge(added) {
    /** @type {Map<string, string[]>} */
    const months = new Map();
    for (const day of added.keys())
      if (DAY.test(day)) months.set(monthOf(day), [...(months.get(monthOf(day)) ?? []), day]);
    const saved = [...months].map(([month, days]) => {
      const kept = readMonth(month);
      for (const day of days) kept.set(day, merged(this.get(day), added.get(day)));
      /** @type {Change[]} */
      const removals = days.map((day) => [`days.${day}`, null]);
      // A day's own key goes only once its month has it, unless the month needs that very room.
      if (!writeMonth(month, kept, () => [...removals, ...this.#savings()])) return false;
      for (const removal of removals) write(...removal);
      return true;
    });
    return saved.every(Boolean);
  }

  pack() {
    this.merge(unpackedDays());
  }
}

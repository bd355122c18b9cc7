// The time and the hints that a puzzle took. They count until it is first solved, and then stand.
// Each window runs its own clock, and the one that is furthest on is kept, so two that are open count the time once.

import { byId, on } from "../common.js";
import { choices, puzzles } from "../kept.js";
import { timeInWords } from "../wording.js";

/** @import { EffortRecord, Puzzle } from "../kept.js" */

// A longer gap between ticks means that the device slept.
const LONGEST_TICK_MILLISECONDS = 120_000;

export class Effort {
  #key;
  #lastTick = null;
  /**
   * Null for a puzzle that was begun before there was a clock.
   * @type {number | null}
   */
  #milliseconds = 0;
  /** A letter for each hint. */
  hinted = "";
  #isDone = false;
  #isCounting = false;
  /** The stored position as this window last saw it, which tells its own moves from another window's. */
  #position;

  /**
   * `before` is the puzzle's record as the page found it, or that of the puzzle before an edit.
   * @param {string} key
   * @param {Puzzle | null} before
   */
  constructor(key, before) {
    this.#key = key;
    if (before?.effort) this.#merge(before.effort);
    else if (before?.play?.begun) this.#merge({ seconds: null, hinted: "", done: before.play.solved === true });
    this.#write();
    setInterval(() => this.#tick(), 500);
    document.addEventListener("visibilitychange", () => this.save());
    for (const type of ["blur", "pagehide"]) addEventListener(type, () => this.save());
    addEventListener("storage", () => this.#hearOtherWindow());
    byId("clock").ariaPressed = String(!choices.get("clock")?.hidden);
    on("click", "#clock", (event, clock) => {
      choices.set("clock", { hidden: clock.ariaPressed === "true" });
      clock.ariaPressed = String(clock.ariaPressed !== "true");
    });
  }

  get seconds() {
    return this.#milliseconds === null ? null : Math.floor(this.#milliseconds / 1000);
  }

  /**
   * Follow the game. A board that came with a link is not the player's, so it neither counts nor finishes.
   * @param {{ isVisiting: boolean, isSolved: boolean }} game
   */
  follow({ isVisiting, isSolved }) {
    const done = isSolved && !isVisiting;
    if (this.#hasMoved() || done) this.save({ done });
    this.#isCounting = !isVisiting;
    this.#tick();
  }

  save({ letters = "", done = false } = {}) {
    this.#catchUp();
    if (!this.#isDone) {
      this.#addHints(letters);
      this.#isDone = done;
    }
    this.#write();
  }

  // A window that has just opened needs this one's time. One that has just moved may move again at once, and a write
  // from here could undo that move.
  #hearOtherWindow() {
    const stored = this.#catchUp();
    if (!this.#hasMoved() && this.seconds > stored?.seconds + 1) this.#write();
  }

  /** Whether the stored position has changed since this was last asked. */
  #hasMoved() {
    const before = this.#position;
    this.#position = puzzles.get(this.#key)?.play?.position;
    return this.#position !== before;
  }

  /** Returns the stored record. */
  #catchUp() {
    this.#tick();
    const stored = puzzles.get(this.#key)?.effort;
    if (stored) this.#merge(stored);
    return stored;
  }

  /** @param {EffortRecord} record */
  #merge({ seconds, hinted, done }) {
    // The first finish stands, whatever this window has counted.
    if (done === true) [this.#milliseconds, this.hinted, this.#isDone] = [0, "", true];
    else if (this.#isDone) return;
    const isTimed = Number.isFinite(seconds) && this.#milliseconds !== null;
    this.#milliseconds = isTimed ? Math.max(this.#milliseconds, Math.round(seconds * 1000)) : null;
    if (typeof hinted === "string") this.#addHints(hinted);
  }

  /** @param {string} letters */
  #addHints(letters) {
    this.hinted = [...new Set(this.hinted + letters)].join("");
  }

  // A puzzle that another tab has forgotten is not brought back by its clock.
  #write() {
    const record = puzzles.get(this.#key);
    const seconds = this.#milliseconds === null ? null : Math.floor(this.#milliseconds / 100) / 10;
    const effort = { seconds, hinted: this.hinted, done: this.#isDone };
    if (record && JSON.stringify(record.effort) !== JSON.stringify(effort))
      puzzles.set(this.#key, { ...record, effort });
  }

  #tick() {
    const now = Math.round(performance.now());
    const passed = now - (this.#lastTick ?? now);
    const isRunning = this.#milliseconds !== null && !this.#isDone;
    if (isRunning && passed < LONGEST_TICK_MILLISECONDS) this.#milliseconds += passed;
    this.#lastTick = this.#isCounting && !document.hidden ? now : null;
    byId("clock").hidden = this.seconds === null;
    const [face, time] = [byId("clock").lastElementChild, timeInWords(this.seconds ?? 0)];
    if (face.textContent !== time) face.textContent = time;
  }
}

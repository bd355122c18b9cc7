// The time and the hints that a puzzle took. They count until it is first solved, and then stand.

import { byId, on } from "../common.js";
import { choices, puzzles } from "../kept.js";
import { timeInWords } from "../wording.js";

/** @import { EffortRecord, Puzzle } from "../kept.js" */

// A longer gap between ticks means that the device slept.
const LONGEST_TICK_SECONDS = 120;

export class Effort {
  #key;
  #lastTick = null;
  #unsavedSeconds = 0;
  /**
   * `seconds` is null for a puzzle that was begun before there was a clock. `hinted` has a letter for each hint.
   * @type {EffortRecord}
   */
  #record = { seconds: 0, hinted: "", done: false };
  #isCounting = false;
  #isRefused = false;

  /**
   * `before` is the puzzle's record as the page found it, or that of the puzzle before an edit.
   * @param {string} key
   * @param {Puzzle | null} before
   */
  constructor(key, before) {
    this.#key = key;
    if (before?.effort) this.#adopt(before.effort);
    else if (before?.play?.begun) this.#record = { seconds: null, hinted: "", done: before.play.solved === true };
    this.#write();
    setInterval(() => this.#tick(), 500);
    document.addEventListener("visibilitychange", () => this.save());
    addEventListener("pagehide", () => this.save());
    byId("clock").ariaPressed = String(!choices.get("clock")?.hidden);
    on("click", "#clock", (event, clock) => {
      choices.set("clock", { hidden: clock.ariaPressed === "true" });
      clock.ariaPressed = String(clock.ariaPressed !== "true");
    });
  }

  get seconds() {
    return this.#record.seconds === null ? null : Math.floor(this.#record.seconds + this.#unsavedSeconds);
  }

  get hinted() {
    return this.#record.hinted;
  }

  /**
   * Follow the game. A board that came with a link is not the player's, so it neither counts nor finishes.
   * @param {{ isVisiting: boolean, isSolved: boolean }} game
   */
  follow({ isVisiting, isSolved }) {
    this.save({ done: isSolved && !isVisiting });
    this.#isCounting = !isVisiting;
    this.#tick();
  }

  /** Add this tab's share to what is kept, which another tab may have added to. */
  save({ letters = "", done = false } = {}) {
    this.#tick();
    const stored = puzzles.get(this.#key)?.effort;
    if (stored && !this.#isRefused) this.#adopt(stored);
    const { seconds, hinted } = this.#record;
    if (!this.#record.done) {
      const total = seconds === null ? null : Math.round((seconds + this.#unsavedSeconds) * 10) / 10;
      this.#record = { seconds: total, hinted: [...new Set(hinted + letters)].join(""), done };
    }
    this.#unsavedSeconds = 0;
    this.#write();
  }

  /** @param {EffortRecord} record */
  #adopt({ seconds, hinted, done }) {
    this.#record = {
      seconds: Number.isFinite(seconds) ? seconds : null,
      hinted: typeof hinted === "string" ? hinted : "",
      done: done === true,
    };
  }

  // A puzzle that another tab has forgotten is not brought back by its clock.
  #write() {
    const record = puzzles.get(this.#key);
    const isSame = JSON.stringify(record?.effort) === JSON.stringify(this.#record);
    this.#isRefused = !record || !(isSame || puzzles.set(this.#key, { ...record, effort: this.#record }));
  }

  #tick() {
    const now = performance.now() / 1000;
    const passed = now - (this.#lastTick ?? now);
    if (passed < LONGEST_TICK_SECONDS) this.#unsavedSeconds += passed;
    this.#lastTick = this.#isCounting && !this.#record.done && !document.hidden ? now : null;
    byId("clock").hidden = this.seconds === null;
    const [face, time] = [byId("clock").lastElementChild, timeInWords(this.seconds ?? 0)];
    if (face.textContent !== time) face.textContent = time;
  }
}

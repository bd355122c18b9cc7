// Counts the time and the hints that a puzzle takes, until it is first solved.
// Each window runs its own clock and the furthest one is stored, so two open windows count the time once.

import { byId, on } from "../common.js";
import { choices, puzzles } from "../kept.js";
import { timeInWords } from "../wording.js";

// A longer gap between ticks means that the device slept.
const LONGEST_TICK_MILLISECONDS = 120_000;

export class Effort {
  #key;
  #lastTick = null;
  /** This is null for a puzzle that was begun before the site had a clock. */
  #milliseconds = 0;
  /** The letters that hints have given away. */
  hinted = "";
  /** Whether the marks have been filled in for the player. */
  isFilled = false;
  #isDone = false;
  #isCounting = false;
  /** The stored position as this window last saw it, which tells its own moves from another window's. */
  #position;

  /** `before` is the puzzle's record as the page found it, or the record of the puzzle that it was edited from. */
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

  /** Update from the game's state. A board that came with a link is not the player's, so the clock ignores it. */
  follow({ isVisiting, isSolved }) {
    const done = isSolved && !isVisiting;
    if (this.#hasMoved() || done) this.save({ done });
    this.#isCounting = !isVisiting;
    this.#tick();
  }

  save({ letters = "", filled = false, done = false } = {}) {
    this.#catchUp();
    if (!this.#isDone) {
      this.#addHints(letters);
      this.isFilled ||= filled;
      this.#isDone = done;
    }
    this.#write();
  }

  // Write this window's time for a window that has just opened. Do not write after the other window has moved: it may
  // move again at once, and a write from here could undo that move.
  #hearOtherWindow() {
    const stored = this.#catchUp();
    if (!this.#hasMoved() && this.seconds > stored?.seconds + 1) this.#write();
  }

  /** Return whether the stored position has changed since the last call. */
  #hasMoved() {
    const before = this.#position;
    this.#position = puzzles.get(this.#key)?.play?.position;
    return this.#position !== before;
  }

  /** Merge in the stored effort, and return it. */
  #catchUp() {
    this.#tick();
    const stored = puzzles.get(this.#key)?.effort;
    if (stored) this.#merge(stored);
    return stored;
  }

  #merge({ seconds, hinted, done, filled = false }) {
    // The first finish stands, whatever this window has counted.
    if (done === true) {
      this.#milliseconds = 0;
      this.hinted = "";
      this.isFilled = false;
      this.#isDone = true;
    } else if (this.#isDone) return;
    const isTimed = Number.isFinite(seconds) && this.#milliseconds !== null;
    this.#milliseconds = isTimed ? Math.max(this.#milliseconds, Math.round(seconds * 1000)) : null;
    if (typeof hinted === "string") this.#addHints(hinted);
    this.isFilled ||= filled === true;
  }

  #addHints(letters) {
    this.hinted = [...new Set(this.hinted + letters)].join("");
  }

  #write() {
    const record = puzzles.get(this.#key);
    if (!record) return; // The clock must not bring back a puzzle that another tab has forgotten.
    const seconds = this.#milliseconds === null ? null : Math.floor(this.#milliseconds / 100) / 10;
    const effort = { seconds, hinted: this.hinted, done: this.#isDone, filled: this.isFilled || undefined };
    if (JSON.stringify(record.effort) !== JSON.stringify(effort)) puzzles.set(this.#key, { ...record, effort });
  }

  #tick() {
    const now = Math.round(performance.now());
    const passed = now - (this.#lastTick ?? now);
    const isRunning = this.#milliseconds !== null && !this.#isDone;
    if (isRunning && passed < LONGEST_TICK_MILLISECONDS) this.#milliseconds += passed;
    this.#lastTick = this.#isCounting && !document.hidden ? now : null;
    byId("clock").hidden = this.seconds === null;
    const face = byId("clock").lastElementChild;
    const time = timeInWords(this.seconds ?? 0);
    if (face.textContent !== time) face.textContent = time;
  }
}

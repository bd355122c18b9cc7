// The page's half of the search: run the grids that the server asks for, and send back what was printed.

import { UNREACHABLE } from "../common.js";

/** @import { JavaScript, Python } from "./languages.js" */

const BATCH_SECONDS = 0.4; // the later grids of a batch are guesses, and not worth more
const TINY_SECONDS = 3; // nothing is built here, so a tiny grid needs no more
const TINY_CHARACTERS = 100;
const DEEP_CHARACTERS = 500; // on a smaller grid, a stack that overflows is a loop
const [HEAD, TAIL] = [1000, 3000];
const MOST_EMPTY_ROUNDS = 40;
const PATIENCE_MILLISECONDS = 60_000;

/**
 * A program that cannot run here. Its `reply` says why.
 * @param {RunReply} reply
 */
const cannot = (reply) => Object.assign(new Error(reply.cannot), { reply });

/** A drawing goes first, and then the middle. */
function shortened(text) {
  const worded =
    text.length > HEAD + TAIL
      ? text
          .split("\n")
          .filter((line) => /\d|[a-z]{3}/i.test(line))
          .join("\n")
      : text;
  return worded.length > HEAD + TAIL ? `${worded.slice(0, HEAD)}\n${worded.slice(-TAIL)}` : worded;
}

export class Search {
  /**
   * By key: how each run ended, with its traceback, which stays in the browser.
   * @type {Map<string, RunReply>}
   */
  replies = new Map();
  /** @type {string[]} */
  notes = [];
  #records = {};
  #options = { arguments: ["input.txt"], withoutAsserts: false };
  #hasWorked = false;

  /**
   * @param {object} given
   * @param {Python | JavaScript} given.language
   * @param {ProgramFiles} given.files
   * @param {string} given.url
   * @param {string} given.suspect
   * @param {number} given.mostBytes
   * @param {AbortSignal} given.signal
   * @param {(text: string) => void} given.onStage
   */
  constructor({ language, files, url, suspect, mostBytes, signal, onStage }) {
    this.language = language;
    this.files = files;
    this.url = url;
    this.suspect = suspect;
    this.mostBytes = mostBytes;
    this.signal = signal;
    this.onStage = onStage;
  }

  /**
   * Resolves to the finding's markup, and the key of the run that it is about.
   * @returns {Promise<{ finding: string, key: string }>}
   */
  async find() {
    for (let emptyRounds = 0; emptyRounds < MOST_EMPTY_ROUNDS;) {
      const { wanted, stage, ...found } = await this.#post();
      if (!wanted) return found;
      if (!wanted.length) emptyRounds += 1;
      const began = performance.now();
      for (const [at, each] of wanted.entries()) {
        this.onStage(`${stage}… run ${this.replies.size + 1}`);
        const record = await this.#record(each);
        // A guess may have had less time than the search will allow it.
        if (at === 0 || record.status !== null) this.#records[each.key] = record;
        if (record.status === null || performance.now() - began > 1000 * BATCH_SECONDS) break;
      }
    }
    throw new Error("The server could not finish the search in the time that it allows.");
  }

  async #post() {
    const body = new FormData();
    body.set("runs", JSON.stringify(this.#records));
    body.set("suspect", this.suspect);
    if (new Blob([...body.values()]).size > 0.95 * this.mostBytes) throw cannot({ cannot: "send" });
    const signal = AbortSignal.any([this.signal, AbortSignal.timeout(PATIENCE_MILLISECONDS)]);
    const reply = await fetch(this.url, { method: "POST", body, signal, headers: { "X-In-Place": "1" } })
      .then((response) => response.json())
      .catch(() => ({ error: UNREACHABLE }));
    this.signal.throwIfAborted();
    if (reply.error) throw new Error(reply.error);
    return reply;
  }

  async #record({ key, text, seconds }) {
    const size = text?.length ?? 0;
    const run = await this.#run({ text, seconds: size < TINY_CHARACTERS ? Math.min(seconds, TINY_SECONDS) : seconds });
    const reply = run.reply ?? { status: null };
    if (reply.cannot) throw cannot(reply);
    this.replies.set(key, reply);
    const [out, err] = [run.out, run.err + (reply.error ?? reply.failure ?? "")].map(shortened);
    return {
      out,
      err,
      status: reply.status === null ? null : Number(reply.status ?? 1) | 0,
      seconds: run.seconds,
      is_cut: out.length > HEAD + TAIL,
      is_too_deep: Boolean(reply.isTooDeep) && size > DEEP_CHARACTERS,
    };
  }

  /** Until it has worked once, try it without its asserts, and without the argument. */
  async #run(job) {
    const attempt = (options) =>
      this.language.run({ ...job, ...options, files: this.files, main: this.language.main }, this.signal);
    let run = await attempt(this.#options);
    const hasFailed = () => !this.#hasWorked && job.text && run.reply?.status && !run.reply.cannot;
    if (hasFailed() && /^Traceback[^]*AssertionError/.test(run.reply.error) && !this.#options.withoutAsserts) {
      this.#options.withoutAsserts = true;
      this.notes.push("One of its asserts fails on the test grids, so they were switched off.");
      run = await attempt(this.#options);
    }
    if (hasFailed() && this.#options.arguments.length) {
      const without = await attempt({ ...this.#options, arguments: [] });
      if (without.reply?.status === 0) [run, this.#options.arguments] = [without, []];
    }
    this.#hasWorked ||= run.reply?.status === 0;
    return run;
  }
}

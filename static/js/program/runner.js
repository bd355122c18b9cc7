// Runs one program on the grids of a search, and learns on the way what it needs: its argument and its examples.

import { EXAMPLE_ANSWERS, findExamples, nameOf } from "./examples.js";
import { isGrid } from "./files.js";

/** @import { JavaScript, Python } from "./languages.js" */
/** @import { Run } from "./sandbox.js" */
/** @typedef {Pick<RunJob, "text" | "seconds" | "withoutAsserts">} Request */

const LEAST_TRIAL_SECONDS = 1.5;
const TIMES_USUAL = 4;
const TINY_GRID = "..\n..\n";

/** The grid, with the line ends of the other. */
function endingLike(other, grid) {
  const text = grid.trimEnd() + /\n*$/.exec(other.replaceAll("\r", ""))[0];
  return other.includes("\r\n") ? text.replaceAll("\n", "\r\n") : text;
}

export class Runner {
  #arguments = ["input.txt"];
  #hasWorked = false;
  /** What findExamples said, for each way of running the program. */
  #findings = new Map();
  /** @type {{ examples: string[], input?: string }} */
  #latest = { examples: [] };
  #lastText = "\n";
  #harmless = new Set();

  /**
   * @param {object} given
   * @param {Python | JavaScript} given.language
   * @param {ProgramFiles} given.files
   * @param {string} given.example
   * @param {AbortSignal} given.signal
   */
  constructor({ language, files, example, signal }) {
    this.language = language;
    this.files = files;
    this.example = example;
    this.signal = signal;
  }

  /** Sentences on what the program was given. */
  get notes() {
    const { examples, input } = this.#latest;
    const kept = examples.map((path) =>
      this.#isAdded(path)
        ? `${nameOf(path)} was kept as it is.`
        : `${nameOf(path)} was taken for the example, and held the one from the puzzle.`,
    );
    return input && this.#isAdded(input) ? [...kept, `The test grids took the place of ${nameOf(input)}.`] : kept;
  }

  /**
   * Until it has worked once, it is also tried without the argument.
   * @param {Request} request
   */
  async run(request) {
    let run = await this.#runWith(request, this.#arguments);
    if (!this.#hasWorked && request.text && run.reply?.status && !run.reply.cannot && this.#arguments.length) {
      const latest = this.#latest;
      const without = await this.#runWith(request, []);
      const gotFurther = without.reply?.status === 0 || (without.read.length && !run.read.length);
      if (gotFurther) [run, this.#arguments] = [without, []];
      else this.#latest = latest;
    }
    this.#hasWorked ||= run.reply?.status === 0;
    return run;
  }

  /**
   * Whether the program is seen to manage without all that it lacked in this run, as one does that falls back when a
   * package is missing. It must lack the same on the example, and still give both its answers.
   * @param {Run} run
   * @param {Request} request
   */
  async doesWithout({ lacked }, request) {
    if (lacked.every((each) => this.#harmless.has(each))) return true;
    const on = (grid) => this.#runWith({ ...request, text: endingLike(this.#lastText, grid) }, this.#arguments);
    const control = await on(this.example);
    const hasEnded = control.reply?.status === 0 || control.reply?.wantsKey || control.refused.length;
    if (!hasEnded || !lacked.every((each) => control.lacked.includes(each))) return false;
    // It may print the example's answers on any grid, so they must come once more.
    const other = await on(TINY_GRID);
    const count = ({ out, err }, answer) => `${out}\n${err}`.match(answer)?.length ?? 0;
    if (!EXAMPLE_ANSWERS.every((answer) => count(control, answer) > count(other, answer))) return false;
    lacked.forEach((each) => this.#harmless.add(each));
    return true;
  }

  #isAdded = (path) => Object.hasOwn(this.files, nameOf(path));

  /**
   * @param {Request} request
   * @param {string[]} extra The program's arguments.
   */
  async #runWith(request, extra) {
    const job = { ...request, arguments: extra };
    this.#lastText = request.text ?? this.#lastText;
    const example = endingLike(this.#lastText, this.example);
    const way = JSON.stringify([example, extra, request.withoutAsserts]);
    const attempt = () => {
      const { examples, input } = (this.#latest = this.#findings.get(way) ?? this.#latest);
      const lent = examples.filter((path) => !this.#isAdded(path)).map((path) => [path, example]);
      const replaced = input && this.#isAdded(input) ? [[input, request.text]] : [];
      return this.#attempt({ ...job, texts: Object.fromEntries([...lent, ...replaced]) });
    };
    const run = await attempt();
    // A program that hangs would hang in the trial too, and one that cannot run has read nothing.
    const isStuck = (run.reply?.status ?? null) === null && run.read.length < 2 && !run.read.some(this.#isAdded);
    if (this.#findings.has(way) || !request.text || !run.read.length || isStuck) return run;
    const seconds = Math.min(Math.max(TIMES_USUAL * run.seconds, LEAST_TRIAL_SECONDS), request.seconds);
    const trial = (texts) => this.#attempt({ ...job, seconds, text: example, texts });
    const found = await findExamples({ trial, grid: request.text, files: this.files });
    const before = this.#latest;
    this.#findings.set(way, (this.#latest = found));
    const changes = ({ examples, input = "" }) => String([examples, this.#isAdded(input) && input]);
    return changes(found) === changes(before) ? run : attempt();
  }

  /** @param {Omit<RunJob, "files" | "main">} job */
  async #attempt(job) {
    const { files, language } = this;
    const run = await language.run({ ...job, files, main: language.main }, this.signal);
    // Its own code and data are no inputs.
    return { ...run, read: run.read.filter((path) => !this.#isAdded(path) || isGrid(files[nameOf(path)])) };
  }
}

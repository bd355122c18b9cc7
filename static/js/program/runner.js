// Runs one program on the grids of a search. On the way it learns whether the program wants an argument, and which of
// the files that the program reads are its input and which hold an example that it checks itself on.

import { isGrid } from "./files.js";

const LEAST_TRIAL_SECONDS = 1.5;
const TIMES_USUAL = 4; // a trial may take this many times as long as the run before it
const MENDER_START_SECONDS = 20;
const MOST_FILES = 6;
const TINY_GRID = "..\n..\n";
const SAYS_EXAMPLE = /example|sample|test|demo|small|(?:\b|\d|_)(?:ex|eg)(?:\b|\d|_)/i;
const COMPLAINS = /fail|wrong|error|mismatch|incorrect/i;
const EXAMPLE_ANSWERS = [/\b46\b/g, /\b51\b/g];

const nameOf = (path) => path.split("/").pop();
const mentionsAnswer = (text) => EXAMPLE_ANSWERS.some((answer) => text.match(answer));
const printed = (run) => `${run.out}\n${run.err}\n${run.reply?.error ?? ""}`;

/** Return a run's status, the files that it read and the words that it printed, as one string. */
const courseOf = (run) => String([run.reply?.status, run.read, [...new Set(printed(run).match(/\p{L}{3,}/gu))]]);

/** Return the whole numbers that a run printed, other than timings, as one string. */
const numbersOf = (run) => String(printed(run).match(/(?<![\d.])\d+(?![\d.]\d| ?[nuµμm]?s\b)\b/g));

/** Return the grid with the line ends of the model, including those after its last row. */
function withLineEndsOf(model, grid) {
  const text = grid.trimEnd() + /\n*$/.exec(model.replaceAll("\r", ""))[0];
  return model.includes("\r\n") ? text.replaceAll("\n", "\r\n") : text;
}

/** Compare two files as candidates for the input. Each sign outweighs all those after it. */
const byLikelihood = (one, other) =>
  one.matters - other.matters ||
  other.isNamedExample - one.isNamedExample ||
  other.isChecked - one.isChecked ||
  other.isAdded - one.isAdded;

export class Runner {
  #arguments = ["input.txt"];
  #hasWorked = false;
  /** @type {{ examples: string[], input?: string }} The paths that hold an example, and the path of the input. */
  #roles = { examples: [] };
  #rolesByWay = new Map(); // the roles may differ with the line ends, the arguments and the asserts
  #lastText = "\n";
  #harmlessLacks = new Set();

  /**
   * @param {import("./sandbox.js").Python | import("./sandbox.js").JavaScript} language
   * @param {ProgramFiles} files
   * @param {string} example The puzzle's example.
   * @param {AbortSignal} signal
   */
  constructor(language, files, example, signal) {
    this.language = language;
    this.files = files;
    this.example = example;
    this.signal = signal;
  }

  /** Sentences that tell the user what the program's files held. */
  get notes() {
    const { examples, input } = this.#roles;
    const notes = examples.map((path) =>
      this.#isAdded(path)
        ? `${nameOf(path)} was kept as it is.`
        : `${nameOf(path)} was taken for the example, and held the one from the puzzle.`,
    );
    if (input && this.#isAdded(input)) notes.push(`The test grids took the place of ${nameOf(input)}.`);
    return notes;
  }

  /**
   * Run the program on one grid. Until it has worked once, a run that fails is tried again with no argument.
   * @param {RunRequest} request
   */
  async run(request) {
    let run = await this.#runWith(request, this.#arguments);
    if (!this.#hasWorked && request.text && run.reply?.status && !run.reply.cannot && this.#arguments.length) {
      const roles = this.#roles;
      const without = await this.#runWith(request, []);
      const gotFurther = without.reply?.status === 0 || (without.read.length && !run.read.length);
      if (gotFurther) [run, this.#arguments] = [without, []];
      else this.#roles = roles;
    }
    this.#hasWorked ||= run.reply?.status === 0;
    return run;
  }

  /**
   * Resolve to whether the program manages without all that it lacked, as when it has a fallback for a package. On the
   * example it must lack the same things, and still give both answers.
   * @param {string[]} lacked
   * @param {RunRequest} request
   */
  async managesWithout(lacked, request) {
    if (lacked.every((lack) => this.#harmlessLacks.has(lack))) return true;
    const runOn = (grid) => this.#runWith({ ...request, text: withLineEndsOf(this.#lastText, grid) }, this.#arguments);
    const control = await runOn(this.example);
    const hasEnded = control.reply?.status === 0 || control.reply?.wantsKey || control.refused.length;
    if (!hasEnded || !lacked.every((lack) => control.lacked.includes(lack))) return false;
    // A program may print the example's answers on every grid, so they must come more often than on another grid.
    const other = await runOn(TINY_GRID);
    const count = ({ out, err }, answer) => `${out}\n${err}`.match(answer)?.length ?? 0;
    if (!EXAMPLE_ANSWERS.every((answer) => count(control, answer) > count(other, answer))) return false;
    for (const lack of lacked) this.#harmlessLacks.add(lack);
    return true;
  }

  /**
   * Have the mender run edited copies, with the arguments and the files that the program was found to want.
   * @param {Pick<MendJob, "mender" | "mending">} orders
   * @param {(told: string) => number} listen
   * @param {AbortSignal} signal
   */
  mend(orders, listen, signal) {
    const python = /** @type {import("./sandbox.js").Python} */ (this.language);
    const program = { files: this.files, main: python.main, arguments: this.#arguments, withoutAsserts: false };
    const texts = this.#exampleTexts(withLineEndsOf(this.#lastText, this.example));
    const job = { ...orders, ...program, texts, input: this.#roles.input ?? "", seconds: MENDER_START_SECONDS };
    return python.mend(job, listen, signal);
  }

  /** Return the text of each file that should hold the example and that the user has not added. */
  #exampleTexts(example) {
    const missing = this.#roles.examples.filter((path) => !this.#isAdded(path));
    return Object.fromEntries(missing.map((path) => [path, example]));
  }

  #isAdded = (path) => Object.hasOwn(this.files, nameOf(path));

  /** Run the program with these arguments. The first run of each way also finds the roles of its files. */
  async #runWith(request, args) {
    const job = { ...request, arguments: args };
    this.#lastText = request.text ?? this.#lastText;
    const example = withLineEndsOf(this.#lastText, this.example);
    const way = JSON.stringify([example, args, request.withoutAsserts]);
    const runInRoles = () => {
      const { input } = this.#roles;
      const texts = this.#exampleTexts(example);
      if (input && this.#isAdded(input)) texts[input] = request.text;
      return this.#runOnce({ ...job, texts });
    };
    this.#roles = this.#rolesByWay.get(way) ?? this.#roles;
    const run = await runInRoles();
    // A program that hangs would hang in a trial too, and one that cannot run has read nothing.
    const isStuck = (run.reply?.status ?? null) === null && run.read.length < 2 && !run.read.some(this.#isAdded);
    if (this.#rolesByWay.has(way) || !request.text || !run.read.length || isStuck) return run;

    const seconds = Math.min(Math.max(TIMES_USUAL * run.seconds, LEAST_TRIAL_SECONDS), request.seconds);
    const trial = (texts) => this.#runOnce({ ...job, seconds, text: example, texts });
    const effectOf = ({ examples, input = "" }) => String([examples, this.#isAdded(input) && input]);
    const effectBefore = effectOf(this.#roles);
    this.#roles = await this.#findRoles(trial, request.text);
    this.#rolesByWay.set(way, this.#roles);
    return effectOf(this.#roles) === effectBefore ? run : runInRoles();
  }

  /**
   * A first trial, with the example in every missing file, shows what the program reads. Then each file in turn holds
   * a test grid. In the input that changes only the numbers printed; in a checked file it causes a stop or a complaint.
   * @param {(texts: Record<string, string>) => Promise<Run>} trial Runs it with the example in all other files.
   * @param {string} grid
   */
  async #findRoles(trial, grid) {
    const first = await trial({});
    const paths = first.read.slice(0, MOST_FILES);
    const files = [];
    for (const path of paths) {
      const run = paths.length > 1 ? await trial({ [path]: grid }) : first;
      const isChecked = courseOf(run) !== courseOf(first);
      const matters = isChecked || numbersOf(run) !== numbersOf(first);
      files.push({ path, matters, isChecked, isNamedExample: SAYS_EXAMPLE.test(path), isAdded: this.#isAdded(path) });
    }
    // A program that fails its own check never gets to its input. Test grids in the example's place would only make it
    // complain, and the number in the complaint might pass for an answer.
    const hasFailed = first.reply?.status !== 0 || COMPLAINS.test(printed(first)) || !mentionsAnswer(printed(first));
    const uncommented = Object.values(this.files).map((text) => text.replace(/(?:^|\s)(?:#|\/\/).*/g, ""));
    const failsItsCheck = hasFailed && uncommented.some(mentionsAnswer);
    const stopsToComplain = paths.length === 1 && COMPLAINS.test(first.out);
    const candidates = failsItsCheck ? files.filter((file) => !file.isNamedExample && !stopsToComplain) : files;
    const input = candidates.toSorted(byLikelihood).at(-1); // of equals, the last to be read
    const isExample = (file) => file !== input && (!input || file.isChecked || file.isNamedExample || file.isAdded);
    return { examples: files.filter(isExample).map((file) => file.path), input: input?.path };
  }

  /** @param {Omit<RunJob, "files" | "main">} job */
  async #runOnce(job) {
    const { files, language } = this;
    const run = await language.run({ ...job, files, main: language.main }, this.signal);
    // The program's own code and data are not inputs.
    return { ...run, read: run.read.filter((path) => !this.#isAdded(path) || isGrid(files[nameOf(path)])) };
  }
}

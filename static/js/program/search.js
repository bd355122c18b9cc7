// The page's half of the search: run the grids that the server asks for, and send back what was printed.

import { UNREACHABLE } from "../common.js";
import { Source } from "./withhold.js";

/** @import { Request, Runner } from "./runner.js" */
/** @import { Run } from "./sandbox.js" */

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

/**
 * The same, for a program that asked for what is not here. What it lacked last is what it could not get round.
 * @param {Run} run
 */
function lacking({ lacked, reply }) {
  const [, what, name] = /^(\S*) ?(.*)$/s.exec(lacked.at(-1));
  return cannot({ cannot: what, name, line: reply?.line, trace: reply?.trace });
}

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
   * By key: each run, whole, and what it was asked to do. These stay in the browser.
   * @type {Map<string, { run: Run, request: Request, trace?: string }>}
   */
  #runs = new Map();
  #records = {};
  #source;

  /**
   * @param {object} given
   * @param {Runner} given.runner
   * @param {string} given.url
   * @param {string} given.suspect
   * @param {number} given.mostBytes
   * @param {AbortSignal} given.signal
   * @param {(text: string) => void} given.onStage
   */
  constructor({ runner, url, suspect, mostBytes, signal, onStage }) {
    this.runner = runner;
    this.#source = new Source(Object.values(runner.files));
    this.url = url;
    this.suspect = suspect;
    this.mostBytes = mostBytes;
    this.signal = signal;
    this.onStage = onStage;
  }

  /**
   * Resolves to the finding's markup, and how the run that it is about ended.
   * @returns {Promise<{ finding: string, reply?: RunReply }>}
   */
  async find() {
    for (let emptyRounds = 0; emptyRounds < MOST_EMPTY_ROUNDS;) {
      const { wanted, stage, finding, key } = await this.#post();
      if (!wanted) return this.#unlessLacking(finding, this.#runs.get(key));
      if (!wanted.length) emptyRounds += 1;
      const began = performance.now();
      for (const [at, each] of wanted.entries()) {
        this.onStage(`${stage}… run ${this.#runs.size + 1}`);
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

  /** The server knows nothing of what the sandbox lacks, and may have blamed the program for it. */
  async #unlessLacking(finding, about) {
    // It is right, or each of its answers is what a known mistake gives. So it has a fallback for a missing package.
    const isExplained = /data-verdict="right"|<strong>/.test(finding);
    for (const { run, request } of about ? [about] : this.#runs.values()) {
      const lacked = run.lacked.filter((each) => !(isExplained && /^(?:import|open) /.test(each)));
      if (!(await this.runner.doesWithout({ ...run, lacked }, request))) throw lacking({ ...run, lacked });
    }
    return { finding, reply: about && { ...about.run.reply, trace: about.trace } };
  }

  async #record({ key, text, seconds, without_asserts: withoutAsserts = false }) {
    const size = text?.length ?? 0;
    const request = {
      text,
      withoutAsserts,
      seconds: size < TINY_CHARACTERS ? Math.min(seconds, TINY_SECONDS) : seconds,
    };
    const run = await this.runner.run(request);
    const reply = run.reply ?? { status: null };
    if (reply.cannot) throw cannot(reply);
    if (reply.failure) throw cannot({ cannot: "survive", trace: reply.failure });
    if (reply.status && text && !(await this.runner.doesWithout(run, request))) throw lacking(run);
    if (reply.status && text && run.refused.length && !/\d/.test(run.out))
      throw cannot({ ...reply, cannot: "connect" });

    const { out, err, trace } = this.#source.withheldFrom(run);
    this.#runs.set(key, { run, request, trace });
    const sent = shortened(out);
    return {
      out: sent,
      err: shortened(err),
      status: reply.status === null ? null : Number(reply.status ?? 1) | 0,
      seconds: run.seconds,
      is_cut: sent.length > HEAD + TAIL,
      is_too_deep: Boolean(reply.isTooDeep) && size > DEEP_CHARACTERS,
      ...(reply.wantsKey && { wants_key: true }),
      ...(run.refused.length && { refused: ["use the network"] }),
    };
  }
}

// The page's half of the search: run the grids that the server asks for, and send back what was printed.

import { byId, UNREACHABLE } from "../common.js";
import { Source } from "./withhold.js";

const BATCH_SECONDS = 0.4; // the later grids of a batch are guesses, and not worth more time
// Nothing is compiled here, so a tiny grid needs only these seconds, and this many times the slowest that has ended.
const [TINY_SECONDS, TIMES_SLOWEST] = [3, 16];
const TINY_CHARACTERS = 100;
const DEEP_CHARACTERS = 500; // on a smaller grid, a stack that overflows means an endless loop
const [HEAD, TAIL] = [1000, 3000]; // the characters that are posted from the ends of a long output
const MOST_EMPTY_ROUNDS = 40;
const PATIENCE_MILLISECONDS = 60_000;
const TOO_SLOW = "The server could not finish the search in the time that it allows.";

/**
 * Return the error for a program that cannot run here.
 * @param {RunReply} reply Says why.
 */
const cannotRun = (reply) => Object.assign(new Error(reply.cannot), { reply });

/** Return the error for a program that lacked something. The last lack is the one that it could not get round. */
function lacking(lacked, reply) {
  const [, cannot, name] = /^(\S*) ?(.*)$/s.exec(lacked.at(-1));
  return cannotRun({ cannot, name, line: reply?.line, trace: reply?.trace });
}

/** Shorten a long output: drop the lines that have no word or number, and then the middle if need be. */
function shorten(text) {
  if (text.length <= HEAD + TAIL) return text;
  const lines = text.split("\n").filter((line) => /\d|[a-z]{3}/i.test(line));
  const worded = lines.join("\n");
  return worded.length > HEAD + TAIL ? `${worded.slice(0, HEAD)}\n${worded.slice(-TAIL)}` : worded;
}

/** Post the records of all the runs so far, and resolve to the server's reply: more grids to run, or a finding. */
async function post(records, fields, signal) {
  const { searchUrl, mostBytes } = byId("source").dataset;
  const body = new FormData();
  for (const [name, value] of Object.entries({ runs: JSON.stringify(records), ...fields })) body.set(name, value);
  if (new Blob([...body.values()]).size > 0.95 * Number(mostBytes)) throw cannotRun({ cannot: "send" });
  const patience = AbortSignal.any([signal, AbortSignal.timeout(PATIENCE_MILLISECONDS)]);
  const reply = await fetch(searchUrl, { method: "POST", body, signal: patience, headers: { "X-In-Place": "1" } })
    .then((response) => response.json())
    .catch(() => ({ error: UNREACHABLE }));
  signal.throwIfAborted();
  if (reply.error) throw new Error(reply.error);
  return reply;
}

/**
 * Resolve to the markup of the server's finding, the reply of the run that the finding is about, and a function that
 * fetches the mender's orders. Those take a moment to make, so the finding does not wait for them.
 * @param {import("./runner.js").Runner} runner
 * @param {(text: string) => void} showStage
 * @returns {Promise<{ markup: string, reply?: RunReply, fetchOrders: (signal: AbortSignal) => Promise<any> }>}
 */
export async function search(runner, showStage) {
  const source = new Source(Object.values(runner.files));
  const { suspect } = byId("source").dataset;
  const runs = new Map(); // each whole run and its request, by key. These stay in the browser.
  const records = {}; // what is posted of each run, by key
  let slowestTiny = 0;

  /** Run a grid that the server wants, and resolve to the record that may be posted. */
  async function runAndRecord({ key, text, seconds, without_asserts: withoutAsserts = false }) {
    const size = text?.length ?? 0;
    const isTiny = size < TINY_CHARACTERS;
    if (isTiny) seconds = Math.min(seconds, TINY_SECONDS + TIMES_SLOWEST * slowestTiny);
    const request = { text, withoutAsserts, seconds };
    const run = await runner.run(request);
    const reply = run.reply ?? { status: null };
    if (isTiny && reply.status !== null) slowestTiny = Math.max(slowestTiny, run.seconds);
    if (reply.cannot) throw cannotRun(reply);
    if (reply.failure) throw cannotRun({ cannot: "survive", trace: reply.failure });
    if (reply.status && text) {
      if (!(await runner.managesWithout(run.lacked, request))) throw lacking(run.lacked, reply);
      if (run.refused.length && !/\d/.test(run.out)) throw cannotRun({ ...reply, cannot: "connect" });
    }

    const { out, err, trace } = source.withheldFrom(run);
    runs.set(key, { run, request, trace });
    const sent = shorten(out);
    return {
      out: sent,
      err: shorten(err),
      status: reply.status === null ? null : Number(reply.status ?? 1) | 0,
      seconds: run.seconds,
      is_cut: sent.length > HEAD + TAIL,
      is_too_deep: Boolean(reply.isTooDeep) && size > DEEP_CHARACTERS,
      ...(reply.wantsKey && { wants_key: true }),
      ...(run.refused.length && { refused: ["use the network"] }),
    };
  }

  /**
   * Throw if the server may have blamed the program for something that the sandbox lacks, which it cannot know of.
   * A program is explained if it is right, or if a known mistake gives all its answers. It has then managed
   * without any missing package or file.
   */
  async function checkForLacks(blamedRuns, isExplained) {
    for (const { run, request } of blamedRuns) {
      const lacked = run.lacked.filter((lack) => !(isExplained && /^(?:import|open) /.test(lack)));
      if (!(await runner.managesWithout(lacked, request))) throw lacking(lacked, run.reply);
    }
  }

  async function fetchOrders(signal) {
    for (let round = 0; round < MOST_EMPTY_ROUNDS; round++) {
      const reply = await post(records, { suspect, mend: "1" }, signal);
      if (reply.job) return reply;
    }
    throw new Error(TOO_SLOW);
  }

  let emptyRounds = 0;
  while (emptyRounds < MOST_EMPTY_ROUNDS) {
    const reply = await post(records, { suspect }, runner.signal);
    const { wanted, stage, finding: markup, key, is_explained: isExplained } = reply;
    if (!wanted) {
      const blamed = runs.get(key);
      await checkForLacks(blamed ? [blamed] : runs.values(), isExplained);
      return { markup, reply: blamed && { ...blamed.run.reply, trace: blamed.trace }, fetchOrders };
    }
    if (!wanted.length) emptyRounds += 1;
    const began = performance.now();
    for (const grid of wanted) {
      showStage(`${stage}… run ${runs.size + 1}`);
      const isGuess = grid !== wanted[0];
      const record = await runAndRecord(isGuess ? { ...grid, seconds: Math.min(grid.seconds, BATCH_SECONDS) } : grid);
      const timedOut = record.status === null;
      // A guess may have had less time than the search allows, so its timeout does not count.
      if (!(timedOut && isGuess)) records[grid.key] = record;
      if (timedOut || performance.now() - began > 1000 * BATCH_SECONDS) break;
    }
  }
  throw new Error(TOO_SLOW);
}

// Takes puzzles' texts from one server and gives them to another, so that their links open there too.

import { isOwn } from "../kept.js";

/** @import { Puzzle } from "../kept.js" */

const { root } = document.documentElement.dataset;
const PATIENCE_MILLISECONDS = 10_000;
const AT_ONCE = 4;
// Past this, the puzzles that are left are saved as links alone.
const MOST_CHARACTERS = 16_000_000;

/** Resolve to the response, or to null if the server is away. */
const ask = (id, options) =>
  fetch(`${root}/${id}.txt`, { signal: AbortSignal.timeout(PATIENCE_MILLISECONDS), ...options }).catch(() => null);

/** Run a job for each id, a few at a time and Gogens first. Stop once a job resolves to false. */
async function forEachId(ids, job) {
  const waiting = ids.toSorted((one, other) => Number(other.startsWith("gogen/")) - Number(one.startsWith("gogen/")));
  const work = async () => {
    while (waiting.length) if (!(await job(waiting.shift()))) waiting.length = 0;
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
}

/** @type {(ids: string[], texts: Record<string, string>) => Promise<void>} Add to `texts` those that it lacks. */
export function fetchTexts(ids, texts) {
  let characters = Object.values(texts).reduce((sum, text) => sum + text.length, 0);
  const lacking = ids.filter((id) => !texts[id]);
  return forEachId(lacking, async (id) => {
    if (characters > MOST_CHARACTERS) return false;
    const response = await ask(id);
    const text = response?.ok && (await response.text().catch(() => ""));
    if (text) characters += (texts[id] = text).length;
    return Boolean(response);
  });
}

/** @type {(id: string, puzzle: Puzzle, text: string) => Promise<Response | null>} */
export function sendText(id, puzzle, text) {
  // Earlier releases did not write `asSet`, but a daily puzzle or the user's own was set by a server too.
  const isAsSet = puzzle.asSet || puzzle.day || isOwn(puzzle);
  const body = new URLSearchParams({ text, as_set: isAsSet ? "1" : "" });
  return ask(id, { method: "POST", body, headers: { "X-In-Place": "1" } });
}

/**
 * Give the server each puzzle that it lacks. Resolve to how many it may still lack, and to why.
 * @type {(backup: import("./file.js").Backup) => Promise<{ count: number, reason: string }>}
 */
export async function sendTexts({ puzzles, texts }) {
  const outcome = { count: Object.keys(puzzles).length, reason: "" };
  await forEachId(Object.keys(puzzles), async (id) => {
    const text = puzzles[id].text ?? texts[id];
    let response = await ask(id, { method: "HEAD" });
    if (response?.status === 404 && text) response = await sendText(id, puzzles[id], text);
    const refusal = (await response?.json().catch(() => null))?.error;
    if (response?.ok) outcome.count -= 1;
    else if (refusal) outcome.reason = refusal;
    else if (response?.status === 404) outcome.reason ||= "The backup has only a link, from another server.";
    else outcome.reason = "The server cannot be reached. Restore the file again when you have a signal.";
    return Boolean(response);
  });
  return outcome;
}

// The page's side of the search for a fix. The mender runs in Python's worker, so the source stays there too.

const GRACE_SECONDS = 2;
const MOST_RESTARTS = 8;

/**
 * Resolve to what the search came to. An edited copy may kill or freeze the worker, and the search then goes on in a
 * new one. If the search is stopped, it resolves to any fix that has been proved so far, or else to null.
 * @param {import("./runner.js").Runner} runner
 * @param {{ job: { seconds: number }, mender: Record<string, string> }} orders The server's grids, and the mender's code.
 * @param {(text: string, share: number) => void} showStage
 * @param {AbortSignal} signal
 * @returns {Promise<MendOutcome | null>}
 */
export async function mend(runner, { job, mender }, showStage, signal) {
  const began = performance.now();
  const used = () => (performance.now() - began) / 1000;
  const messages = [];
  let outcome = null;
  let stage = "Looking for a fix…";

  /** Take note of a message, and return the seconds within which the next must come, if it says. */
  function listen(text) {
    const message = JSON.parse(text);
    messages.push(message);
    if ("outcome" in message) outcome = message.outcome;
    if (message.stage) stage = `${message.stage}…${message.tried ? ` ${message.tried} edits tried` : ""}`;
    return message.seconds + GRACE_SECONDS;
  }

  const ticker = setInterval(() => showStage(stage, used() / job.seconds), 100);
  try {
    for (let starts = 0; starts <= MOST_RESTARTS && used() < job.seconds; starts++) {
      const mending = JSON.stringify({ job: { ...job, seconds: job.seconds - used() }, earlier: messages });
      const { reply } = await runner.mend({ mending, mender }, listen, signal);
      if (!messages.length) throw new Error("Python could not start the search.");
      if (reply && !reply.isBroken && !reply.failure) break;
      // Real Python has a deeper stack than a browser's, so an overflow here is not held against the edit.
      messages.push({ died: reply?.isTooDeep ? "unknown" : "crashed" });
    }
  } catch (error) {
    if (!signal.aborted) throw error;
    return outcome;
  } finally {
    clearInterval(ticker);
  }
  return outcome ?? { said: "No small edit that was tried mends it." };
}

// JavaScript's worker, which runs the program once.
/* global exitWith, fileSystem, isNodes, lack, loadMain, nodeProcess, runLoop, serve, setGlobals */
/* global trackBrowserWork, useBuilds */

const UNFINISHED = /not (?:implemented|supported|a function)|unknown encoding/i;

/**
 * @param {any} error Whatever the program threw.
 * @param {RunJob} job
 * @returns {RunReply}
 */
function crash(error, job) {
  if (error?.reply) return { status: 1, ...error.reply };
  const lengths = new Map(
    Object.entries(job.scripts).map(([name, { texts }]) => [encodeURIComponent(name), texts[0].split("\n").length]),
  );
  const frames = [...String(error?.stack).matchAll(/([^\s(@/]+):(\d+):\d+\)?$/gm)];
  const theirs = frames.filter(([, file, line]) => Number(line) <= lengths.get(file)); // not the loader's last line
  const said = [
    error instanceof Error ? String(error) : `Uncaught error: ${error}`,
    ...theirs.slice(0, 4).map(([, file, line]) => `    at ${file}:${line}`),
  ].join("\n");
  // These are the gaps that no watch on a module sees: in a build's own code, and among the globals.
  if (frames[0] !== theirs[0] && UNFINISHED.test(error.message)) lack("call");
  const unknown = error instanceof ReferenceError && /^([A-Z][a-z]+[A-Z]\w+) is not defined/.exec(error.message)?.[1];
  if (unknown && isNodes(unknown)) lack("have", unknown);
  return {
    status: 1,
    error: said,
    trace: said,
    line: Number(theirs.find(([, file]) => file === encodeURIComponent(job.main))?.[2]),
    isTooDeep: /call stack size|too much recursion/.test(said),
    wantsKey: error?.code === "ERR_USE_AFTER_CLOSE",
  };
}

serve(async (/** @type {RunJob & NodeStart} */ job) => {
  useBuilds(job);
  fileSystem.start(job);
  setGlobals(job);
  trackBrowserWork();
  const process = nodeProcess();

  function fail(error, events = ["uncaughtException"]) {
    try {
      if (error?.reply || !events.some((event) => process.emit(event, error))) exitWith(crash(error, job));
    } catch (second) {
      exitWith(crash(second, job));
    }
  }

  self.addEventListener("error", (event) => (event.preventDefault(), fail(event.error)));
  self.addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    fail(event.reason, ["unhandledRejection", "uncaughtException"]);
  });
  loadMain(job).catch(fail);
  await runLoop(fail);
  try {
    if (process.emit("beforeExit", 0)) await runLoop(fail);
    exitWith();
  } catch (error) {
    exitWith(crash(error, job));
  }
  return {}; // exitWith has answered already
});

// JavaScript's worker. It loads the program's files, which the page has turned into CommonJS, runs the program once,
// and says how it ended.
/* global evaluate, exitWith, fileSystem, FOLDER, isInNode, lack, mountFileSystem, nameOf, nodeModule, runLoop */
/* global serve, setGlobals, trackBrowserWork, vendored, watched, watchedModule */

const NEEDS_PROCESSES = ["worker_threads", "child_process", "cluster"];
const OWN_PATH = /^[.~#/]|^@\//;
const UNIMPLEMENTED = /not (?:implemented|supported|a function)|unknown encoding/i;

const stemOf = (path) => nameOf(path).replace(/\.[cm]?[jt]s$/, "");

/**
 * Return, as a function, the first translation of a file that this engine accepts.
 * @param {string} name
 * @param {RunJob} job
 */
function compile(name, job) {
  const { texts, fault, dropped } = job.scripts[name];
  const keyword = name === job.main ? "async " : ""; // only the main file may await at its top level
  // The opening shares the file's first line, so that the line numbers stay true.
  const opening = `(function (module, exports, require, __dirname, __filename, __meta__) { return (${keyword}() => {`;
  let refusal;
  for (const text of texts) {
    try {
      const body = evaluate(`${opening}${text}\n})() })\n//# sourceURL=${encodeURIComponent(name)}`);
      if (dropped) lack("have", dropped);
      return body;
    } catch (error) {
      refusal ??= error;
    }
  }
  // If there is no fault, Sucrase understood the file. So it may be valid where it came from, as decorators are.
  const reply = fault ?? { cannot: "translate", trace: `${name}: ${refusal}` };
  throw Object.assign(new SyntaxError(reply.trace), { reply });
}

/**
 * Load the main file, and resolve when its top level has run.
 * @param {RunJob} job
 */
async function loadMain(job) {
  const loaded = new Map();

  function load(name) {
    const filename = `${FOLDER}/${name}`;
    const url = `file://${filename}`;
    const module = { exports: {}, filename, path: FOLDER, parent: require.main ?? null };
    loaded.set(name, module);
    const paths = { url, filename, path: filename, dirname: FOLDER, dir: FOLDER };
    const resolve = (path) => new URL(path, url).href;
    const meta = watched("import.meta", { ...paths, main: name === job.main, resolve });
    require.main ??= module;
    return compile(name, job).call(module.exports, module, module.exports, require, FOLDER, filename, meta);
  }

  /** An added file has no folder, so it is found by its name alone. */
  function findOwnFile(path) {
    const withStem = (stem) => Object.keys(job.scripts).find((file) => stemOf(file) === stem);
    const mayBeFolder = OWN_PATH.test(path) && !/\.\w+$/.test(path);
    return withStem(stemOf(path)) ?? (mayBeFolder ? withStem("index") : undefined);
  }

  function require(path) {
    const bare = path.replace(/^node:/, "");
    if (bare === "module") return watched("module", { createRequire: () => require });
    if (bare === "bun") return self["Bun"];
    if (watchedModule(bare)) return watchedModule(bare);
    const name = findOwnFile(path);
    if (name && !loaded.has(name)) load(name);
    if (name) return loaded.get(name).exports;
    if (/\.(txt|in|input)$/.test(path)) return fileSystem.fs.readFileSync(path, "utf8");
    if (path.endsWith(".json")) return JSON.parse(fileSystem.fs.readFileSync(path, "utf8"));
    if (NEEDS_PROCESSES.includes(bare)) lack("fork");
    else if (OWN_PATH.test(path)) lack("import", nameOf(path));
    else lack("have", path);
    throw Object.assign(new Error(`Cannot find module '${path}'`), { code: "MODULE_NOT_FOUND" });
  }

  require.main = undefined; // until the first file loads
  require.resolve = (path) => new URL(path, `file://${FOLDER}/`).pathname;
  return load(job.main);
}

/**
 * @param {any} error Whatever the program threw.
 * @param {RunJob} job
 * @returns {RunReply}
 */
function describeCrash(error, job) {
  if (error?.reply) return { status: 1, ...error.reply };
  const lineCounts = new Map(
    Object.entries(job.scripts).map(([name, { texts }]) => [encodeURIComponent(name), texts[0].split("\n").length]),
  );
  const frames = [...String(error?.stack).matchAll(/([^\s(@/]+):(\d+):\d+\)?$/gm)];
  // The line after a file's last is the one that `compile` added.
  const ownFrames = frames.filter(([, file, line]) => Number(line) <= lineCounts.get(file));
  const message = [
    error instanceof Error ? String(error) : `Uncaught error: ${error}`,
    ...ownFrames.slice(0, 4).map(([, file, line]) => `    at ${file}:${line}`),
  ].join("\n");
  // A watched module cannot report a gap inside an npm build's own code, or a missing global.
  if (frames[0] !== ownFrames[0] && UNIMPLEMENTED.test(error.message)) lack("call");
  const unknown = error instanceof ReferenceError && /^([A-Z][a-z]+[A-Z]\w+) is not defined/.exec(error.message)?.[1];
  if (unknown && isInNode(unknown)) lack("have", unknown);
  return {
    status: 1,
    error: message,
    trace: message,
    line: Number(ownFrames.find(([, file]) => file === encodeURIComponent(job.main))?.[2]),
    isTooDeep: /call stack size|too much recursion/.test(message),
    wantsKey: error?.code === "ERR_USE_AFTER_CLOSE",
  };
}

serve(async (/** @type {RunJob} */ job) => {
  Object.assign(vendored, job.vendored);
  mountFileSystem(job);
  setGlobals(job);
  trackBrowserWork();
  const process = nodeModule("process");

  /** End the run with this error, unless the program listens for one of the events. */
  function fail(error, events = ["uncaughtException"]) {
    try {
      if (error?.reply || !events.some((event) => process.emit(event, error))) exitWith(describeCrash(error, job));
    } catch (listenersError) {
      exitWith(describeCrash(listenersError, job));
    }
  }

  self.addEventListener("error", (event) => {
    event.preventDefault();
    fail(event.error);
  });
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
    exitWith(describeCrash(error, job));
  }
  return {}; // exitWith has answered already
});

// Node's modules, by name. Most are npm's builds. What is written here joins them up, or has no such build.
/* global createInterface, fileSystem, FOLDER, nodeConsole, nodeProcess, npmBuild, report, timers, watched */
/* exported nodeModule, watchedModule, refuseNetwork */

/** @param {string} message */
function refuseNetwork(message) {
  report("refused", "use the network");
  return Object.assign(new TypeError(message), { code: "ENETUNREACH" });
}

/** A request that fails as it would with no network, so that a program that submits its answers can still load. */
function request() {
  const failing = new (nodeModule("stream").PassThrough)();
  timers.setImmediate(() => failing.destroy(refuseNetwork("connect ENETUNREACH")));
  return Object.assign(failing, { setHeader: () => failing, setTimeout: () => failing });
}

const promised = (set) => (delay, value) => new Promise((resolve) => set(resolve, delay, value));

const MAKERS = {
  assert: () => npmBuild("assert"),
  "assert/strict": () => npmBuild("assert").strict,
  buffer: () => npmBuild("buffer"),
  console: () => nodeConsole,
  events: () => npmBuild("events"),
  fs: () => fileSystem.fs,
  "fs/promises": () => fileSystem.promises,
  http: () => ({ request, get: request }),
  https: () => ({ request, get: request }),
  os: () => ({ EOL: "\n", homedir: () => "/aoc", tmpdir: () => "/tmp", platform: () => "linux" }),
  path: () => npmBuild("path"),
  "path/posix": () => npmBuild("path"),
  perf_hooks: () => ({ performance, PerformanceObserver }),
  process: () => nodeProcess(),
  readline: () => ({ createInterface, cursorTo() {}, moveCursor() {}, clearLine() {}, clearScreenDown() {} }),
  "readline/promises": () => ({ createInterface }),
  stream: () => npmBuild("stream"),
  "stream/promises": () => npmBuild("stream").promises,
  string_decoder: () => npmBuild("string_decoder"),
  timers: () => timers,
  "timers/promises": () => ({
    setTimeout: promised(timers.setTimeout),
    setImmediate: (value) => promised(timers.setTimeout)(0, value),
  }),
  url: () => ({
    URL,
    URLSearchParams,
    fileURLToPath: (url) => decodeURIComponent(new URL(url).pathname),
    pathToFileURL: (path) => new URL(path, `file://${FOLDER}/`),
  }),
  util() {
    const { inspect, format, formatWithOptions, stripVTControlCharacters } = npmBuild("inspect");
    return {
      ...npmBuild("util"),
      ...{ inspect, format, formatWithOptions, stripVTControlCharacters, TextDecoder, TextEncoder },
      isDeepStrictEqual: (one, other) => npmBuild("comparisons").isDeepStrictEqual(one, other),
      styleText: (style, text) => text, // as in Node, when its output is no terminal
    };
  },
};
const modules = new Map();
const watchedModules = new Map();

/**
 * For the sandbox's own use. It is undefined if there is no such module here.
 * @param {string} name
 */
function nodeModule(name) {
  if (Object.hasOwn(MAKERS, name) && !modules.has(name)) modules.set(name, MAKERS[name]());
  return modules.get(name);
}

/**
 * The same, for the program.
 * @param {string} name
 */
function watchedModule(name) {
  if (nodeModule(name) && !watchedModules.has(name)) watchedModules.set(name, watched(name, nodeModule(name)));
  return watchedModules.get(name);
}

// Node's modules, by name. Most are builds from npm, and the rest are written here. A program gets each module behind
// a proxy that reports any name that real Node has and the module lacks.
/* global CURSOR_METHODS, fileSystem, FOLDER, lack, makeConsole, makeProcess, report, sleep, timers */
/* exported evaluate, vendored, memoized, npmBuild, watched, isInNode, nodeModule, watchedModule, refuseNetwork */

const evaluate = eval; // called by another name, eval sees only the globals
const PROBES = ["then", "toJSON", "inspect"]; // code asks any object for these, to learn what kind of thing it is
/** @type {NodeLibrary} */
const vendored = { builds: {}, names: "" }; // main.js fills this in from the job

/** Return a function that calls `make` only once for each argument. */
function memoized(make) {
  const made = new Map();
  return (key) => {
    if (!made.has(key)) made.set(key, make(key));
    return made.get(key);
  };
}

/** Load a build when it is first used. Parsing all of them would treble the time of a run. */
const npmBuild = memoized((name) => {
  const module = { exports: {} };
  const script = `(function (module, require, process) {${vendored.builds[name]}\n})\n//# sourceURL=node:${name}`;
  const process = name === "events" ? null : nodeModule("process"); // process is itself an EventEmitter
  try {
    evaluate(script)(module, (other) => nodeModule(other.replace(/^node:|\/$/g, "")), process);
  } catch (error) {
    // The program has changed a global that the build needs. Real Node would have loaded the module before that.
    lack("have", name);
    throw error;
  }
  return module.exports;
});

/** Return whether real Node has this name anywhere. Any other name is the program's typo. */
const isInNode = (key) => vendored.names.includes(` ${key} `);

/**
 * Return a proxy that reports each real name that the object is asked for and lacks. The proxy also passes for an ES
 * module whose default export is itself, so that an import does not copy it.
 */
function watched(name, object, isReal = isInNode) {
  const proxy = new Proxy(object, {
    get(target, key) {
      if (key === "__esModule") return true;
      if (key === "default") return proxy;
      if (typeof key === "string" && !(key in target) && !PROBES.includes(key) && isReal(key))
        lack("have", `${name}.${key}`);
      return target[key];
    },
  });
  return proxy;
}

/** Report an attempt to use the network, and return the error to throw. */
function refuseNetwork(message) {
  report("refused", "use the network");
  return Object.assign(new TypeError(message), { code: "ENETUNREACH" });
}

/** Return a request that fails as it would with no network, so that a program that submits its answers still loads. */
function request() {
  const failing = new (nodeModule("stream").PassThrough)();
  timers.setImmediate(() => failing.destroy(refuseNetwork("connect ENETUNREACH")));
  return Object.assign(failing, { setHeader: () => failing, setTimeout: () => failing });
}

/** Stand in for readline's function of this name, on a stream that is no terminal. npm has no build for browsers. */
function createInterface(options, secondArgument) {
  const { input, output } = options.input ? options : { input: options, output: secondArgument };
  const reader = new (nodeModule("events").EventEmitter)();
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  const unread = []; // the lines that a `for await` loop has yet to take
  let unfinished = "";
  let endedInReturn = false;
  let onAnswer = null;
  let wakeLoop = null;

  function giveLine(line) {
    const callback = onAnswer;
    onAnswer = null;
    if (callback) return callback(line);
    unread.push(line);
    wakeLoop?.();
    reader.emit("line", line);
  }

  function takeChunk(chunk) {
    if (reader.closed) return;
    const text = typeof chunk === "string" ? chunk : decoder.decode(chunk, { stream: true });
    const lines = (unfinished + (endedInReturn ? text.replace(/^\n/, "") : text)).split(/\r\n|\n|\r/);
    unfinished = lines.pop();
    endedInReturn = text.endsWith("\r");
    lines.forEach(giveLine);
  }

  function takeEnd() {
    if (unfinished && !reader.closed) giveLine(unfinished);
    close();
  }

  function close() {
    if (reader.closed) return;
    reader.closed = true;
    wakeLoop?.();
    reader.emit("close");
  }

  function question(prompt, ...rest) {
    if (reader.closed) throw Object.assign(new Error("readline was closed"), { code: "ERR_USE_AFTER_CLOSE" });
    output?.write(prompt);
    onAnswer = rest.find((value) => typeof value === "function");
    if (!onAnswer) return new Promise((resolve) => (onAnswer = resolve));
  }

  async function* iterate() {
    while (unread.length || !reader.closed) {
      if (unread.length) yield unread.shift();
      else await new Promise((resolve) => (wakeLoop = resolve));
    }
  }

  // Node reads a real file only after the pending promises have settled, but memfs does not wait for them.
  input.on("data", (chunk) => timers.setImmediate(takeChunk, chunk));
  input.on("end", () => timers.setImmediate(takeEnd));
  const methods = { close, question, prompt() {}, setPrompt() {}, [Symbol.asyncIterator]: iterate };
  return watched("readline.Interface", Object.assign(reader, { input, output, closed: false }, methods));
}

function makeUtil() {
  timers.setTimeout[npmBuild("util").promisify.custom] = sleep; // for util.promisify(setTimeout)
  const { inspect, format, formatWithOptions, stripVTControlCharacters } = npmBuild("inspect");
  const formatting = { inspect, format, formatWithOptions, stripVTControlCharacters, TextDecoder, TextEncoder };
  return {
    ...npmBuild("util"),
    ...formatting,
    isDeepStrictEqual: (one, other) => npmBuild("comparisons").isDeepStrictEqual(one, other),
    styleText: (style, text) => text, // Node does the same when its output is no terminal
  };
}

const PLAIN_BUILDS = ["assert", "buffer", "events", "path", "stream", "string_decoder"];
const MAKERS = {
  "assert/strict": () => npmBuild("assert").strict,
  console: () => makeConsole(),
  fs: () => fileSystem.fs,
  "fs/promises": () => fileSystem.promises,
  http: () => ({ request, get: request }),
  https: () => ({ request, get: request }),
  os: () => ({ EOL: "\n", homedir: () => "/aoc", tmpdir: () => "/tmp", platform: () => "linux" }),
  "path/posix": () => npmBuild("path"),
  perf_hooks: () => ({ performance, PerformanceObserver }),
  process: () => makeProcess(),
  readline: () => ({ createInterface, ...CURSOR_METHODS }),
  "readline/promises": () => ({ createInterface }),
  "stream/promises": () => npmBuild("stream").promises,
  timers: () => timers,
  "timers/promises": () => ({ setTimeout: sleep, setImmediate: (value) => sleep(0, value) }),
  url: () => ({
    URL,
    URLSearchParams,
    fileURLToPath: (url) => decodeURIComponent(new URL(url).pathname),
    pathToFileURL: (path) => new URL(path, `file://${FOLDER}/`),
  }),
  util: makeUtil,
};

/** Return a module for the sandbox's own use, or undefined if there is no such module here. */
const nodeModule = memoized((name) => {
  if (PLAIN_BUILDS.includes(name)) return npmBuild(name);
  if (Object.hasOwn(MAKERS, name)) return MAKERS[name]();
});

/** Return a module for the program's use, or undefined if there is no such module here. */
const watchedModule = memoized((name) => nodeModule(name) && watched(name, nodeModule(name)));

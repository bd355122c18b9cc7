// Node's process: its event loop, its standard streams and console, and how it exits.
//
// Timers fire in their order but with no wait, and the program has ended when nothing is left to do.
/* global absolute, fileSystem, finish, memoized, npmBuild, nodeModule, watched, write */
/* exported timers, sleep, runLoop, trackBrowserWork, CURSOR_METHODS, makeProcess, makeConsole, exitWith */

const realTimeout = setTimeout.bind(self);
const waiting = new Set();
const browserWork = new Set();
let now = 0;
let timersMade = 0;
let isExiting = false;

class Timer {
  id = ++timersMade;
  isReferenced = true;

  constructor(action, delay, repeats) {
    this.action = action;
    this.delay = delay;
    this.repeats = repeats;
    this.refresh();
  }

  refresh() {
    this.at = now + this.delay;
    waiting.add(this);
    return this;
  }

  ref = () => Object.assign(this, { isReferenced: true });
  unref = () => Object.assign(this, { isReferenced: false });
  hasRef = () => this.isReferenced;
  [Symbol.toPrimitive] = () => this.id;
}

function clearTimer(timerOrId) {
  for (const timer of waiting) if (timer.id === Number(timerOrId)) waiting.delete(timer);
}

const atLeastOne = (delay) => Math.max(Number(delay) || 0, 1);
const timers = {
  setTimeout: (action, delay, ...values) => new Timer(() => action(...values), atLeastOne(delay), false),
  setInterval: (action, delay, ...values) => new Timer(() => action(...values), atLeastOne(delay), true),
  setImmediate: (action, ...values) => new Timer(() => action(...values), 0, false),
  clearTimeout: clearTimer,
  clearInterval: clearTimer,
  clearImmediate: clearTimer,
};
const sleep = (delay, value) => new Promise((resolve) => timers.setTimeout(resolve, delay, value));

/** Keep the event loop going while the browser works for the program on another thread, as when it reads a Blob. */
function trackBrowserWork() {
  function track(owner, method) {
    const real = owner[method];
    if (!real) return;
    owner[method] = function (...values) {
      const work = real.apply(this, values).finally(() => browserWork.delete(work));
      browserWork.add(work);
      return work;
    };
  }
  for (const method of ["text", "arrayBuffer", "bytes"]) track(Blob.prototype, method);
  for (const method of ["text", "arrayBuffer", "bytes", "blob", "json"]) track(Response.prototype, method);
  for (const method of ["compile", "instantiate"]) track(WebAssembly, method);
}

/** Fire the timers in order, and resolve when the program has nothing left to do. */
async function runLoop(onError) {
  const { port1, port2 } = new MessageChannel();
  for (;;) {
    // A message arrives after the pending promises have settled, and sooner than a real timer would fire.
    port2.postMessage(null);
    await new Promise((resolve) => (port1.onmessage = resolve));
    if (browserWork.size) continue;
    if (![...waiting].some((timer) => timer.isReferenced)) break;
    const next = [...waiting].reduce((first, timer) => (timer.at < first.at ? timer : first));
    now = next.at;
    waiting.delete(next);
    if (next.repeats) next.refresh();
    try {
      next.action();
    } catch (error) {
      onError(error);
    }
  }
  await new Promise((resolve) => realTimeout(resolve)); // the browser reports an unhandled rejection a little later
}

const nothing = () => {};
const CURSOR_METHODS = { cursorTo: nothing, moveCursor: nothing, clearLine: nothing, clearScreenDown: nothing };
const PIPE_PROPERTIES = { writable: true, writableNeedDrain: false, isTTY: false, columns: 80, rows: 24 };

const emitterWith = (...members) => Object.assign(new (npmBuild("events").EventEmitter)(), ...members);

function outputStream(name, fd) {
  function put(data, ...rest) {
    write(name, data instanceof Uint8Array ? data : String(data));
    if (typeof rest.at(-1) === "function") queueMicrotask(rest.at(-1));
    return true;
  }
  const stream = emitterWith({ fd, write: put, end: (data = "") => put(data) }, PIPE_PROPERTIES, CURSOR_METHODS);
  return watched(`process.std${name}`, stream);
}

function inputStream() {
  function pushAll() {
    const bytes = fileSystem.fs.readFileSync(0);
    stream.push(bytes.length ? bytes : null);
  }
  const stream = new (nodeModule("stream").Readable)({ read: () => timers.setImmediate(pushAll) });
  return Object.assign(stream, { fd: 0, isTTY: false, setRawMode: nothing, ref: nothing, unref: nothing });
}

function hrtime(since = [0, 0]) {
  const nanoseconds = Math.round(performance.now() * 1e6) - since[0] * 1e9 - since[1];
  return [Math.floor(nanoseconds / 1e9), nanoseconds % 1e9];
}
hrtime.bigint = () => BigInt(Math.round(performance.now() * 1e6));

function makeProcess() {
  const process = emitterWith({
    argv: [],
    execArgv: [],
    env: {},
    pid: 1,
    getuid: () => 0,
    getgid: () => 0,
    platform: "linux",
    version: "v24.0.0",
    versions: { node: "24.0.0" },
    exitCode: undefined,
    stdout: outputStream("out", 1),
    stderr: outputStream("err", 2),
    cwd: () => fileSystem.folder,
    chdir: (path) => void (fileSystem.folder = absolute(path)),
    nextTick: (action, ...values) => queueMicrotask(() => action(...values)),
    emitWarning: nothing,
    memoryUsage: () => ({ rss: 0, heapTotal: 0, heapUsed: 0, external: 0, arrayBuffers: 0 }),
    uptime: () => performance.now() / 1000,
    hrtime,
    exit(status = process.exitCode) {
      process.exitCode = status;
      exitWith();
      // The run is over and the page will end this worker. Throwing only spares the worker some work until then.
      throw new Error("The program has exited.");
    },
  });
  return Object.defineProperty(process, "stdin", { get: memoized(inputStream), enumerable: true });
}

function makeConsole() {
  // Node's own formatter is slow to load, and plain words and positive whole numbers do not need it.
  const isPlain = (value) => (typeof value === "string" ? !value.includes("%") : Number.isInteger(value) && value > 0);
  function print(stream, values) {
    const text = values.every(isPlain) ? values.join(" ") : npmBuild("inspect").format(...values);
    nodeModule("process")[stream].write(`${text}\n`);
  }
  const log = (...values) => print("stdout", values);
  const error = (...values) => print("stderr", values);
  const printing = { log, info: log, debug: log, table: log, error, warn: error };
  return {
    // The browser's other methods, such as time and count, would print where no one reads.
    ...Object.fromEntries(Object.keys(console).map((name) => [name, nothing])),
    ...printing,
    group: (...label) => (label.length ? log(...label) : undefined),
    dir: (value, options) => log(npmBuild("inspect").inspect(value, options)),
    assert: (holds, ...values) => (holds ? undefined : error("Assertion failed", ...values)),
  };
}

/**
 * Call the program's exit listeners, and end the run.
 * @param {RunReply} [reply]
 */
function exitWith(reply = {}) {
  const process = nodeModule("process");
  if (!isExiting) {
    isExiting = true;
    process.emit("exit", reply.status ?? process.exitCode ?? 0);
  }
  finish({ status: Number(process.exitCode) || 0, ...reply });
}

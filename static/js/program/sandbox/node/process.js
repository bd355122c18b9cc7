// Node's process and console.
/* global absolute, fileSystem, finish, npmBuild, nodeModule, once, timers, watched, write */
/* exported nodeProcess, nodeConsole, exitWith */

const nothing = () => {};

/** @param {"out" | "err"} stream */
function outputStream(stream) {
  function put(data, ...rest) {
    write(stream, data instanceof Uint8Array ? data : String(data));
    if (typeof rest.at(-1) === "function") queueMicrotask(rest.at(-1));
    return true;
  }
  const members = {
    fd: stream === "out" ? 1 : 2,
    write: put,
    end: (data = "") => put(data),
    ...{ writable: true, writableNeedDrain: false, isTTY: false, columns: 80, rows: 24 },
    ...{ cursorTo: nothing, moveCursor: nothing, clearLine: nothing, clearScreenDown: nothing },
  };
  return watched(`process.std${stream}`, Object.assign(new (npmBuild("events").EventEmitter)(), members));
}

function inputStream() {
  const stream = new (nodeModule("stream").Readable)({
    read: () =>
      timers.setImmediate(() => {
        const bytes = fileSystem.fs.readFileSync(0);
        stream.push(bytes.length ? bytes : null);
      }),
  });
  return Object.assign(stream, { fd: 0, isTTY: false, setRawMode: nothing, ref: nothing, unref: nothing });
}

function hrtime(since = [0, 0]) {
  const nanoseconds = Math.round(performance.now() * 1e6) - since[0] * 1e9 - since[1];
  return [Math.floor(nanoseconds / 1e9), nanoseconds % 1e9];
}
hrtime.bigint = () => BigInt(Math.round(performance.now() * 1e6));

let isExiting = false;

/**
 * End the run, once the program's listeners for that have had their turn.
 * @param {RunReply} [reply]
 */
function exitWith(reply = {}) {
  const process = nodeProcess();
  if (!isExiting) {
    isExiting = true;
    process.emit("exit", reply.status ?? process.exitCode ?? 0);
  }
  finish({ status: Number(process.exitCode) || 0, ...reply });
}

const nodeProcess = once(() => {
  const process = Object.assign(new (npmBuild("events").EventEmitter)(), {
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
    stdout: outputStream("out"),
    stderr: outputStream("err"),
    cwd: () => fileSystem.folder,
    chdir: (path) => void (fileSystem.folder = absolute(fileSystem.folder, path)),
    nextTick: (action, ...values) => queueMicrotask(() => action(...values)),
    emitWarning: nothing,
    memoryUsage: () => ({ rss: 0, heapTotal: 0, heapUsed: 0, external: 0, arrayBuffers: 0 }),
    uptime: () => performance.now() / 1000,
    hrtime,
    exit(status = process.exitCode) {
      process.exitCode = status;
      exitWith();
      // The run is over and the page will end this worker, so this only saves it some work.
      throw new Error("The program has exited.");
    },
  });
  return Object.defineProperty(process, "stdin", { get: once(inputStream), enumerable: true });
});

/** Node's own format is loaded only for more than plain words and whole numbers. */
function formatted(values) {
  const isPlain = (value) => (typeof value === "string" ? !value.includes("%") : Number.isInteger(value) && value > 0);
  return values.every(isPlain) ? values.join(" ") : npmBuild("inspect").format(...values);
}

const printer =
  (stream) =>
  (...values) =>
    void nodeProcess()[stream].write(`${formatted(values)}\n`);
const [printOut, printErr] = [printer("stdout"), printer("stderr")];

const nodeConsole = {
  // What is left of the browser's own, such as time and count, prints where no one reads it.
  ...Object.fromEntries(Object.keys(console).map((name) => [name, nothing])),
  ...{ log: printOut, info: printOut, debug: printOut, table: printOut, error: printErr, warn: printErr },
  group: (...label) => void (label.length && printOut(...label)),
  dir: (value, options) => printOut(npmBuild("inspect").inspect(value, options)),
  assert: (holds, ...values) => void (holds || printErr("Assertion failed", ...values)),
};

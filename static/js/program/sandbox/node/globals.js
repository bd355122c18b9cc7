// The globals of Node, and as much of Deno and Bun as a day's program uses.
/* global fileSystem, FOLDER, lack, nodeModule, refuseNetwork, report, timers, watched, watchedModule */
/* exported setGlobals */

// No list says what Deno and Bun have, so whatever is asked of them and missing counts as lacking.
const watchedForAny = (name, object) => watched(name, object, () => true);

const textAt = (path) => fileSystem.fs.readFileSync(path, "utf8");
const bytesAt = (path) => new Uint8Array(fileSystem.fs.readFileSync(path));
const later =
  (action) =>
  async (/** @type {any[]} */ ...given) =>
    action(...given);

function streamAt(path) {
  const pull = (controller) => (controller.enqueue(bytesAt(path)), controller.close());
  return new ReadableStream({ pull }, { highWaterMark: 0 });
}

function deno(process) {
  const save = (path, data) => fileSystem.fs.writeFileSync(path, data);
  const output = (name) => {
    const writeSync = (bytes) => (process[name].write(bytes), bytes.length);
    return watchedForAny(`Deno.${name}`, { writeSync, write: later(writeSync), isTerminal: () => false });
  };
  return watchedForAny("Deno", {
    args: process.argv.slice(2),
    exit: process.exit,
    cwd: process.cwd,
    env: watchedForAny("Deno.env", { get: (name) => process.env[name], has: (name) => name in process.env }),
    test() {}, // as under `deno run`
    ...{ readTextFileSync: textAt, readTextFile: later(textAt), readFileSync: bytesAt, readFile: later(bytesAt) },
    ...{ writeTextFileSync: save, writeTextFile: later(save) },
    stdin: watchedForAny("Deno.stdin", { readable: streamAt(0), isTerminal: () => false }),
    stdout: output("stdout"),
    stderr: output("stderr"),
  });
}

function bun(process) {
  nodeModule("console")[Symbol.asyncIterator] = () =>
    nodeModule("readline").createInterface(process.stdin)[Symbol.asyncIterator]();
  const file = (path) =>
    watchedForAny("Bun.file()", {
      text: async () => textAt(path),
      bytes: async () => bytesAt(path),
      arrayBuffer: async () => bytesAt(path).buffer,
      exists: async () => fileSystem.fs.existsSync(path),
      stream: () => streamAt(path),
    });
  return watchedForAny("Bun", {
    argv: process.argv,
    main: process.argv[1],
    env: process.env,
    file,
    stdin: file(0),
    sleep: nodeModule("timers/promises").setTimeout,
    sleepSync() {},
    nanoseconds: () => Number(process.hrtime.bigint()),
  });
}

/** A file, or the day's input on Advent of Code, is the grid. */
async function fetchFile(resource) {
  const url = new URL(resource.url ?? resource, `file://${FOLDER}/`);
  if (url.protocol === "file:") return new Response(bytesAt(url));
  if (/^https:\/\/adventofcode\.com\/.*\/input$/.test(url.href)) return new Response(bytesAt("/aoc/downloaded.txt"));
  throw refuseNetwork("fetch failed");
}

/** With one thread, shared memory is only ever used to sleep. memfs knows such a buffer by this getter. */
class UnsharedBuffer extends ArrayBuffer {
  #size = super.byteLength;

  get byteLength() {
    return this.#size;
  }
}

function noWorker() {
  lack("fork");
  throw new Error("Workers cannot start here");
}

/** A global that is made when it is first used, and that the program may replace. */
function defineLazily(name, get) {
  const set = (value) => Object.defineProperty(self, name, { value, writable: true, configurable: true });
  Object.defineProperty(self, name, { get, set, configurable: true });
}

/** @param {RunJob} job */
function setGlobals(job) {
  const process = nodeModule("process");
  process.argv = ["node", `${FOLDER}/${job.main}`, ...job.arguments];
  Object.assign(self, timers, {
    global: self,
    process: watchedModule("process"),
    console: watchedModule("console"),
    fetch: fetchFile,
    Deno: deno(process),
    Bun: bun(process),
    // Deno and Bun answer these at once when no one is at a keyboard.
    ...{ prompt: () => null, confirm: () => false, alert() {} },
  });
  defineLazily("Buffer", () => nodeModule("buffer").Buffer);
  defineLazily("location", () => undefined); // a worker's own cannot be assigned to, and a program may want the name
  Object.assign(self, { SharedArrayBuffer: UnsharedBuffer, Worker: noWorker });
  Object.assign(Atomics, { wait: () => "timed-out" });

  // This is the source as it runs, which may be part of a line, or a line without its types.
  const { toString } = Function.prototype;
  Function.prototype.toString = function () {
    const source = toString.call(this);
    if (Object.values(job.scripts).some(({ texts }) => texts.some((text) => text.includes(source))))
      report("quoted", source);
    return source;
  };
}

// The globals of Node, and as much of Deno and Bun as a puzzle's solution uses.
/* global fileSystem, FOLDER, lack, nodeModule, refuseNetwork, report, sleep, timers, watched, watchedModule */
/* exported setGlobals */

// There is no list of the names in Deno and Bun, so every missing name counts as one that the sandbox lacks.
const watchedForAny = (name, object) => watched(name, object, () => true);

const readText = (path) => fileSystem.fs.readFileSync(path, "utf8");
const readBytes = (path) => new Uint8Array(fileSystem.fs.readFileSync(path));

function readAsStream(path) {
  function pull(controller) {
    controller.enqueue(readBytes(path));
    controller.close();
  }
  return new ReadableStream({ pull }, { highWaterMark: 0 });
}

function makeDeno(process) {
  function output(name) {
    function writeSync(bytes) {
      process[name].write(bytes);
      return bytes.length;
    }
    const members = { writeSync, write: async (bytes) => writeSync(bytes), isTerminal: () => false };
    return watchedForAny(`Deno.${name}`, members);
  }
  return watchedForAny("Deno", {
    args: process.argv.slice(2),
    exit: process.exit,
    cwd: process.cwd,
    env: watchedForAny("Deno.env", { get: (name) => process.env[name], has: (name) => name in process.env }),
    test() {}, // `deno run` runs no tests either
    readTextFileSync: readText,
    readTextFile: async (path) => readText(path),
    readFileSync: readBytes,
    readFile: async (path) => readBytes(path),
    writeTextFileSync: (path, text) => fileSystem.fs.writeFileSync(path, text),
    writeTextFile: async (path, text) => fileSystem.fs.writeFileSync(path, text),
    stdin: watchedForAny("Deno.stdin", { readable: readAsStream(0), isTerminal: () => false }),
    stdout: output("stdout"),
    stderr: output("stderr"),
  });
}

function makeBun(process) {
  // In Bun, `for await (const line of console)` reads standard input.
  nodeModule("console")[Symbol.asyncIterator] = () =>
    nodeModule("readline").createInterface(process.stdin)[Symbol.asyncIterator]();
  const file = (path) =>
    watchedForAny("Bun.file()", {
      text: async () => readText(path),
      bytes: async () => readBytes(path),
      arrayBuffer: async () => readBytes(path).buffer,
      exists: async () => fileSystem.fs.existsSync(path),
      stream: () => readAsStream(path),
    });
  return watchedForAny("Bun", {
    argv: process.argv,
    main: process.argv[1],
    env: process.env,
    file,
    stdin: file(0),
    sleep,
    sleepSync() {},
    nanoseconds: () => Number(process.hrtime.bigint()),
  });
}

/** Stand in for fetch. It reads files, gives the grid for an input on Advent of Code, and refuses all else. */
async function fetchFile(resource) {
  const url = new URL(resource.url ?? resource, `file://${FOLDER}/`);
  if (url.protocol === "file:") return new Response(readBytes(url));
  if (/^https:\/\/adventofcode\.com\/.*\/input$/.test(url.href)) return new Response(readBytes("/aoc/downloaded.txt"));
  throw refuseNetwork("fetch failed");
}

/** A program with one thread uses shared memory only to sleep. memfs recognises such a buffer by this getter. */
class UnsharedBuffer extends ArrayBuffer {
  #size = super.byteLength;

  get byteLength() {
    return this.#size;
  }
}

function refuseWorker() {
  lack("fork");
  throw new Error("Workers cannot start here");
}

/** Define a global that is made when it is first used, and that the program may replace. */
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
    Deno: makeDeno(process),
    Bun: makeBun(process),
    SharedArrayBuffer: UnsharedBuffer,
    Worker: refuseWorker,
  });
  // Deno and Bun answer these at once when no one is at a keyboard.
  Object.assign(self, { prompt: () => null, confirm: () => false, alert() {} });
  defineLazily("Buffer", () => nodeModule("buffer").Buffer);
  defineLazily("location", () => undefined); // a worker's location is read-only, and a program may want the name
  Object.assign(Atomics, { wait: () => "timed-out" });

  // A function's text may be part of a line, or a line without its types. The page must withhold that text too.
  const { toString } = Function.prototype;
  Function.prototype.toString = function () {
    const source = toString.call(this);
    if (Object.values(job.scripts).some(({ texts }) => texts.some((text) => text.includes(source))))
      report("quoted", source);
    return source;
  };
}

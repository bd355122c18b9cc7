// As much of Node.js, Deno and Bun as a day's program uses. Any file that is read and was not supplied is the grid.
/* global write */
/* exported nodeFor, Exit */

class Exit {
  constructor(status) {
    this.status = Number(status) || 0;
  }
}

class Bytes extends Uint8Array {
  static from = (text) => new Bytes(typeof text === "string" ? new TextEncoder().encode(text) : text);
  toString = () => new TextDecoder().decode(this);
}

class EventEmitter {
  #listeners = [];
  on = (type, listener) => this.#listeners.push([type, listener]) && this;
  once = this.on;
  addListener = this.on;
  emit = (type, ...values) =>
    this.#listeners.filter(([its]) => its === type).map(([, listener]) => listener(...values)).length > 0;
}

function inspect(value, depth = 0) {
  if (typeof value === "string") return depth ? `'${value}'` : value;
  if (typeof value !== "object" || value === null || value instanceof Error || value instanceof Bytes)
    return String(value);
  if (depth > 2) return "[Object]";
  if (value[Symbol.iterator]) return `[ ${Array.from(value, (each) => inspect(each, depth + 1)).join(", ")} ]`;
  return `{ ${Object.entries(value)
    .map(([key, each]) => `${key}: ${inspect(each, depth + 1)}`)
    .join(", ")} }`;
}

function format(...values) {
  if (typeof values[0] === "string") {
    values[0] = values[0].replace(/%[sdifoOjc]/g, (mark) =>
      values.length < 2 ? mark : inspect(values.splice(1, 1)[0]).repeat(mark !== "%c"),
    );
  }
  return values.map((each) => inspect(each)).join(" ");
}

function assertModule() {
  const assert = (holds, message = "Assertion failed") => {
    if (!holds) throw Object.assign(new Error(message), { name: "AssertionError" });
  };
  const equal = (got, wanted, message) =>
    assert(inspect(got) === inspect(wanted), message ?? `${inspect(got)} !== ${inspect(wanted)}`);
  return Object.assign(assert, {
    ok: assert,
    strict: assert,
    equal,
    strictEqual: equal,
    deepEqual: equal,
    deepStrictEqual: equal,
  });
}

/**
 * `later` runs a function once the program has nothing else to do.
 * @param {RunJob} job
 * @param {(action: () => void) => void} later
 */
function nodeFor({ text, files, main, arguments: extra }, later) {
  const basename = (path, ending = "") =>
    String(path)
      .split(/[\\/]/)
      .pop()
      .replace(new RegExp(`${ending.replace(/\W/g, "\\$&")}$`), "");
  const written = {};
  const nothing = () => {};

  function read(path) {
    const found = [0, "/dev/stdin"].includes(path) ? (text ?? "") : (written[path] ?? files[basename(path)] ?? text);
    if (found === null) throw new Error(`ENOENT: no such file or directory, open '${path}'`);
    return found;
  }
  const readFileSync = (path, options) =>
    typeof options === "string" || options?.encoding ? read(path) : Bytes.from(read(path));
  const writeFileSync = (path, data) => (path === 1 ? write("out", String(data)) : void (written[path] = String(data)));

  /** Its chunks come as events, or by iteration. */
  function streamOf(chunks) {
    const stream = Object.assign(new EventEmitter(), {
      fd: 0,
      chunks,
      read: () => chunks.shift() ?? null,
      async *[Symbol.asyncIterator]() {
        yield* chunks;
      },
    });
    for (const name of ["setEncoding", "resume", "pause", "close", "setRawMode", "prompt"]) stream[name] = () => stream;
    later(() => {
      stream.emit("readable");
      for (const chunk of chunks) for (const type of ["data", "line"]) stream.emit(type, chunk);
      for (const type of ["end", "close"]) stream.emit(type);
    });
    return stream;
  }

  function createInterface(options) {
    const lines = (options.input ?? options).chunks.join("").match(/.*\n|.+/g) ?? [];
    const stream = streamOf(lines.map((line) => line.replace("\n", "")));
    const question = (prompt, answered) => {
      write("out", prompt);
      return Promise.resolve(stream.read() ?? "").then(answered);
    };
    return Object.assign(stream, { question });
  }

  const promises = {
    readFile: async (...given) => readFileSync(...given),
    writeFile: async (...given) => writeFileSync(...given),
  };
  promises.open = async (path) => ({
    readFile: (options) => promises.readFile(path, options),
    readLines: () => createInterface(fs.createReadStream(path)),
    createReadStream: () => fs.createReadStream(path),
    close: async () => {},
  });
  const fs = {
    readFileSync,
    writeFileSync,
    promises,
    appendFileSync: nothing,
    mkdirSync: nothing,
    openSync: (path) => path,
    existsSync: () => text !== null,
    createReadStream: (path) => streamOf([read(path)]),
    readFile: (path, ...rest) =>
      promises.readFile(path, rest.at(-2)).then(
        (data) => later(() => rest.at(-1)(null, data)),
        (error) => later(() => rest.at(-1)(error)),
      ),
  };
  const join = (...parts) => parts.join("/");
  const dirname = (path) => String(path).replace(/\/?[^/]*$/, "") || ".";
  const parse = (path) => ({ dir: dirname(path), base: basename(path), name: basename(path).replace(/\.\w*$/, "") });
  const exit = (status) => {
    throw new Exit(status);
  };
  const writer = (stream) => ({ write: (data) => write(stream, String(data)) ?? true, columns: 80 });
  const hrtime = Object.assign(() => [0, Math.round(performance.now() * 1e6)], { bigint: () => BigInt(hrtime()[1]) });
  let stdin;
  const process = Object.assign(new EventEmitter(), {
    argv: ["node", `/aoc/${main}`, ...extra],
    env: {},
    platform: "linux",
    stdout: writer("out"),
    stderr: writer("err"),
    cwd: () => "/aoc",
    nextTick: (action, ...values) => Promise.resolve().then(() => action(...values)),
    memoryUsage: () => ({ heapUsed: 0, rss: 0 }),
    exit,
    hrtime,
  });
  Object.defineProperty(process, "stdin", { get: () => (stdin ??= streamOf([read(0)])) });

  const printer =
    (stream) =>
    (...values) =>
      write(stream, `${format(...values)}\n`);
  const [log, error] = [printer("out"), printer("err")];
  const printing = {
    log,
    info: log,
    debug: log,
    dir: log,
    table: log,
    error,
    warn: error,
    assert: (holds, ...values) => holds || error("Assertion failed", ...values),
  };
  /** @type {typeof ReadableStream & { from?: (chunks: Bytes[]) => ReadableStream }} */
  const Stream = ReadableStream; // only some browsers have `from`
  const blobOf = (path) => ({
    text: async () => read(path),
    bytes: async () => Bytes.from(read(path)),
    arrayBuffer: async () => Bytes.from(read(path)).buffer,
    exists: async () => text !== null,
    stream: () => Stream.from?.([Bytes.from(read(path))]) ?? new Blob([read(path)]).stream(),
  });
  const realFetch = fetch;
  const isFile = (url) => !/^https?:/.test(url) || /^https:\/\/adventofcode\.com\/.*\/input$/.test(url);
  const promisify =
    (action) =>
    (...given) =>
      new Promise((resolve, reject) =>
        action(...given, (failure, value) => (failure ? reject(failure) : resolve(value))),
      );

  return {
    modules: {
      fs,
      process,
      "fs/promises": promises,
      path: {
        join,
        resolve: join,
        normalize: join,
        dirname,
        basename,
        parse,
        extname: (path) => /\.\w*$/.exec(path)?.[0] ?? "",
        sep: "/",
      },
      readline: { createInterface },
      "readline/promises": { createInterface },
      os: { EOL: "\n", homedir: () => "/aoc" },
      url: {
        URL,
        fileURLToPath: (url) => new URL(url).pathname,
        pathToFileURL: (path) => new URL(path, "file:///aoc/"),
      },
      util: {
        format,
        inspect: (value) => inspect(value),
        promisify,
        TextDecoder,
        isDeepStrictEqual: (one, other) => inspect(one) === inspect(other),
      },
      events: Object.assign(EventEmitter, {
        EventEmitter,
        once: (emitter, type) => new Promise((resolve) => emitter.once(type, resolve)),
      }),
      assert: assertModule(),
      "assert/strict": assertModule(),
      perf_hooks: { performance },
      console: printing,
      buffer: { Buffer: Bytes },
    },
    globals: {
      process,
      global: globalThis,
      fetch: async (url, ...rest) =>
        isFile(url.url ?? url) ? { ok: true, status: 200, ...blobOf(url) } : realFetch(url, ...rest),
      Buffer: Object.assign(Bytes, { concat: (chunks) => Bytes.from(chunks.join("")) }),
      console: new Proxy(printing, { get: (known, name) => known[name] ?? nothing }),
      Deno: {
        args: extra,
        exit,
        cwd: process.cwd,
        env: { get: nothing },
        readTextFileSync: read,
        readTextFile: async (path) => read(path),
        readFileSync,
        readFile: promises.readFile,
        stdin: {
          get readable() {
            return blobOf(0).stream();
          },
        },
      },
      Bun: { argv: process.argv, env: {}, file: blobOf, stdin: blobOf(0), nanoseconds: () => hrtime()[1] },
    },
  };
}

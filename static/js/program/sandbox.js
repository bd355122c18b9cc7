// Runs a program in a worker, inside a frame that has no origin and no network. Whatever a worker sends may be the
// program's doing, so it is only ever used as text.

import { byId } from "../common.js";
import { element } from "../notice.js";
import { asCommonJs } from "./languages.js";

const STATIC = new URL("../../", import.meta.url);
const PYODIDE = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"];
const PYTHON_ASSETS = [
  ...PYODIDE.map((name) => `vendor/pyodide/${name}`),
  ...["run", "environment", "mend"].map((name) => `js/program/sandbox/python/${name}.py`),
  "vendor/python-names.txt",
];
const NUMPY = "vendor/numpy-wheel.zip";
const LACKS_NUMPY = /^import numpy(?:\.|$)/;
const NODE_WORKER = ["node/modules", "node/disk", "node/process", "node/globals", "node/main"];
// hatch_build.py makes these.
const NODE_BUILDS = "assert buffer comparisons events fs inspect path stream string_decoder util".split(" ");
const START_SECONDS = 120;
const GRACE_SECONDS = 1.5; // Python stops itself, unless it is busy outside the interpreter
const KEPT_CHARACTERS = 100_000; // at each end of each stream

const settings = byId("source").dataset;
const frame = Object.assign(element("iframe", { hidden: true }), { sandbox: "allow-scripts", src: settings.frameUrl });
const frameLoaded = new Promise((resolve) => frame.addEventListener("load", resolve));
document.body.append(frame);
let workersMade = 0;

async function fetchStatic(path, signal) {
  const response = await fetch(new URL(path, STATIC), { signal });
  if (!response.ok) throw new TypeError(`${path} was not fetched`);
  return response;
}

export const fetchText = async (path) => (await fetchStatic(path)).text();

/** Resolve to the bytes of a response, and call `onPart` with the size of each part as it arrives. */
async function readBytes(response, onPart) {
  const reader = response.body.getReader();
  const chunks = [];
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    chunks.push(part.value);
    onPart(part.value.length);
  }
  return new Blob(chunks).arrayBuffer();
}

/** Fetch the named files of a language's worker, and join them into one script after the files that both share. */
async function fetchScript(names) {
  const files = ["worker", "inputs", ...names].map((name) => `js/program/sandbox/${name}.js`);
  const parts = await Promise.all(files.map(fetchText));
  return `(() => {\n${parts.join("\n")}\n})();`;
}

class SandboxWorker {
  #id = workersMade++;
  #channel = new MessageChannel();

  constructor(script) {
    this.#tellFrame({ script }, [this.#channel.port2]);
  }

  end() {
    this.#channel.port1.close();
    this.#tellFrame({}, []);
  }

  async #tellFrame(message, ports) {
    await frameLoaded;
    frame.contentWindow.postMessage({ id: this.#id, ...message }, "*", ports);
  }

  /**
   * Send a job, and resolve to what the worker printed and reported. `reply` is missing if it took too long.
   * @param {WorkerJob} job
   * @param {number} seconds
   * @param {AbortSignal} [signal]
   * @param {(told: string) => number} [listen] Gets each of the mender's messages. It may set the seconds anew.
   * @returns {Promise<Run>}
   */
  async ask(job, seconds, signal, listen) {
    await frameLoaded;
    signal?.throwIfAborted();
    const printed = { out: "", err: "" };
    const facts = { read: [], lacked: [], refused: [], quoted: [] };
    const began = performance.now();
    const { promise, resolve, reject } = Promise.withResolvers();
    let timer = setTimeout(resolve, 1000 * seconds);
    function restartTimer(more) {
      if (!more) return;
      clearTimeout(timer);
      timer = setTimeout(resolve, 1000 * more);
    }
    const abort = () => reject(signal.reason);
    signal?.addEventListener("abort", abort);
    this.#channel.port1.onmessage = ({ data }) => {
      if (data.reply) return resolve(data.reply);
      if (data.told) return restartTimer(listen?.(data.told));
      if (Object.hasOwn(facts, data.kind)) return facts[data.kind].push(String(data.fact));
      const stream = data.stream === "err" ? "err" : "out";
      const all = printed[stream] + String(data.text);
      const isLong = all.length > 3 * KEPT_CHARACTERS;
      printed[stream] = isLong ? `${all.slice(0, KEPT_CHARACTERS)}\n${all.slice(-KEPT_CHARACTERS)}` : all;
    };
    this.#channel.port1.postMessage(job);
    const reply = await promise;
    clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
    return { ...printed, ...facts, reply, seconds: (performance.now() - began) / 1000 };
  }
}

/** Python takes seconds to start, so one worker serves all runs for as long as it stays sound. */
export class Python {
  main = "main.py";
  loadedBytes = 0;
  /** @type {Promise<SandboxWorker> | null} */
  #starting = null;
  /** @type {ArrayBuffer | null} NumPy's wheel, once a program has imported it. */
  #numpy = null;
  #workerWithNumpy = null;

  /**
   * @param {() => void} onProgress Called whenever `loadedBytes` grows.
   * @param {(step: "fetching" | "starting" | "ready", share?: number) => void} onNumpy Called as NumPy loads.
   */
  constructor(onProgress, onNumpy) {
    this.onProgress = onProgress;
    this.onNumpy = onNumpy;
  }

  /** Resolve to the worker. Once any program has needed NumPy, the worker has it imported. */
  prepare() {
    this.#starting = (this.#starting ?? this.#start())
      .then((worker) => this.#addNumpy(worker))
      .catch((error) => {
        this.#starting = null;
        throw error;
      });
    return this.#starting;
  }

  async #start() {
    this.loadedBytes = 0;
    const assets = {};
    const download = async (path) => (assets[path.split("/").pop()] = await this.#fetchBytes(path));
    const [script] = await Promise.all([fetchScript(["python/main"]), ...PYTHON_ASSETS.map(download)]);
    const worker = new SandboxWorker(script);
    const lent = { AOCD: settings.aocd, EXAMPLE: settings.exampleGrid };
    const { reply } = await worker.ask({ assets, lent }, START_SECONDS);
    if (reply && !reply.failure) return worker;
    worker.end();
    throw new Error(`Python could not start in this browser. ${reply?.failure ?? ""}`);
  }

  async #fetchBytes(path) {
    return readBytes(await fetchStatic(path), (size) => {
      this.loadedBytes += size;
      this.onProgress();
    });
  }

  async #fetchNumpy(signal) {
    this.onNumpy("fetching");
    try {
      const response = await fetchStatic(NUMPY, signal);
      const total = Number(response.headers.get("Content-Length")); // a proxy may leave this out
      let loaded = 0;
      return await readBytes(response, (size) => {
        loaded += size;
        if (total) this.onNumpy("fetching", loaded / total);
      });
    } catch (cause) {
      signal.throwIfAborted();
      const text = "Your program imports NumPy, which could not be fetched. Check your connection, and try again.";
      throw new Error(text, { cause });
    }
  }

  async #addNumpy(worker) {
    if (!this.#numpy || worker === this.#workerWithNumpy) return worker;
    this.onNumpy("starting");
    const { reply } = await worker.ask({ numpy: this.#numpy }, START_SECONDS);
    if (!reply || reply.failure) {
      worker.end();
      this.#numpy = null; // Programs that do not import it must still run.
      throw new Error(`NumPy could not start in this browser. ${reply?.failure ?? ""}`);
    }
    this.#workerWithNumpy = worker;
    this.onNumpy("ready");
    return worker;
  }

  /**
   * Run the program. If it asks for NumPy, even in a `try`, drop that run, load NumPy and run it again.
   * @param {RunJob} job
   * @param {AbortSignal} signal
   */
  async run(job, signal) {
    const run = await this.#runOnce(job, signal);
    if (this.#numpy || !run.lacked.some((lack) => LACKS_NUMPY.test(lack))) return run;
    this.#numpy = await this.#fetchNumpy(signal);
    return this.#runOnce(job, signal);
  }

  /**
   * Have the mender try edited copies of a program that has been run.
   * @param {MendJob} job
   * @param {(told: string) => number} listen
   * @param {AbortSignal} signal
   */
  mend(job, listen, signal) {
    return this.#runOnce(job, signal, listen);
  }

  async #runOnce(job, signal, listen) {
    const worker = await this.prepare();
    // If the test was stopped during that wait, the worker is still sound, and the next test may be using it.
    signal.throwIfAborted();
    let isSound = false;
    try {
      const run = await worker.ask(job, job.seconds + GRACE_SECONDS, signal, listen);
      if (!run.reply || run.reply.isBroken || run.reply.failure) return run;
      // Importing a library's module can take longer than the run, so it is done once more, for all later runs.
      const { imported } = run.reply;
      const { reply } = imported?.length ? await worker.ask({ preload: imported }, START_SECONDS, signal) : run;
      isSound = Boolean(reply) && !reply.failure;
      return run;
    } finally {
      if (!isSound) {
        worker.end();
        this.#starting = null;
      }
    }
  }
}

/** Each run of JavaScript has a worker of its own, since nothing else gives fresh globals or stops a loop. */
export class JavaScript {
  main = "main.js";
  /** @type {SandboxWorker | null} */
  #spare = null;

  /** @param {ProgramFiles} files */
  async prepare(files) {
    const [{ transform }, script, names, ...builds] = await Promise.all([
      import(new URL("vendor/sucrase.js", STATIC).href),
      fetchScript(NODE_WORKER),
      fetchText("vendor/node-names.txt"),
      ...NODE_BUILDS.map(async (name) => [name, await fetchText(`vendor/node-${name}.js`)]),
    ]);
    const sources = Object.entries(files).filter(([name]) => /\.[cm]?[jt]s$/.test(name));
    this.script = script;
    this.vendored = { names: ` ${names} `, builds: Object.fromEntries(builds) };
    this.scripts = Object.fromEntries(sources.map(([name, source]) => [name, asCommonJs(transform, name, source)]));
  }

  /**
   * @param {RunJob} job
   * @param {AbortSignal} signal
   */
  async run(job, signal) {
    const worker = this.#spare ?? new SandboxWorker(this.script);
    this.#spare = new SandboxWorker(this.script);
    try {
      return await worker.ask({ ...job, vendored: this.vendored, scripts: this.scripts }, job.seconds, signal);
    } finally {
      worker.end();
    }
  }
}

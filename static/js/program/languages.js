// Each language: how to know it, and how to run a program in it.

import { asCommonJs } from "./commonjs.js";

/** @import { Sandbox, SandboxWorker } from "./sandbox.js" */

const STATIC = new URL("../../", import.meta.url);
const PYODIDE = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"];
const PYTHON_FILES = ["run.py", "imports.py", "lacks.py", "stand_ins.py"];
const PYTHON_WORKER = ["disk", "main"];
const NODE_WORKER = ["builds", "timers", "disk", "readline", "process", "modules", "globals", "loader", "main"];
// hatch_build.py makes these.
const NODE_BUILDS = "assert buffer comparisons events fs inspect path stream string_decoder util".split(" ");
const START_SECONDS = 120;
const GRACE_SECONDS = 1.5; // Python stops itself, unless it is busy outside the interpreter

const SIGNS = {
  python:
    /^\s*(?:def \w+\(.*:|from [\w.]+ import |import [\w.]+(?:, \w+| as \w+)*$|(?:for .* in|while|if|elif|with|class) .*:|print\(.*\)$)/gm,
  javascript:
    /\bconsole\.\w+\(|\brequire\(|^import .*["'];?$|\bfunction\b.*\{|\b(?:const|let) (?:\w+|[[{].*[\]}]) (?:=|of)|===|\bDeno\.|\bBun\./gm,
  other:
    /^\s*(?:(?:pub )?fn \w|func \w|fun \w|#include|package \w|using [\w .]+;|use [\w:]+.*;|let mut |end$|\(def|my [$@%]|(?:public|private) .*(?:class|void|int) )|\w::\w|println!/gm,
};

/**
 * @param {string} source
 * @returns {"python" | "javascript" | "other"}
 */
export function detect(source) {
  const head = source.slice(0, 50_000).replace(/^(.{300}).+$/gm, "$1");
  const [python, javascript, other] = Object.values(SIGNS).map((signs) => head.match(signs)?.length ?? 0);
  return 2 * other > Math.max(python, javascript) ? "other" : javascript > python ? "javascript" : "python";
}

/**
 * Without Markdown's fence, or the margin that a forum gives code. Its lines keep their numbers.
 * @param {string} source
 */
export function unwrapped(source) {
  const plain = /^\s*```/.test(source) ? source.replace(/^[ \t]*```[\w+]*[ \t]*$/gm, "") : source;
  const margin = /^[ \t]*(?=\S)/m.exec(plain)?.[0] ?? "";
  const lines = plain.split("\n");
  return lines.every((line) => line.startsWith(margin) || !line.trim())
    ? lines.map((line) => line.slice(margin.length)).join("\n")
    : plain;
}

/**
 * @param {string} path
 * @param {(bytes: number) => void} [progress]
 */
async function fetched(path, progress = () => {}) {
  const response = await fetch(new URL(path, STATIC));
  if (!response.ok) throw new TypeError(`${path} was not fetched`);
  const [reader, chunks] = [response.body.getReader(), []];
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    chunks.push(part.value);
    progress(part.value.length);
  }
  return new Blob(chunks);
}

/** @param {string} path */
export const textOf = async (path) => (await fetched(path)).text();

async function scriptOf(folder, names) {
  const files = ["worker", "inputs", ...names.map((name) => `${folder}/${name}`)];
  const parts = await Promise.all(files.map((file) => textOf(`js/program/sandbox/${file}.js`)));
  return `(() => {\n${parts.join("\n")}\n})();`;
}

/** It lasts between runs, since it takes seconds to start. */
export class Python {
  main = "main.py";
  loadedBytes = 0;
  /** @type {Promise<SandboxWorker> | null} */
  #starting = null;

  /**
   * @param {Sandbox} sandbox
   * @param {PythonStart["lent"]} lent
   * @param {(loadedBytes: number) => void} onProgress
   */
  constructor(sandbox, lent, onProgress) {
    this.sandbox = sandbox;
    this.lent = lent;
    this.onProgress = onProgress;
  }

  prepare() {
    this.#starting ??= this.#start().catch((error) => {
      this.#starting = null;
      throw error;
    });
    return this.#starting;
  }

  async #start() {
    this.loadedBytes = 0;
    const paths = [
      ...PYODIDE.map((name) => `vendor/pyodide/${name}`),
      ...PYTHON_FILES.map((name) => `js/program/sandbox/python/${name}`),
      "vendor/python-names.txt",
    ];
    const load = async (path) => [
      path.split("/").pop(),
      await (await fetched(path, (bytes) => this.onProgress((this.loadedBytes += bytes)))).arrayBuffer(),
    ];
    const [script, ...assets] = await Promise.all([scriptOf("python", PYTHON_WORKER), ...paths.map(load)]);
    const worker = await this.sandbox.start(script);
    const { reply } = await worker.ask({ assets: Object.fromEntries(assets), lent: this.lent }, START_SECONDS);
    if (reply && !reply.failure) return worker;
    worker.end();
    throw new Error(`Python could not start in this browser. ${reply?.failure ?? ""}`);
  }

  /**
   * @param {RunJob} job
   * @param {AbortSignal} signal
   */
  async run(job, signal) {
    const worker = await this.prepare();
    let isSound = false;
    try {
      const run = await worker.ask(job, job.seconds + GRACE_SECONDS, signal);
      if (!run.reply || run.reply.isBroken || run.reply.failure) return run;
      // Importing a standard module can take longer than the run, so it is done once more, for all later runs.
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

/** Each run has a worker of its own, since nothing else gives fresh globals or stops a loop. */
export class JavaScript {
  main = "main.js";
  /** @type {Promise<SandboxWorker> | null} */
  #spare = null;

  /** @param {Sandbox} sandbox */
  constructor(sandbox) {
    this.sandbox = sandbox;
  }

  /** @param {ProgramFiles} files */
  async prepare(files) {
    const [{ transform }, script, names, ...builds] = await Promise.all([
      import(new URL("vendor/sucrase.js", STATIC).href),
      scriptOf("node", NODE_WORKER),
      textOf("vendor/node-names.txt"),
      ...NODE_BUILDS.map((name) => textOf(`vendor/node-${name}.js`)),
    ]);
    /** @type {NodeStart} */
    this.node = { names: ` ${names} `, builds: Object.fromEntries(NODE_BUILDS.map((name, at) => [name, builds[at]])) };
    const sources = Object.entries(files).filter(([name]) => /\.[cm]?[jt]s$/.test(name));
    this.script = script;
    this.scripts = Object.fromEntries(sources.map(([name, source]) => [name, asCommonJs(transform, name, source)]));
  }

  /**
   * @param {RunJob} job
   * @param {AbortSignal} signal
   */
  async run(job, signal) {
    const worker = await (this.#spare ?? this.sandbox.start(this.script));
    this.#spare = this.sandbox.start(this.script);
    try {
      return await worker.ask({ ...job, ...this.node, scripts: this.scripts }, job.seconds, signal);
    } finally {
      worker.end();
    }
  }
}

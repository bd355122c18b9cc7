// Each language: how to know it, and how to run a program in it.

/** @import { Sandbox, SandboxWorker } from "./sandbox.js" */

const STATIC = new URL("../../", import.meta.url);
const PYODIDE = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"];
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

async function scriptOf(...names) {
  const parts = await Promise.all(["worker", ...names].map((name) => textOf(`js/program/sandbox/${name}.js`)));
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
    const paths = [...PYODIDE.map((name) => `vendor/pyodide/${name}`), "js/program/sandbox/python.py"];
    const load = async (path) => [
      path.split("/").pop(),
      await (await fetched(path, (bytes) => this.onProgress((this.loadedBytes += bytes)))).arrayBuffer(),
    ];
    const [script, ...assets] = await Promise.all([scriptOf("python"), ...paths.map(load)]);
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
    let run;
    try {
      return (run = await worker.ask(job, job.seconds + GRACE_SECONDS, signal));
    } finally {
      if (!run?.reply || run.reply.isBroken) {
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
    const [{ transform }, script] = await Promise.all([
      import(new URL("vendor/sucrase.js", STATIC).href),
      scriptOf("node", "javascript"),
    ]);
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
      return await worker.ask({ ...job, scripts: this.scripts }, job.seconds, signal);
    } finally {
      worker.end();
    }
  }
}

/** Line for line. Nearly all JavaScript is TypeScript too. */
function asCommonJs(transform, name, source) {
  const plain = source.replace(/^#!.*/, "").replaceAll("import.meta", "__meta__");
  let failure;
  for (const transforms of [["typescript", "imports"], ["imports"]]) {
    try {
      const { code } = transform(plain, { transforms, disableESTransforms: true });
      return /^\s*(?:import|export)\b(?!\()/m.test(plain) ? code : code.replace(/^"use strict";/, "");
    } catch (error) {
      failure ??= error;
    }
  }
  const reply = { cannot: "parse", trace: `${name}: ${failure}`, line: name === "main.js" ? failure.loc?.line : null };
  throw Object.assign(new Error(reply.trace), { reply });
}

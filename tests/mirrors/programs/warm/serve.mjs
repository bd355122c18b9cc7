// Run one JavaScript program again and again. Each line of input asks for a run, and is answered by a line.

import { Console } from "node:console";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { Readable, Writable } from "node:stream";
import { pathToFileURL } from "node:url";
import { Script } from "node:vm";

const name = process.argv[2];
// The program becomes the body of a function, whose argument holds all that any of the programs imports.
const body = readFileSync(name, "utf8")
  .replace(/^import .*/gm, "")
  .replaceAll("import.meta.url", JSON.stringify(pathToFileURL(name)));
const names = "{ fs, readFile, readFileSync, createInterface, console, process }";
const script = new Script(`"use strict"; (async (${names}) => {${body}\n})(globalThis.lent)`, name);

async function run({ text, seconds }) {
  const printed = { out: "", err: "" };
  const writingTo = (stream) =>
    new Writable({
      write(chunk, _, done) {
        printed[stream] += chunk;
        done();
      },
    });
  function read(path, encoding) {
    if (text === null && path !== 0) throw new Error(`ENOENT: no such file or directory, open '${path}'`);
    return encoding ? (text ?? "") : Buffer.from(text ?? "");
  }
  globalThis.lent = {
    fs: { readFileSync: read },
    readFile: read,
    readFileSync: read,
    createInterface,
    console: new Console(writingTo("out"), writingTo("err")),
    process: { argv: ["node", name, "input.txt"], stdin: Readable.from(text ?? "") },
  };
  try {
    await script.runInThisContext({ timeout: Math.ceil(1000 * seconds) });
    return { ...printed, status: 0 };
  } catch (error) {
    if (error.code === "ERR_SCRIPT_EXECUTION_TIMEOUT") return { ...printed, status: null };
    return { out: printed.out, err: printed.err + error, status: 1 };
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(await run(JSON.parse(line))));
}

// A program's files: the main one goes in the box, and its helpers are listed under it.

import { byId } from "../common.js";
import { element } from "../notice.js";

const boxOf = (id) => /** @type {HTMLTextAreaElement} */ (byId(id));
const LARGEST_EXAMPLE = 30; // tiles a side, as in the terminal
const USUAL_INPUT = "input.txt";
const CODE = /\.(?:py|[cm]?[jt]s)$/;
const stem = (name) => name.replace(/\.\w+$/, "");
/** @param {string} text */
export const isGrid = (text) => /^[./\\|\s-]+$/.test(text);

/** A smaller grid may be an example that the program checks itself on. */
const isInput = (name, text) =>
  isGrid(text) && (name === USUAL_INPUT || text.trim().split(/\s+/).length > LARGEST_EXAMPLE);

/** @returns {ProgramFiles} */
export function helpers() {
  try {
    return Object.fromEntries(
      Object.entries(JSON.parse(boxOf("helpers").value)).filter(([, text]) => typeof text === "string"),
    );
  } catch {
    return {};
  }
}

/**
 * @param {BlobPart[]} texts
 * @param {number} mostBytes
 */
export function checkSize(texts, mostBytes) {
  if (new Blob(texts).size > mostBytes) throw new Error("That is too much: a program's files may be 1 MB in all.");
}

/**
 * @param {File} file
 * @returns {Promise<[name: string, text: string]>}
 */
async function read(file) {
  const text = new TextDecoder("utf-8", { ignoreBOM: !CODE.test(file.name) }).decode(await file.arrayBuffer());
  if (text.includes("\0") || text.split("\ufffd").length > 20)
    throw new Error(`${file.name} is not text, so nothing was added.`);
  // Data reaches the program as it is, since its line ends may be what the program trips on.
  return [file.name, CODE.test(file.name) ? text.replaceAll("\r\n", "\n") : text];
}

function isImported(name, sources) {
  const imports = sources.flatMap((source) =>
    source.split("\n").filter((line) => /\b(?:import|require|from)\b/.test(line.slice(0, 300))),
  );
  return imports.some((line) => line.split(/[^\w-]/).includes(stem(name)));
}

/**
 * Resolves to the form's new values, and what to say of them.
 * @param {File[]} files
 * @param {number} mostBytes
 * @returns {Promise<[{ program: string, helpers: string }, string]>}
 */
export async function withFiles(files, mostBytes) {
  checkSize(files, mostBytes);
  const all = await Promise.all(files.map(read));
  const added = all.filter(([name, text]) => !isInput(name, text));
  let program = boxOf("program").value;
  const others = (name) => [
    program,
    ...Object.values(helpers()),
    ...added.filter(([each]) => each !== name).map(([, text]) => text),
  ];
  const mains = added.filter(
    ([name, text]) => !/\.(txt|json|md|in)$/.test(name) && !isGrid(text) && !isImported(name, others(name)),
  );
  const main = mains.find(([name]) => /16|main/.test(name)) ?? mains[0];
  const kept = { ...helpers(), ...Object.fromEntries(added.filter((each) => each !== main)) };
  program = main?.[1] ?? program;
  checkSize([program, ...Object.values(kept)], mostBytes);
  const said = all.map(([name, text]) =>
    name === main?.[0]
      ? `Put ${name} in the box.`
      : isInput(name, text)
        ? `Left out ${name}: the test grids take its place.`
        : `Added ${name}.`,
  );
  return [{ program, helpers: JSON.stringify(kept) }, said.join(" ")];
}

/**
 * `remove` gets the helpers' new value, and the name.
 * @param {(helpers: string, name: string) => void} remove
 */
export function listHelpers(remove) {
  byId("helper-list").replaceChildren(
    ...Object.keys(helpers()).map((name) => {
      const button = element("button", {
        type: "button",
        className: "quiet",
        textContent: "×",
        ariaLabel: `Remove ${name}`,
      });
      button.addEventListener("click", () => remove(JSON.stringify({ ...helpers(), [name]: undefined }), name));
      const item = document.createElement("li");
      item.append(name, button);
      return item;
    }),
  );
}

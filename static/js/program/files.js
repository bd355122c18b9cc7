// A program's files. The main one goes in the box, and the others, its helpers, are listed under the box.

import { byId } from "../common.js";
import { element } from "../notice.js";
import { box } from "./editor.js";

const LARGEST_EXAMPLE = 30; // tiles a side, as in the terminal
const CODE = /\.(?:py|[cm]?[jt]s)$/;
const DATA = /\.(txt|json|md|in)$/;

export const isGrid = (text) => /^[./\\|\s-]+$/.test(text);

/** Return whether a file is the user's real input. A smaller grid may be an example that the program checks. */
const isInput = ({ name, text }) =>
  isGrid(text) && (name === "input.txt" || text.trim().split(/\s+/).length > LARGEST_EXAMPLE);

/** @returns {ProgramFiles} */
export function helpers() {
  try {
    const stored = JSON.parse(/** @type {HTMLTextAreaElement} */ (byId("helpers")).value);
    return Object.fromEntries(Object.entries(stored).filter(([, text]) => typeof text === "string"));
  } catch {
    return {};
  }
}

/** @param {BlobPart[]} files */
export function checkSize(files) {
  if (new Blob(files).size > Number(box.form.dataset.mostBytes))
    throw new Error("That is too much: a program's files may be 1 MB in all.");
}

/** @param {File} file */
async function read(file) {
  const isCode = CODE.test(file.name);
  const text = new TextDecoder("utf-8", { ignoreBOM: !isCode }).decode(await file.arrayBuffer());
  if (text.includes("\0") || text.split("\ufffd").length > 20)
    throw new Error(`${file.name} is not text, so nothing was added.`);
  // Data reaches the program as it is, since its line ends may be what the program trips on.
  return { name: file.name, text: isCode ? text.replaceAll("\r\n", "\n") : text };
}

function isImported(name, sources) {
  const stem = name.replace(/\.\w+$/, "");
  const lines = sources.flatMap((source) => source.split("\n"));
  const imports = lines.filter((line) => /\b(?:import|require|from)\b/.test(line.slice(0, 300)));
  return imports.some((line) => line.split(/[^\w-]/).includes(stem));
}

/** Return the added file that belongs in the box, if any: one that is not data, and that nothing else imports. */
function chooseMain(added) {
  const candidates = added.filter(({ name, text }) => {
    const others = added.filter((file) => file.name !== name).map((file) => file.text);
    return !DATA.test(name) && !isGrid(text) && !isImported(name, [box.value, ...Object.values(helpers()), ...others]);
  });
  return candidates.find(({ name }) => /16|main/.test(name)) ?? candidates[0];
}

/**
 * Resolve to the form's values once these files are added, and to a notice that says what became of each file.
 * @param {File[]} files
 */
export async function withFiles(files) {
  checkSize(files);
  const all = await Promise.all(files.map(read));
  const added = all.filter((file) => !isInput(file));
  const main = chooseMain(added);
  const program = main?.text ?? box.value;
  const newHelpers = added.filter((file) => file !== main).map(({ name, text }) => [name, text]);
  const kept = { ...helpers(), ...Object.fromEntries(newHelpers) };
  checkSize([program, ...Object.values(kept)]);
  const sentences = all.map((file) => {
    if (file.name === main?.name) return `Put ${file.name} in the box.`;
    return isInput(file) ? `Left out ${file.name}: the test grids take its place.` : `Added ${file.name}.`;
  });
  return { values: { program, helpers: JSON.stringify(kept) }, notice: sentences.join(" ") };
}

/** @param {(name: string) => void} onRemove */
export function listHelpers(onRemove) {
  const items = Object.keys(helpers()).map((name) => {
    const ariaLabel = `Remove ${name}`;
    const button = element("button", { type: "button", className: "quiet", textContent: "×", ariaLabel });
    button.addEventListener("click", () => onRemove(name));
    return element("li", {}, name, button);
  });
  byId("helper-list").replaceChildren(...items);
}

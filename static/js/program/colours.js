// Syntax colours. Prism finds the tokens, and each becomes a span with a class that program.css colours.

import { element } from "../notice.js";

// A text is coloured afresh at every key, and some of Prism's patterns take quadratic time.
const MOST_CHARACTERS = 30_000;
const LONGEST_LINE = 500;
// The page takes TypeScript for JavaScript, and TypeScript's grammar covers both.
const GRAMMARS = { python: "python", javascript: "typescript", typescript: "typescript" };
// Prism's types of token, by colour. Any other type, such as an operator, keeps the colour of the text.
const TYPES = {
  "code-comment": ["comment", "hashbang"],
  "code-keyword": ["keyword"],
  "code-string": ["string", "triple-quoted-string", "string-property", "template-punctuation", "regex-source"],
  "code-number": ["number", "boolean"],
  "code-name": ["function", "function-variable", "class-name", "builtin", "decorator"],
};
const CLASSES = new Map(Object.entries(TYPES).flatMap(([name, types]) => types.map((type) => [type, name])));

let prism = null;

/** This resolves once Prism has loaded, or has failed to. Without it, all text is plain. */
export const coloursSettled = import(new URL("../../vendor/prism.js", import.meta.url).href).then(
  (module) => void (prism = module),
  () => {},
);

/** Flatten Prism's nested tokens into pairs of a text and its class. */
function* pieces(token, className) {
  if (typeof token === "string") yield [token, className];
  else if (Array.isArray(token)) for (const inner of token) yield* pieces(inner, className);
  else yield* pieces(token.content, CLASSES.get(token.type) ?? className);
}

/**
 * Return the spans and strings of each line. A long text, a long line or an unknown language is left plain.
 * @param {string} text
 * @param {string} language "python", "javascript" or "typescript".
 * @returns {(HTMLElement | string)[][]}
 */
export function colouredLines(text, language) {
  const lines = text.split("\n");
  const grammar = prism?.languages[GRAMMARS[language]];
  if (!grammar || text.length > MOST_CHARACTERS) return lines.map((line) => [line]);
  const shortLines = lines.map((line) => (line.length > LONGEST_LINE ? "" : line));
  const coloured = [[]];
  for (const [piece, className] of pieces(prism.tokenize(shortLines.join("\n"), grammar))) {
    for (const [at, part] of piece.split("\n").entries()) {
      if (at > 0) coloured.push([]);
      if (part) coloured.at(-1).push(className ? element("span", { className }, part) : part);
    }
  }
  return coloured.map((parts, at) => (parts.length ? parts : [lines[at]]));
}

// Reads a program's source: detects its language, unwraps it, and translates JavaScript or TypeScript to CommonJS.

const SIGNS = {
  python:
    /^\s*(?:def \w+\(.*:|from [\w.]+ import |import [\w.]+(?:, \w+| as \w+)*$|(?:for .* in|while|if|elif|with|class) .*:|print\(.*\)$)/gm,
  javascript:
    /\bconsole\.\w+\(|\brequire\(|^import .*["'];?$|\bfunction\b.*\{|\b(?:const|let) (?:\w+|[[{].*[\]}]) (?:=|of)|===|\bDeno\.|\bBun\./gm,
  other:
    /^\s*(?:(?:pub )?fn \w|func \w|fun \w|#include|package \w|using [\w .]+;|use [\w:]+.*;|let mut |end$|\(def|my [$@%]|(?:public|private) .*(?:class|void|int) )|\w::\w|println!/gm,
};
// JavaScript would read these type arguments as comparisons.
const TYPE_ARGUMENTS = /\bnew [\w.]+<[^;\n]{1,200}>\(|\w<(?:number|string|boolean|bigint|any)\b[^;\n]{0,200}>\(/;
const PARAMETER_PROPERTY = /\bconstructor\s*\([^)]{0,500}\b(?:public|private|protected|readonly)\s/;
// Sucrase takes a namespace for a type, and drops it with all that it holds.
const NAMESPACE = /(?:^|[;}])[ \t]*(?:export\s+)?(?:namespace|module)\s+[\w.]+\s*\{/m;
const ES_MODULE = /(?:^|;)\s*(?:import|export)\b(?!\s*\()/m;

/** Return "python", "javascript" or "other". */
export function detectLanguage(source) {
  const head = source.slice(0, 50_000).replace(/^(.{300}).+$/gm, "$1");
  const [python, javascript, other] = Object.values(SIGNS).map((signs) => head.match(signs)?.length ?? 0);
  if (2 * other > Math.max(python, javascript)) return "other";
  return javascript > python ? "javascript" : "python";
}

/** Remove Markdown's fence, and the margin that a forum gives code. The lines keep their numbers. */
export function unwrap(source) {
  const plain = /^\s*```/.test(source) ? source.replace(/^[ \t]*```[\w+]*[ \t]*$/gm, "") : source;
  const margin = /^[ \t]*(?=\S)/m.exec(plain)?.[0] ?? "";
  const lines = plain.split("\n");
  const hasMargin = lines.every((line) => line.startsWith(margin) || !line.trim());
  return hasMargin ? lines.map((line) => line.slice(margin.length)).join("\n") : plain;
}

/**
 * Translate a file, line for line, as both JavaScript and TypeScript. The worker runs the first translation that its
 * engine accepts. JavaScript usually goes first, since TypeScript takes `r < 0 | c > (n - 1)` for a generic call.
 * @param {(source: string, options: object) => { code: string }} transform Sucrase's.
 * @param {string} name
 * @param {string} source
 * @returns {Script}
 */
export function asCommonJs(transform, name, source) {
  const plain = source
    .replace(/^#!.*/, "")
    .replaceAll("import.meta", "__meta__")
    // Imports become calls of the worker's `require`, so the module must not declare another of that name.
    .replace(/\b(const|let|var) require(?=\s*=[^;]{0,100}createRequire)/, "$1 __require__");
  const isModule = ES_MODULE.test(plain);
  const asJavaScript = { transforms: ["imports"], disableESTransforms: true };
  // A field's first value may use a parameter property. That works only if the field is set in the constructor.
  const asTypeScript = { transforms: ["typescript", "imports"], disableESTransforms: !PARAMETER_PROPERTY.test(plain) };
  const isTyped = /\.[cm]?ts$/.test(name) || TYPE_ARGUMENTS.test(plain);
  const texts = [];
  let failure;
  for (const options of isTyped ? [asTypeScript, asJavaScript] : [asJavaScript, asTypeScript]) {
    try {
      const { code } = transform(plain, options);
      texts.push(isModule ? code : code.replace(/^"use strict";/, ""));
    } catch (error) {
      // Show the error of the translation that got further.
      if (!failure || error.pos > failure.pos) failure = error;
    }
  }
  if (texts.length) return { texts, dropped: NAMESPACE.test(plain) ? "TypeScript's namespace" : "" };
  const fault = { cannot: "parse", trace: `${name}: ${failure}`, line: name === "main.js" ? failure.loc?.line : null };
  // Sucrase knows only strict code, so the engine may yet accept the file as it is.
  return { texts: [plain], fault };
}

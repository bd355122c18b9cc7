// JavaScript or TypeScript to CommonJS, line for line.

// JavaScript would read these as comparisons, but no one means them so.
const TYPE_ARGUMENTS = /\bnew [\w.]+<[^;\n]{1,200}>\(|\w<(?:number|string|boolean|bigint|any)\b[^;\n]{0,200}>\(/;
const PARAMETER_PROPERTY = /\bconstructor\s*\([^)]{0,500}\b(?:public|private|protected|readonly)\s/;
// Sucrase takes a namespace for a type, and drops it with all that it holds.
const NAMESPACE = /(?:^|[;}])[ \t]*(?:export\s+)?(?:namespace|module)\s+[\w.]+\s*\{/m;
const ES_MODULE = /(?:^|;)\s*(?:import|export)\b(?!\s*\()/m;

/**
 * Each way to read the file, the likeliest first. Plain JavaScript comes before TypeScript, which would take
 * `r < 0 | c > (n - 1)` for a call with a type argument. The worker runs the first that its engine accepts.
 * @param {(source: string, options: object) => { code: string }} transform Sucrase's.
 * @param {string} name
 * @param {string} source
 * @returns {Script}
 */
export function asCommonJs(transform, name, source) {
  const plain = source
    .replace(/^#!.*/, "")
    .replaceAll("import.meta", "__meta__")
    // Imports become calls of `require`, which the module's own would hide. The worker's does the same job.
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
      // The reading that got further is the one whose complaint is worth showing.
      if (!failure || error.pos > failure.pos) failure = error;
    }
  }
  if (texts.length) return { texts, dropped: NAMESPACE.test(plain) ? "TypeScript's namespace" : "" };
  const fault = { cannot: "parse", trace: `${name}: ${failure}`, line: name === "main.js" ? failure.loc?.line : null };
  // Sucrase knows only strict code, so the engine may yet accept the file as it is.
  return { texts: [plain], fault };
}

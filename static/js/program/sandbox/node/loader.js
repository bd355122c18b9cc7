// `require`, for the program's own files and for Node's modules. The page has turned each file into CommonJS.
/* global evaluate, fileSystem, FOLDER, lack, watched, watchedModule */
/* exported loadMain */

const NEEDS_PROCESSES = ["worker_threads", "child_process", "cluster"];
const OWN_PATH = /^[.~#/]|^@\//;

const stem = (file) =>
  file
    .split("/")
    .pop()
    .replace(/\.[cm]?[jt]s$/, "");

/**
 * The first reading of the file that this engine accepts, as a function.
 * @param {string} name
 * @param {RunJob} job
 */
function compile(name, job) {
  const { texts, fault, dropped } = job.scripts[name];
  // On the program's first line, so that its line numbers hold. Only the main file may await at its top level.
  const opening = `(function (module, exports, require, __dirname, __filename, __meta__) { return (${name === job.main ? "async " : ""}() => {`;
  let refusal;
  for (const text of texts) {
    try {
      const body = evaluate(`${opening}${text}\n})() })\n//# sourceURL=${encodeURIComponent(name)}`);
      if (dropped) lack("have", dropped);
      return body;
    } catch (error) {
      refusal ??= error;
    }
  }
  // With no fault, Sucrase understood the file. It may be valid where it came from, as decorators are.
  const reply = fault ?? { cannot: "translate", trace: `${name}: ${refusal}` };
  throw Object.assign(new SyntaxError(reply.trace), { reply });
}

/**
 * Resolves when the main file's top level has run.
 * @param {RunJob} job
 */
async function loadMain(job) {
  const loaded = new Map();

  function load(name) {
    const filename = `${FOLDER}/${name}`;
    const module = { exports: {}, filename, path: FOLDER, parent: require.main ?? null };
    loaded.set(name, module);
    const meta = watched("import.meta", {
      ...{ url: `file://${filename}`, filename, path: filename, dirname: FOLDER, dir: FOLDER },
      main: name === job.main,
      resolve: (path) => new URL(path, `file://${filename}`).href,
    });
    require.main ??= module;
    return compile(name, job).call(module.exports, module, module.exports, require, FOLDER, filename, meta);
  }

  function ownFile(path) {
    const stems = [stem(path), ...(OWN_PATH.test(path) && !/\.\w+$/.test(path) ? ["index"] : [])];
    return stems.map((each) => Object.keys(job.scripts).find((file) => stem(file) === each)).find(Boolean);
  }

  function require(path) {
    const bare = path.replace(/^node:/, "");
    if (bare === "module") return watched("module", { createRequire: () => require });
    if (bare === "bun") return self["Bun"];
    if (watchedModule(bare)) return watchedModule(bare);
    const name = ownFile(path);
    if (name && !loaded.has(name)) load(name);
    if (name) return loaded.get(name).exports;
    if (/\.(txt|in|input)$/.test(path)) return fileSystem.fs.readFileSync(path, "utf8");
    if (path.endsWith(".json")) return JSON.parse(fileSystem.fs.readFileSync(path, "utf8"));
    if (NEEDS_PROCESSES.includes(bare)) lack("fork");
    else if (OWN_PATH.test(path)) lack("import", path.split("/").pop());
    else lack("have", path);
    throw Object.assign(new Error(`Cannot find module '${path}'`), { code: "MODULE_NOT_FOUND" });
  }

  require.main = undefined; // until the first file loads
  require.resolve = (path) => new URL(path, `file://${FOLDER}/`).pathname;
  return load(job.main);
}

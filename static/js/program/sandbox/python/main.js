// Python's worker. It has no network, so the page hands it Pyodide's files.
//
// Python takes seconds to start, so one interpreter serves every run. All that it knows is in its WebAssembly
// memory. That is copied once, and put back before each run, so nothing that a program changes outlasts its run.
/* global lack, pythonDisk, report, serve, write */

const OURS = "/lib/gridlight";

let pyodide, runner, readyDisk;
/** @type {Uint8Array} */
let cleanMemory;
let deadline = Infinity;
let wasStopped = false;
let hasDied = false;

const keepMemory = () => (cleanMemory = pyodide._module.HEAPU8.slice());
const restoreMemory = () => pyodide._module.HEAPU8.set(cleanMemory);

/** @param {PythonStart["assets"]} assets */
async function loadFrom(assets) {
  const load = (name) => import(URL.createObjectURL(new Blob([assets[name]], { type: "text/javascript" })));
  self.fetch = async (url) => {
    const file = assets[String(url).split("/").pop()];
    if (!file) throw new TypeError("There is no network here.");
    return new Response(file, { headers: { "Content-Type": "application/wasm" } });
  };
  // Pyodide refuses a classic worker, which it knows by this. A module worker cannot start from an opaque origin.
  self.importScripts = undefined;
  // It logs a stack that is too deep, which the page reports, and then prints that stack among the answers.
  console.error = (message) => void (hasDied ||= /fatal error/.test(message));
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    load("pyodide.mjs"),
    load("pyodide.asm.mjs"),
  ]);
  return loadPyodide({
    indexURL: "https://pyodide.invalid/",
    lockFileContents: new TextDecoder().decode(assets["pyodide-lock.json"]),
    createPyodideModule,
    env: { PYTHONUNBUFFERED: "1" }, // so that its answers are seen if it then hangs
  });
}

/** @param {PythonStart} job */
async function start({ assets, lent }) {
  pyodide = await loadFrom(assets);
  // Python looks at this now and then, and 2 is SIGINT. So a loop is stopped with no restart.
  pyodide.setInterruptBuffer({
    get 0() {
      if (performance.now() < deadline) return 0;
      deadline = performance.now() + 100; // time to clean up, and then again in case the program caught it
      wasStopped = true;
      return 2;
    },
    set 0(_) {},
  });
  pyodide.FS.mkdirTree(`${OURS}/_sandbox`);
  for (const name of Object.keys(assets).filter((each) => each.endsWith(".py")))
    pyodide.FS.writeFile(`${OURS}/_sandbox/${name}`, new Uint8Array(assets[name]));
  pyodide.registerJsModule("_page", {
    ...lent,
    REAL_NAMES: new TextDecoder().decode(assets["python-names.txt"]),
    lack,
    report,
    stop_after: (seconds) => void (deadline = performance.now() + 1000 * seconds),
  });
  readyDisk = pythonDisk(pyodide, (stream, bytes) => hasDied || write(stream, bytes));
  pyodide.runPython(`import sys; sys.path.append("${OURS}")`);
  // These are the only Python objects that JavaScript holds. One made after the copy would be gone from it.
  const module = pyodide.pyimport("_sandbox.run");
  runner = { module, run: module.run, preload: module.preload };
  return preload({ preload: [] });
}

/**
 * Import these modules for good, so that each run need not.
 * @param {PythonPreload} job
 */
function preload(job) {
  if (cleanMemory) restoreMemory();
  readyDisk();
  runner.preload(JSON.stringify(job.preload));
  keepMemory();
  return {};
}

/** @param {RunJob} job */
function runPython(job) {
  restoreMemory();
  readyDisk(job);
  wasStopped = false;
  try {
    const reply = JSON.parse(runner.run(JSON.stringify(job)));
    return wasStopped ? { status: null, imported: reply.imported } : reply;
  } catch (error) {
    if (wasStopped) return { status: null, isBroken: true };
    const isTooDeep = /call stack|recursion/i.test(`${error} ${error.cause}`);
    if (!isTooDeep) lack("survive");
    return { status: 1, error: isTooDeep ? "RecursionError" : String(error), isTooDeep, isBroken: true };
  } finally {
    deadline = Infinity;
  }
}

serve(async (job) => (job.assets ? start(job) : job.preload ? preload(job) : runPython(job)));

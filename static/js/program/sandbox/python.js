// Python's worker. It has no network, so the page hands it Pyodide's files.
/* global serve, write */

let run;
let deadline = Infinity;

/** @param {Partial<PythonStart>} job */
async function start({ assets, lent }) {
  const load = (name) => import(URL.createObjectURL(new Blob([assets[name]], { type: "text/javascript" })));
  const text = (name) => new TextDecoder().decode(assets[name]);
  self.fetch = async (url) => {
    const file = assets[String(url).split("/").pop()];
    if (!file) throw new TypeError("There is no network here.");
    return new Response(file, { headers: { "Content-Type": "application/wasm" } });
  };
  // Pyodide refuses a classic worker, which it knows by this. A module worker cannot start from an opaque origin.
  self.importScripts = undefined;
  console.error = () => {}; // it logs a stack that is too deep, which the page reports
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    load("pyodide.mjs"),
    load("pyodide.asm.mjs"),
  ]);
  const pyodide = await loadPyodide({
    indexURL: "https://pyodide.invalid/",
    lockFileContents: text("pyodide-lock.json"),
    createPyodideModule,
  });
  // Python looks at this now and then, and 2 is SIGINT. So a loop is stopped with no restart.
  pyodide.setInterruptBuffer({
    get 0() {
      if (performance.now() < deadline) return 0;
      deadline = performance.now() + 100; // time to clean up, and then again in case the program caught it
      return 2;
    },
    set 0(_) {},
  });
  const names = pyodide.toPy({ write, ...lent });
  names.set("stop_after", (seconds) => (deadline = performance.now() + 1000 * seconds));
  pyodide.runPython(text("python.py"), { globals: names, filename: "gridlight" });
  run = names.get("run");
  return {};
}

serve(async (job) => {
  if (job.assets) return start(job);
  try {
    return JSON.parse(run(JSON.stringify(job)));
  } catch (error) {
    const isTooDeep = /call stack|recursion/i.test(`${error} ${error.cause}`);
    return { status: 1, error: isTooDeep ? "RecursionError" : String(error), isTooDeep, isBroken: true };
  }
});

// Python's worker. It has no network, so the page hands it Pyodide's files.
//
// Python takes seconds to start, so one interpreter serves every run. Its whole state is its WebAssembly memory and
// its disk. Before each run a copy of the memory is put back and the disk is emptied, so no run affects the next.
/* global callBefore, FOLDER, Inputs, lack, report, serve, STANDARD_INPUT, tell, write */

const LIBRARY = "/lib/gridlight";
const LASTING_FOLDERS = ["/dev", "/lib", "/proc"];
const MENDER = "/lib/mender";
const NUMPY_WHEEL = "/tmp/numpy.whl";
const SIGINT = 2;

let pyodide, FS, runner;
/** @type {Inputs | null} */
let inputs = null;
/** @type {Uint8Array} */
let cleanMemory;
/** @type {MendJob} */
let mending;
let deadline = Infinity;
let wasStopped = false;
let hasDied = false;

/** @type {Disk} */
const disk = {
  existsSync: (path) => FS.analyzePath(path).exists,
  writeFileSync: (path, text) => FS.writeFile(path, new TextEncoder().encode(text)),
  mkdirSync: (path) => FS.mkdir(path),
  unlinkSync: (path) => FS.unlink(path),
};

/** @param {PythonStart["assets"]} assets */
async function loadFrom(assets) {
  const load = (name) => import(URL.createObjectURL(new Blob([assets[name]], { type: "text/javascript" })));
  self.fetch = async (url) => {
    const file = assets[String(url).split("/").pop()];
    if (!file) throw new TypeError("There is no network here.");
    return new Response(file, { headers: { "Content-Type": "application/wasm" } });
  };
  // Pyodide refuses to start in a classic worker, which it recognises by importScripts.
  self.importScripts = undefined;
  // When the stack overflows, Pyodide logs a fatal error and then prints the stack, which must not pass for output.
  console.error = (message) => void (hasDied ||= /fatal error/.test(message));
  const [loader, runtime] = await Promise.all([load("pyodide.mjs"), load("pyodide.asm.mjs")]);
  return loader.loadPyodide({
    indexURL: "https://pyodide.invalid/",
    lockFileContents: new TextDecoder().decode(assets["pyodide-lock.json"]),
    createPyodideModule: runtime.default,
    env: { PYTHONUNBUFFERED: "1" }, // so that a program's answers are seen even if it then hangs
  });
}

/** Connect Pyodide's file system to `inputs`, and its standard streams to the page. */
function connectDisk() {
  const before = (method, hook) =>
    callBefore(FS, method, (pathOrStream, flags) => {
      const path = pathOrStream.path ?? pathOrStream;
      if (inputs && path && typeof path === "string") hook(pyodide._module.PATH_FS.resolve(path), flags);
    });
  before("open", (path, flags) => inputs.beforeOpen(path, flags));
  before("stat", (path) => inputs.beforeStat(path));
  before("mkdir", (path) => inputs.beforeCreate(path, { mustBeNew: true }));
  before("chdir", (path) => inputs.beforeEnter(path));
  for (const method of ["read", "mmap"]) before(method, (path) => inputs.beforeRead(path));

  function print(stream, bytes) {
    if (!hasDied) write(stream, bytes);
    return bytes.length;
  }
  pyodide.setStdout({ isatty: false, write: (bytes) => print("out", bytes) });
  pyodide.setStderr({ isatty: false, write: (bytes) => print("err", bytes) });
  // There is no keyboard, so a read of the terminal must end at once.
  FS.unlink("/dev/tty");
  FS.symlink("/dev/null", "/dev/tty");
}

function emptyFolder(folder) {
  for (const name of FS.readdir(folder)) {
    const path = pyodide.PATH.join2(folder, name);
    if (name === "." || name === ".." || LASTING_FOLDERS.includes(path)) continue;
    if (FS.isDir(FS.lstat(path).mode)) {
      emptyFolder(path);
      FS.rmdir(path);
    } else FS.unlink(path);
  }
}

/**
 * Undo all that the last run changed, and lay out the disk for a job. With no job, no file is lent.
 * @param {RunJob} [job]
 */
function reset(job) {
  if (cleanMemory) pyodide._module.HEAPU8.set(cleanMemory);
  for (const stream of FS.streams.filter(Boolean)) FS.close(stream);
  layOut(job);
  // These two take the descriptors 1 and 2.
  FS.open("/dev/stdout", 1);
  FS.open("/dev/stderr", 1);
}

/** @param {RunJob} [job] */
function layOut(job) {
  inputs = null;
  if (FS.streams[0]) FS.close(FS.streams[0]);
  FS.chdir("/");
  emptyFolder("/");
  if (disk.existsSync(STANDARD_INPUT)) FS.unlink(STANDARD_INPUT);
  for (const folder of ["/tmp", "/home/pyodide", FOLDER]) FS.mkdirTree(folder);
  FS.chdir(FOLDER);
  if (job) {
    inputs = new Inputs(job);
    // On the disk, a helper such as math.py would hide a standard module. OwnModules finds the helpers instead.
    const names = Object.keys(job.files).filter((name) => name === job.main || !name.endsWith(".py"));
    inputs.populate(disk, names);
  }
  // This takes the descriptor 0. Standard input is a file, as it is after `< input.txt`.
  FS.open(job ? STANDARD_INPUT : "/dev/null", 0);
}

/** @param {PythonStart} job */
async function start({ assets, lent }) {
  pyodide = await loadFrom(assets);
  FS = pyodide.FS;
  // Python polls this buffer for signals, so an endless loop can be stopped with no restart.
  pyodide.setInterruptBuffer({
    get 0() {
      if (performance.now() < deadline) return 0;
      deadline = performance.now() + 100; // allow time to clean up, then interrupt again in case this one is caught
      wasStopped = true;
      return SIGINT;
    },
    set 0(_) {},
  });
  FS.mkdirTree(`${LIBRARY}/_sandbox`);
  for (const [name, bytes] of Object.entries(assets))
    if (name.endsWith(".py")) FS.writeFile(`${LIBRARY}/_sandbox/${name}`, new Uint8Array(bytes));
  pyodide.registerJsModule("_page", {
    ...lent,
    REAL_NAMES: new TextDecoder().decode(assets["python-names.txt"]),
    lack,
    report,
    tell,
    lay_out: (text) => layOut({ ...mending, text, texts: { ...mending.texts, [mending.input]: text } }),
    stop_after: (seconds) => void (deadline = performance.now() + 1000 * seconds),
  });
  connectDisk();
  pyodide.runPython(`import sys; sys.path.append("${LIBRARY}")`);
  // JavaScript may hold no other Python objects: one made after the memory is copied would vanish at the next reset.
  const module = pyodide.pyimport("_sandbox.run");
  runner = { module, run: module.run, preload: module.preload, installNumpy: module.install_numpy };
  runner.mender = pyodide.pyimport("_sandbox.mend");
  runner.mend = runner.mender.mend;
  return preload([]);
}

/** @param {ArrayBuffer} wheel */
function addNumpy(wheel) {
  reset();
  FS.writeFile(NUMPY_WHEEL, new Uint8Array(wheel));
  runner.installNumpy(NUMPY_WHEEL, LIBRARY);
  cleanMemory = pyodide._module.HEAPU8.slice();
  return {};
}

/** Import these modules and copy the memory again, so that later runs need not import them. */
function preload(names) {
  reset();
  runner.preload(JSON.stringify(names));
  cleanMemory = pyodide._module.HEAPU8.slice();
  return {};
}

const isOverflow = (error) => /call stack|recursion/i.test(`${error} ${error.cause}`);

/** @param {RunJob} job */
function runPython(job) {
  reset(job);
  wasStopped = false;
  try {
    const reply = JSON.parse(runner.run(JSON.stringify(job)));
    return wasStopped ? { status: null, imported: reply.imported } : reply;
  } catch (error) {
    if (wasStopped) return { status: null, isBroken: true };
    const isTooDeep = isOverflow(error);
    if (!isTooDeep) lack("survive");
    return { status: 1, error: isTooDeep ? "RecursionError" : String(error), isTooDeep, isBroken: true };
  } finally {
    deadline = Infinity;
  }
}

/** @param {MendJob} job */
function mend(job) {
  mending = job;
  reset();
  for (const [name, text] of Object.entries(job.mender)) {
    FS.mkdirTree(pyodide.PATH.dirname(`${MENDER}/${name}`));
    FS.writeFile(`${MENDER}/${name}`, text);
  }
  try {
    return JSON.parse(runner.mend(JSON.stringify(job), MENDER));
  } catch (error) {
    return { error: String(error), isTooDeep: isOverflow(error), isBroken: true };
  } finally {
    deadline = Infinity;
  }
}

serve(async (job) => {
  if (job.mender) return mend(job);
  if (job.assets) return start(job);
  if (job.numpy) return addNumpy(job.numpy);
  return job.preload ? preload(job.preload) : runPython(job);
});

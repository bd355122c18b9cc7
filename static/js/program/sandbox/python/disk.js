// Pyodide's file system and standard streams, laid out afresh for each run.
/* global absolute, FOLDER, Inputs, STANDARD_INPUT */
/* exported pythonDisk */

// Emscripten's flags for open.
const [O_CREAT, O_EXCL, O_DIRECTORY] = [0o100, 0o200, 0o200000];
const LASTING = [".", "..", "dev", "lib", "proc"];

/**
 * Returns a function that readies the disk for a job. With no job, nothing is lent.
 * @param {any} pyodide
 * @param {(stream: "out" | "err", bytes: Uint8Array) => unknown} print
 * @returns {(job?: RunJob) => void}
 */
function pythonDisk(pyodide, print) {
  const { FS } = pyodide;
  /** @type {Inputs | null} */
  let inputs = null;
  /** @type {Disk} */
  const disk = {
    has: (path) => FS.analyzePath(path).exists,
    put: (path, text) => FS.writeFile(path, new TextEncoder().encode(text)),
    makeFolder: (path) => FS.mkdir(path),
    remove: (path) => FS.unlink(path),
  };

  function before(method, action) {
    const real = FS[method];
    FS[method] = (subject, ...rest) => {
      const path = subject.path ?? subject;
      if (inputs && path && typeof path === "string") action(absolute(FS.cwd(), path), ...rest);
      return real(subject, ...rest);
    };
  }

  function empty(folder, kept) {
    for (const name of FS.readdir(folder).filter((each) => !kept.includes(each))) {
      const path = absolute(folder, name);
      if (FS.isDir(FS.lstat(path).mode)) {
        empty(path, [".", ".."]);
        FS.rmdir(path);
      } else FS.unlink(path);
    }
  }

  before("open", (path, flags) => {
    if (flags & O_CREAT) inputs.making(path, { isNew: Boolean(flags & O_EXCL) });
    else if (flags & O_DIRECTORY) inputs.listing(path);
    else inputs.opening(path);
  });
  before("stat", (path) => inputs.looking(path));
  before("mkdir", (path) => inputs.making(path, { isNew: true }));
  before("chdir", (path) => inputs.entering(path));
  for (const method of ["read", "mmap"]) before(method, (path) => inputs.reading(path));

  const writer = (stream) => ({ isatty: false, write: (bytes) => (print(stream, bytes), bytes.length) });
  pyodide.setStdout(writer("out"));
  pyodide.setStderr(writer("err"));
  // With no keyboard, a read of the terminal must end at once.
  FS.unlink("/dev/tty");
  FS.symlink("/dev/null", "/dev/tty");

  return (job) => {
    inputs = null;
    for (const stream of FS.streams.filter(Boolean)) FS.close(stream);
    FS.chdir("/");
    empty("/", LASTING);
    if (disk.has(STANDARD_INPUT)) FS.unlink(STANDARD_INPUT);
    for (const folder of ["/tmp", "/home/pyodide", FOLDER]) FS.mkdirTree(folder);
    FS.chdir(FOLDER);
    if (job) {
      inputs = new Inputs(job);
      // Beside the program, a helper such as math.py would hide a standard module. imports.py finds helpers.
      const names = Object.keys(job.files).filter((name) => name === job.main || !name.endsWith(".py"));
      inputs.furnish(disk, names);
    }
    // They take the descriptors 0, 1 and 2. Standard input is a file, as after `< input.txt`.
    FS.open(job ? STANDARD_INPUT : "/dev/null", 0);
    FS.open("/dev/stdout", 1);
    FS.open("/dev/stderr", 1);
  };
}

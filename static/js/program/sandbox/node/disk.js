// Node's fs: memfs, holding the files that inputs.js lends, with the standard streams as its first three files.
/* global absolute, createInterface, FOLDER, Inputs, nodeModule, npmBuild, once, report, STANDARD_INPUT, watched, write */
/* exported fileSystem */

const OUTPUTS = { "/dev/stdout": "out", "/dev/stderr": "err" };

/** @param {Inputs} inputs */
function memfsWith(inputs) {
  const { fs, vol } = npmBuild("fs").memfs({}, { process: nodeModule("process") });
  const { O_CREAT, O_EXCL } = fs.constants;
  const core = vol._core;
  const before = (owner, method, action) => {
    const real = owner[method].bind(owner);
    owner[method] = (path, ...rest) => (action(path, ...rest), real(path, ...rest));
  };
  const beforePath = (owner, method, action) =>
    before(owner, method, (path, ...rest) => action(absolute(fileSystem.folder, path), ...rest));

  vol.fromJSON({ "/tmp": null, "/dev/null": "", "/dev/stdout": "", "/dev/stderr": "" });
  inputs.furnish(
    {
      has: (path) => fs.existsSync(path),
      put: (path, text) => fs.writeFileSync(path, text),
      makeFolder: (path) => fs.mkdirSync(path),
      remove: (path) => fs.unlinkSync(path),
    },
    Object.keys(inputs.job.files),
  );
  core.releasedFds = [2, 1, 0]; // the next three descriptors that it hands out
  fs.openSync(STANDARD_INPUT, "r");
  for (const path of Object.keys(OUTPUTS)) fs.openSync(path, "w");

  beforePath(core, "openFile", (path, flags) =>
    flags & O_CREAT ? inputs.making(path, { isNew: Boolean(flags & O_EXCL) }) : inputs.opening(path),
  );
  beforePath(core, "mkdir", (path) => inputs.making(path, { isNew: true }));
  beforePath(core, "mkdirp", (path) => inputs.entering(path));
  beforePath(vol, "_readdir", (path) => inputs.listing(path));
  for (const method of ["getResolvedLinkResult", "getResolvedLinkOrThrow", "getLinkOrThrow"])
    beforePath(core, method, (path) => inputs.looking(path));
  before(core, "getFileByFdOrThrow", (fd) => inputs.reading(core.fds[fd]?.link.getPath()));
  const writeToFile = core.write.bind(core);
  core.write = (fd, bytes, offset = 0, length = bytes.length - offset, position = null) => {
    const stream = OUTPUTS[core.fds[fd]?.link.getPath()];
    if (!stream) return writeToFile(fd, bytes, offset, length, position);
    write(stream, bytes.subarray(offset, offset + length));
    return length;
  };

  const { open } = fs.promises;
  fs.promises.open = async (...given) => {
    const file = await open.apply(fs.promises, given);
    file.readLines ??= (options) => createInterface(file.createReadStream(options));
    return watched("FileHandle", file);
  };
  return fs;
}

/** The names in `quick`, and all others from an object that is made only if one of them is asked for. */
const orElse = (quick, whole) =>
  new Proxy(quick, {
    has: (_, key) => key in quick || (key !== "then" && key in whole()),
    get: (_, key) => (key in quick || key === "then" ? quick[key] : whole()[key]),
  });

const fileSystem = {
  folder: FOLDER,
  fs: null,
  promises: null,

  /**
   * memfs takes twice as long to load as a worker takes to start, and most programs only read one whole file. So
   * that is done without it, until something else has been asked of it.
   * @param {RunJob} job
   */
  start(job) {
    const inputs = new Inputs(job);
    let isLoaded = false;
    let hasReadStandardInput = false;
    const memfs = once(() => ((isLoaded = true), memfsWith(inputs)));

    function readFileSync(file, options) {
      const name = file instanceof URL ? nodeModule("url").fileURLToPath(file) : file === 0 ? STANDARD_INPUT : file;
      const path = typeof name === "string" && name && absolute(fileSystem.folder, name);
      const text = !isLoaded && path && !`${FOLDER}/`.startsWith(`${path}/`) ? inputs.textOf(path) : null;
      if (text === null) return memfs().readFileSync(file, options);
      report("read", path);
      const rest = file === 0 && hasReadStandardInput ? "" : text;
      hasReadStandardInput ||= file === 0;
      const encoding = options?.encoding ?? options;
      if (/^utf-?8$/i.test(encoding)) return rest;
      const bytes = nodeModule("buffer").Buffer.from(rest);
      return typeof encoding === "string" ? bytes.toString(encoding) : bytes;
    }

    const readFile = async (file, options) =>
      isLoaded ? memfs().promises.readFile(file, options) : readFileSync(file, options);
    this.promises = orElse({ readFile }, () => memfs().promises);
    this.fs = orElse({ readFileSync, promises: watched("fs.promises", this.promises) }, memfs);
  },
};

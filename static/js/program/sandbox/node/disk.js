// Node's fs. It is memfs, holding the files that inputs.js lends, with the standard streams as its first three files.
/* global callBefore, FOLDER, Inputs, nodeModule, npmBuild, report, STANDARD_INPUT, watched, write */
/* exported fileSystem, absolute, mountFileSystem */

const OUTPUTS = { "/dev/stdout": "out", "/dev/stderr": "err" };
const fileSystem = { folder: FOLDER, fs: null, promises: null };

const absolute = (path) => npmBuild("path").resolve(fileSystem.folder, path);

/** @param {Inputs} inputs */
function loadMemfs(inputs) {
  const { fs, vol } = npmBuild("fs").memfs({}, { process: nodeModule("process") });
  const core = vol._core;
  const pathOf = (fd) => core.fds[fd]?.link.getPath();

  vol.fromJSON({ "/tmp": null, "/dev/null": "", "/dev/stdout": "", "/dev/stderr": "" });
  inputs.populate(fs, Object.keys(inputs.job.files));
  core.releasedFds = [2, 1, 0]; // the next three descriptors that memfs hands out
  fs.openSync(STANDARD_INPUT, "r");
  for (const path of Object.keys(OUTPUTS)) fs.openSync(path, "w");

  callBefore(core, "openFile", (path, flags) => inputs.beforeOpen(absolute(path), flags));
  callBefore(core, "mkdir", (path) => inputs.beforeCreate(absolute(path), { mustBeNew: true }));
  callBefore(core, "mkdirp", (path) => inputs.beforeEnter(absolute(path)));
  callBefore(vol, "_readdir", (path) => inputs.beforeList(absolute(path)));
  for (const method of ["getResolvedLinkResult", "getResolvedLinkOrThrow", "getLinkOrThrow"])
    callBefore(core, method, (path) => inputs.beforeStat(absolute(path)));
  callBefore(core, "getFileByFdOrThrow", (fd) => inputs.beforeRead(pathOf(fd)));

  const writeToFile = core.write.bind(core);
  core.write = (fd, bytes, offset = 0, length = bytes.length - offset, position = null) => {
    const stream = OUTPUTS[pathOf(fd)];
    if (!stream) return writeToFile(fd, bytes, offset, length, position);
    write(stream, bytes.subarray(offset, offset + length));
    return length;
  };

  const { open } = fs.promises;
  fs.promises.open = async (...values) => {
    const file = await open.apply(fs.promises, values);
    file.readLines ??= (options) => nodeModule("readline").createInterface(file.createReadStream(options));
    return watched("FileHandle", file);
  };
  return fs;
}

/** Return an object with the members of `quick`. It calls `loadWhole` only when it is asked for any other member. */
const withFallback = (quick, loadWhole) =>
  new Proxy(quick, {
    has: (_, key) => key in quick || (key !== "then" && key in loadWhole()),
    get: (_, key) => (key in quick || key === "then" ? quick[key] : loadWhole()[key]),
  });

/**
 * Set up `fileSystem`. memfs takes twice as long to load as a worker takes to start, and most programs only read one
 * whole file. So whole files are read without memfs, until the program needs it for something else.
 * @param {RunJob} job
 */
function mountFileSystem(job) {
  const inputs = new Inputs(job);
  let loaded = null;
  let hasReadStandardInput = false;
  const memfs = () => (loaded ??= loadMemfs(inputs));

  /** Return the absolute path of a file that is given by name, by URL or as descriptor 0, and otherwise null. */
  function pathOf(file) {
    if (file === 0) return STANDARD_INPUT;
    const name = file instanceof URL ? nodeModule("url").fileURLToPath(file) : file;
    return name && typeof name === "string" ? absolute(name) : null;
  }

  function readFileSync(file, options) {
    const path = pathOf(file);
    const isFolder = `${FOLDER}/`.startsWith(`${path}/`);
    let text = loaded || !path || isFolder ? null : inputs.textOf(path);
    if (text === null) return memfs().readFileSync(file, options);
    report("read", path);
    if (file === 0 && hasReadStandardInput) text = "";
    hasReadStandardInput ||= file === 0;
    const encoding = options?.encoding ?? options;
    if (/^utf-?8$/i.test(encoding)) return text;
    const bytes = nodeModule("buffer").Buffer.from(text);
    return typeof encoding === "string" ? bytes.toString(encoding) : bytes;
  }

  const readFile = async (file, options) =>
    loaded ? loaded.promises.readFile(file, options) : readFileSync(file, options);
  fileSystem.promises = withFallback({ readFile }, () => memfs().promises);
  fileSystem.fs = withFallback({ readFileSync, promises: watched("fs.promises", fileSystem.promises) }, memfs);
}

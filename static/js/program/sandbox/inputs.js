// The files that a program finds, in either language. When it asks for a path that is not there, it is lent a real
// file at that path: the added file of that name if there is one, and otherwise the grid.
/* global lack, report */
/* exported FOLDER, STANDARD_INPUT, Inputs, callBefore */

const FOLDER = "/aoc/2023/day16"; // deep enough for paths and imports that climb
const STANDARD_INPUT = "/dev/stdin";
const USUAL_INPUT = "input.txt";
// While Python writes a traceback, it may try to open a made-up name such as <unknown>.
const SYSTEM = /^\/(?:dev(?!\/stdin$)|etc|lib|proc|sys|usr)(?:\/|$)|\/<\w+>$/;
// A grid would only make the reader of one of these formats fail. But package.json and pyproject.toml are lent,
// because programs look for them to find a project's root.
const NO_GRID = /(?<!\/package|\/pyproject)\.(?:json|toml|ya?ml|ini|pkl|pickle|npy|mo)$/;
const [O_CREAT, O_EXCL, O_DIRECTORY] = [0o100, 0o200, 0o200000]; // both memfs and Emscripten use Linux's values

const nameOf = (path) => path.slice(path.lastIndexOf("/") + 1);
const folderOf = (path) => path.slice(0, path.lastIndexOf("/"));

/** Patch a method so that `hook` is called first, with the same arguments. */
function callBefore(owner, method, hook) {
  const real = owner[method].bind(owner);
  owner[method] = (...values) => {
    hook(...values);
    return real(...values);
  };
}

/** Lends the files of one run. A file system calls the `before` methods, with absolute paths. */
class Inputs {
  #lent = new Set();
  #created = new Set();
  #isBusy = false;
  /** @type {Disk} */
  #disk;

  /** @param {RunJob} job */
  constructor(job) {
    this.job = job;
  }

  /** Return what a path holds until the program writes to it, or null if there is no such file. */
  textOf(path) {
    const { texts, files, text } = this.job;
    if (Object.hasOwn(texts, path)) return texts[path];
    if (Object.hasOwn(files, nameOf(path))) return files[nameOf(path)];
    if (path === STANDARD_INPUT) return text ?? "";
    return SYSTEM.test(path) || NO_GRID.test(path) ? null : text;
  }

  /**
   * Put the grid and the named files on the disk, so that a listing of the program's folder shows them.
   * @param {Disk} disk
   * @param {string[]} names
   */
  populate(disk, names) {
    this.#disk = disk;
    this.beforeEnter(FOLDER);
    this.beforeStat(STANDARD_INPUT);
    for (const name of [USUAL_INPUT, ...names]) this.beforeStat(`${FOLDER}/${name}`);
  }

  beforeStat = (path) => this.#withoutHooks(() => this.#lend(path));

  beforeEnter = (path) => this.#withoutHooks(() => this.#makeFolder(path));

  beforeRead(path) {
    if (this.#lent.has(path)) report("read", path);
  }

  beforeOpen(path, flags) {
    if (flags & O_CREAT) return this.beforeCreate(path, { mustBeNew: Boolean(flags & O_EXCL) });
    if (flags & O_DIRECTORY) return this.beforeList(path);
    this.#withoutHooks(() => {
      this.#lend(path);
      if (NO_GRID.test(path) && !SYSTEM.test(path) && !this.#disk.existsSync(path)) lack("open", nameOf(path));
      if (path !== STANDARD_INPUT) this.beforeRead(path);
    });
  }

  /** A program may ask whether a path exists and then create it. The file that was lent must not be in its way. */
  beforeCreate(path, { mustBeNew }) {
    this.#withoutHooks(() => {
      this.#makeFolder(folderOf(path));
      if (mustBeNew) this.#takeBack(path);
      this.#lent.delete(path);
      this.#created.add(path);
    });
  }

  /** A missing folder is made, with the grid in it. */
  beforeList(path) {
    this.#withoutHooks(() => {
      if (this.#makeFolder(path)) this.#lend(`${path}/${USUAL_INPUT}`);
    });
  }

  /** This class's own use of the disk also calls the `before` methods, and those calls must be ignored. */
  #withoutHooks(action) {
    if (this.#isBusy) return;
    this.#isBusy = true;
    try {
      action();
    } finally {
      this.#isBusy = false;
    }
  }

  #lend(path) {
    const text = this.textOf(path);
    if (text === null || this.#lent.has(path) || this.#created.has(path) || this.#disk.existsSync(path)) return;
    this.#makeFolder(folderOf(path));
    this.#disk.writeFileSync(path, text);
    this.#lent.add(path);
  }

  #takeBack(path) {
    if (this.#lent.delete(path) && this.#disk.existsSync(path)) this.#disk.unlinkSync(path);
  }

  /** Make a folder and its parents, and return whether the folder was missing. */
  #makeFolder(path) {
    this.#takeBack(path);
    if (!path || SYSTEM.test(path) || this.#disk.existsSync(path)) return false;
    this.#makeFolder(folderOf(path));
    this.#disk.mkdirSync(path);
    return true;
  }
}

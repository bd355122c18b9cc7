// The files that a program finds, in either language. A path that it asks for and that is not there becomes a real
// file: the added file of that name if there is one, and otherwise the grid.
/* global lack, report */
/* exported FOLDER, STANDARD_INPUT, Inputs, absolute */

const FOLDER = "/aoc/2023/day16"; // deep enough for paths and imports that climb
const STANDARD_INPUT = "/dev/stdin";
const USUAL_INPUT = "input.txt";
const SYSTEM = /^\/(?:dev(?!\/stdin$)|etc|lib|proc|sys|usr)(?:\/|$)/;
// A grid in one of these formats would only make its reader fail. Programs find a project's root by the two names.
const NO_GRID = /(?<!\/package|\/pyproject)\.(?:json|toml|ya?ml|ini|pkl|pickle|npy|mo)$/;

const nameOf = (path) => path.slice(path.lastIndexOf("/") + 1);
const folderOf = (path) => path.slice(0, path.lastIndexOf("/"));

/**
 * @param {string} folder
 * @param {string} path
 */
function absolute(folder, path) {
  const steps = [];
  for (const step of (path.startsWith("/") ? path : `${folder}/${path}`).split("/")) {
    if (step === "..") steps.pop();
    else if (step && step !== ".") steps.push(step);
  }
  return `/${steps.join("/")}`;
}

/** A file system calls these methods, with absolute paths, just before it does what each is named for. */
class Inputs {
  #lent = new Set();
  #made = new Set();
  #isBusy = false;
  /** @type {Disk} */
  #disk;

  /** @param {RunJob} job */
  constructor(job) {
    this.job = job;
  }

  /**
   * What a path holds until the program writes to it, or null if there is no such file.
   * @param {string} path
   */
  textOf(path) {
    const { texts, files, text } = this.job;
    if (Object.hasOwn(texts, path)) return texts[path];
    if (Object.hasOwn(files, nameOf(path))) return files[nameOf(path)];
    if (path === STANDARD_INPUT) return text ?? "";
    return SYSTEM.test(path) || NO_GRID.test(path) ? null : text;
  }

  /**
   * Put these files of the program's, and the grid, where a listing of its folder will show them.
   * @param {Disk} disk
   * @param {string[]} names
   */
  furnish(disk, names) {
    this.#disk = disk;
    this.entering(FOLDER);
    for (const path of [STANDARD_INPUT, ...[USUAL_INPUT, ...names].map((name) => `${FOLDER}/${name}`)])
      this.looking(path);
  }

  /** It asks whether a file is there, or how large it is. */
  looking(path) {
    this.#alone(() => this.#lend(path));
  }

  opening(path) {
    this.#alone(() => {
      this.#lend(path);
      if (NO_GRID.test(path) && !SYSTEM.test(path) && !this.#disk.has(path)) lack("open", nameOf(path));
      if (path !== STANDARD_INPUT) this.reading(path);
    });
  }

  reading(path) {
    if (this.#lent.has(path)) report("read", path);
  }

  /** It makes a file or a folder. One that was lent only because it asked about the path is not in the way. */
  making(path, { isNew = false } = {}) {
    this.#alone(() => {
      this.#makeFolder(folderOf(path));
      if (isNew) this.#takeBack(path);
      this.#lent.delete(path);
      this.#made.add(path);
    });
  }

  entering(path) {
    this.#alone(() => this.#makeFolder(path));
  }

  /** A folder that is not there holds the grid. */
  listing(path) {
    this.#alone(() => {
      if (this.#makeFolder(path)) this.#lend(`${path}/${USUAL_INPUT}`);
    });
  }

  /** What is done to the disk here comes back to these methods, which must then ignore it. */
  #alone(action) {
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
    if (text === null || this.#lent.has(path) || this.#made.has(path) || this.#disk.has(path)) return;
    this.#makeFolder(folderOf(path));
    this.#disk.put(path, text);
    this.#lent.add(path);
  }

  #takeBack(path) {
    if (this.#lent.delete(path) && this.#disk.has(path)) this.#disk.remove(path);
  }

  /** Returns whether it was missing. */
  #makeFolder(path) {
    this.#takeBack(path);
    if (!path || SYSTEM.test(path) || this.#disk.has(path)) return false;
    this.#makeFolder(folderOf(path));
    this.#disk.makeFolder(path);
    return true;
  }
}

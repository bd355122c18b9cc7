// The npm builds of Node's modules, and a watch on what a program asks of them that they do not have.
/* global lack, nodeModule */
/* exported evaluate, once, npmBuild, watched, isNodes, useBuilds */

const evaluate = eval; // by another name it sees only the globals
// What code asks of any object, to learn what kind of thing it is.
const PROBES = ["then", "toJSON", "inspect"];

/** @type {NodeStart} */
let vendored;
const builds = new Map();

/** @param {NodeStart} given */
const useBuilds = (given) => void (vendored = given);

/**
 * @template T
 * @param {() => T} make
 * @returns {() => T}
 */
function once(make) {
  let made;
  return () => (made ??= make());
}

/**
 * Parsing all of them would treble the time of a run, so each waits until it is used.
 * @param {string} name
 */
function npmBuild(name) {
  if (!builds.has(name)) {
    const module = { exports: {} };
    const script = `(function (module, require, process) {${vendored.builds[name]}\n})\n//# sourceURL=node:${name}`;
    const process = name === "events" ? null : nodeModule("process"); // which is itself an EventEmitter
    try {
      evaluate(script)(module, (other) => nodeModule(other.replace(/^node:|\/$/g, "")), process);
    } catch (error) {
      lack("have", name); // Node has its modules before a program can change the globals that they rely on
      throw error;
    }
    builds.set(name, module.exports);
  }
  return builds.get(name);
}

/** Whether real Node has this name anywhere. If not, it is the program's typo. */
const isNodes = (key) => vendored.names.includes(` ${key} `);

/**
 * The object, which reports any name that it is asked for and lacks. It also passes for an ES module whose default
 * export is itself, so that an import does not copy it.
 * @template {object} T
 * @param {string} name
 * @param {T} object
 * @param {(key: string) => boolean} [isReal]
 * @returns {T}
 */
function watched(name, object, isReal = isNodes) {
  const proxy = new Proxy(object, {
    get(target, key) {
      if (key === "__esModule") return true;
      if (key === "default") return proxy;
      if (typeof key === "string" && !(key in target) && !PROBES.includes(key) && isReal(key))
        lack("have", `${name}.${key}`);
      return target[key];
    },
  });
  return proxy;
}

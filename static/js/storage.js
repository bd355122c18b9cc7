// The browser's storage, as texts by key. kept.js says what they mean.
// It may be blocked, full or damaged: then reading finds nothing, and writing returns false.

/** @typedef {[key: string, text: string | null]} Change A text of null removes the key. */

const PREFIX = "gridlight.1.";

function attempt(action, otherwise) {
  try {
    return action();
  } catch {
    return otherwise;
  }
}

/**
 * What follows `start` in each key that has it.
 * @param {string} start
 * @returns {string[]}
 */
export const keysAfter = (start) =>
  attempt(() => Object.keys(localStorage), [])
    .filter((key) => key.startsWith(PREFIX + start))
    .map((key) => key.slice(PREFIX.length + start.length));

/**
 * @param {string} key
 * @returns {string | null}
 */
export const read = (key) => attempt(() => localStorage.getItem(PREFIX + key), null);

/**
 * Null if it is missing or damaged.
 * @param {string} key
 */
export function readRecord(key) {
  const record = attempt(() => JSON.parse(read(key)), null);
  return Number.isFinite(record?.at) ? record : null;
}

/**
 * @param {string} key
 * @param {string | null} text Null removes the key.
 * @returns {boolean}
 */
export function write(key, text) {
  const isWritten = attempt(() => {
    if (text === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, text);
    return true;
  }, false);
  if (isWritten) dispatchEvent(new Event("stored"));
  return isWritten;
}

/**
 * Write, and if there is no room, make the changes in `savings` until there is. If even all are not enough, they are
 * taken back, so a write that fails costs nothing.
 * @param {string} key
 * @param {string} text
 * @param {() => Change[]} savings
 */
export function writeMakingRoom(key, text, savings) {
  if (write(key, text)) return true;
  const left = savings().filter(([other]) => other !== key);
  /** @type {Change[]} */
  const undoing = [];
  // Each try copies the whole text, so the batches double to keep the tries few.
  for (let batch = 1; left.length; batch *= 2) {
    for (const [other, shorter] of left.splice(0, batch)) {
      undoing.unshift([other, read(other)]);
      // Remove only what could be emptied: a browser that refuses every write could not put it back.
      if (write(other, shorter ?? "") && shorter === null) write(other, null);
    }
    if (write(key, text)) return true;
  }
  for (const change of undoing) write(...change);
  return false;
}

/**
 * Run whenever this page has written. The browser's own event tells only the other tabs.
 * @param {() => void} listener
 */
export const onStored = (listener) => addEventListener("stored", listener);

// What this browser keeps, in format 1. docs/hosting.md describes it, and a later format must migrate it.
// Each record has a key of its own, so tabs that write different ones cannot wipe each other's.
// Storage may be blocked, full or damaged: then reading finds nothing, and writing returns false.

/**
 * @typedef {object} Caption What a puzzle is called.
 * @property {string} [day] Such as 2026-12-25.
 * @property {string} [style] The classic puzzle has none.
 * @property {string} [title]
 */

/**
 * @typedef {object} Play How far a game has got.
 * @property {string} [position] Packed, as are those in `past`.
 * @property {string[]} [past]
 * @property {number} [placed]
 * @property {number} [toPlace]
 * @property {boolean} [begun]
 * @property {boolean} [solved]
 * @property {boolean} [edited] The game has gone on in an edited puzzle.
 */

/** @typedef {{ seconds: number | null, hinted: string, done: boolean }} EffortRecord */
/** @typedef {Caption & { name?: string, said?: string, query?: string, play?: Play, effort?: EffortRecord }} Puzzle */
/** @typedef {Puzzle & { id: string, at?: number }} ListedPuzzle */
/** @typedef {{ seconds?: number, hints?: number }} SolvedDay */

/**
 * @template T
 * @typedef {object} Shelf
 * @property {() => string[]} ids
 * @property {(id: string) => (T & { at: number }) | null} get
 * @property {(id: string, record: T) => boolean} set
 * @property {(id: string) => void} remove
 * @property {(id: string, changes: T) => boolean} update
 */

const PREFIX = "gridlight.1.";

function attempt(action, otherwise) {
  try {
    return action();
  } catch {
    return otherwise;
  }
}

/**
 * Records by id. Past `most` of them, or `room` characters, the oldest go, and the precious ones last.
 * @template T
 * @param {string} name
 * @param {{ most: number, room: number, isPrecious?: (record: T) => boolean }} limits
 * @returns {Shelf<T>}
 */
function shelf(name, { most, room, isPrecious = () => false }) {
  const prefix = `${PREFIX}${name}.`;
  const ids = () =>
    attempt(() => Object.keys(localStorage), [])
      .filter((key) => key.startsWith(prefix))
      .map((key) => key.slice(prefix.length));
  const text = (id) => attempt(() => localStorage.getItem(prefix + id), null);
  const remove = (id) => attempt(() => localStorage.removeItem(prefix + id));

  function get(id) {
    const record = attempt(() => JSON.parse(text(id)), null);
    return Number.isFinite(record?.at) ? record : null;
  }

  function trim(spared) {
    const sizes = new Map(ids().map((id) => [id, id.length + (text(id)?.length ?? 0)]));
    let used = [...sizes.values()].reduce((sum, size) => sum + size, 0);
    const fits = () => sizes.size <= most && used <= room;
    if (fits()) return;
    const worth = [...sizes.keys()].filter((id) => id !== spared).map((id) => ({ id, record: get(id) ?? { at: 0 } }));
    const rank = (record) => Number(isPrecious(record));
    worth.sort((one, other) => rank(one.record) - rank(other.record) || one.record.at - other.record.at);
    for (const { id } of worth) {
      if (fits()) return;
      used -= sizes.get(id);
      sizes.delete(id);
      remove(id);
    }
  }

  function set(id, record) {
    const written = JSON.stringify({ at: Date.now(), ...record });
    if (written.length > room || !attempt(() => localStorage.setItem(prefix + id, written) ?? true, false))
      return false;
    trim(id);
    return true;
  }

  return {
    ids,
    get,
    set,
    remove,
    update: (id, changes) => set(id, { ...get(id), ...changes, at: Date.now() }),
  };
}

/** @param {Puzzle} puzzle */
export const isUnfinished = (puzzle) => puzzle.play?.begun === true && !puzzle.play.solved && !puzzle.play.edited;

/**
 * By "kind/id".
 * @type {Shelf<Puzzle>}
 */
export const puzzles = shelf("puzzles", { most: 300, room: 600_000, isPrecious: isUnfinished });
/**
 * The days whose puzzle was solved, by dayKey, with the time and the hints. They outlast the puzzles' own records.
 * @type {Shelf<SolvedDay>}
 */
export const solvedDays = shelf("days", { most: 3000, room: 300_000 });
/**
 * Such as 2026-12-25 for the classic puzzle, which has no style, and uber/2026-12-25 for another.
 * @param {Caption} caption
 */
export const dayKey = ({ day, style }) => (style ? `${style}/${day}` : day);
/**
 * What the player has chosen, such as to hide the clock.
 * @type {Shelf<{ hidden: boolean }>}
 */
export const choices = shelf("choices", { most: 10, room: 1000 });
/**
 * By the path of the form's page.
 * @type {Shelf<{ fields: import("./draft.js").Fields }>}
 */
export const drafts = shelf("drafts", { most: 10, room: 1_600_000 });

/**
 * The records that the home page lists, each with its id. Unfinished ones come first, and then the latest.
 * @returns {ListedPuzzle[]}
 */
export function recentPuzzles() {
  const all = puzzles.ids().map((id) => ({ ...puzzles.get(id), id }));
  const listed = all.filter(({ id, name }) => /^\w+\/[0-9a-f]+$/.test(id) && typeof name === "string");
  return listed.sort((one, other) => Number(isUnfinished(other)) - Number(isUnfinished(one)) || other.at - one.at);
}

/**
 * Run now, and whenever what is kept may have changed behind this page's back.
 * @param {() => void} listener
 */
export function onKept(listener) {
  listener();
  addEventListener("storage", listener);
  addEventListener("pageshow", (event) => event.persisted && listener());
  document.addEventListener("visibilitychange", () => document.hidden || listener());
}

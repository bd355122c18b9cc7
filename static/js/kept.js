// What this browser keeps, in format 1. docs/hosting.md describes it, and a later format must migrate it.
// Each record has a key of its own, so tabs that write different ones cannot wipe each other's.
// Unfinished games, puzzles that were set here, drafts and solved days go only when the user forgets them.
// When the storage is full, other things make room for them. If that is not enough, `set` returns false.

import { SolvedDays } from "./solved-days.js";
import { keysAfter, read, readRecord, write, writeMakingRoom } from "./storage.js";

/** @import { Change } from "./storage.js" */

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

/**
 * @typedef {object} Listing What the list of recent puzzles knows of one.
 * @property {string} [name]
 * @property {string} [said]
 * @property {string} [query] What its link carries, such as that the answers are hidden.
 * @property {string} [own] It was set in this browser.
 * @property {string} [replaces] The puzzle that it was edited from.
 */

/** @typedef {Caption & Listing & { play?: Play, effort?: EffortRecord }} Puzzle */
/** @typedef {Puzzle & { id: string, at?: number, isBeforeEdit?: boolean }} ListedPuzzle */

/**
 * @template T
 * @typedef {object} Shelf
 * @property {() => string[]} ids
 * @property {(id: string) => (T & { at: number }) | null} get
 * @property {(id: string, record: T) => boolean} set
 * @property {(id: string) => void} remove
 * @property {(id: string, changes: T) => boolean} update
 */

/** Past this many puzzles, the oldest spare ones leave the list. */
export const MOST_RECENT = 300;
// However many games are unfinished, the list still has room for what was looked at lately.
const FEWEST_SPARE = 50;
// A longer draft would take most of what a browser allows.
const LONGEST_RECORD = 1_600_000;

/**
 * Records by id. `save` may do more around each write.
 * @template T
 * @param {string} name
 * @param {(put: (record: T) => boolean, record: T, id: string) => boolean} [save]
 * @returns {Shelf<T>}
 */
function shelf(name, save = (put, record) => put(record)) {
  const get = (id) => readRecord(`${name}.${id}`);

  function store(id, record) {
    const text = JSON.stringify({ at: Date.now(), ...record });
    return text.length <= LONGEST_RECORD && writeMakingRoom(`${name}.${id}`, text, savings);
  }

  const set = (id, record) => save((version) => store(id, version), record, id);
  return {
    ids: () => keysAfter(`${name}.`),
    get,
    set,
    remove: (id) => void write(`${name}.${id}`, null),
    update: (id, changes) => set(id, { ...get(id), ...changes, at: Date.now() }),
  };
}

/** @param {Puzzle} puzzle */
export const isUnfinished = (puzzle) => puzzle.play?.begun === true && !puzzle.play.solved && !puzzle.play.edited;

/**
 * Whether it holds none of the user's unfinished work. Earlier releases marked no puzzle as `own`, so a title or the
 * setter's words count too.
 * @param {Puzzle} puzzle
 */
const isSpare = ({ play, own, title, said }) =>
  !(play?.begun && !play.solved) && !own && !title && said !== "Set by you";

/** @param {Puzzle} puzzle */
const hasHistory = (puzzle) => puzzle.play?.past?.length > 0;
/** @param {Puzzle} puzzle */
const withoutHistory = (puzzle) => ({ ...puzzle, play: { ...puzzle.play, past: [] } });

function oldestFirst() {
  const all = puzzles.ids().map((id) => ({ id, puzzle: puzzles.get(id) ?? { at: 0 } }));
  return all.sort((one, other) => one.puzzle.at - other.puzzle.at);
}

/**
 * What is given up for room, in order: finished games' undo histories, the other histories, and spare puzzles.
 * @returns {Change[]}
 */
function savings() {
  const all = oldestFirst();
  const histories = all
    .filter(({ puzzle }) => hasHistory(puzzle))
    .sort((one, other) => Number(isUnfinished(one.puzzle)) - Number(isUnfinished(other.puzzle)))
    .map(({ id, puzzle }) => [`puzzles.${id}`, JSON.stringify(withoutHistory(puzzle))]);
  const spare = all.filter(({ puzzle }) => isSpare(puzzle)).map(({ id }) => [`puzzles.${id}`, null]);
  return /** @type {Change[]} */ ([...histories, ...spare]);
}

/** @param {string} saved The id that was just saved, which stays. */
function shortenList(saved) {
  const excess = puzzles.ids().length - MOST_RECENT;
  if (excess <= 0) return;
  const spare = oldestFirst().filter(({ id, puzzle }) => id !== saved && isSpare(puzzle));
  for (const { id } of spare.slice(0, -FEWEST_SPARE).slice(0, excess)) puzzles.remove(id);
}

/**
 * By "kind/id". A game that does not fit with its undo history is saved without it.
 * @type {Shelf<Puzzle>}
 */
export const puzzles = shelf("puzzles", (put, puzzle, id) => {
  const isSaved = put(puzzle) || (hasHistory(puzzle) && put(withoutHistory(puzzle)));
  if (isSaved) shortenList(id);
  return isSaved;
});
/** By dayKey, with the time and the hints. They outlast the puzzles' own records. */
export const solvedDays = new SolvedDays(savings);
solvedDays.pack();
/**
 * Such as 2026-12-25 for the classic puzzle, which has no style, and uber/2026-12-25 for another.
 * @param {Caption} caption
 */
export const dayKey = ({ day, style }) => (style ? `${style}/${day}` : day);
/**
 * What the player has chosen, such as to hide the clock.
 * @type {Shelf<{ hidden: boolean }>}
 */
export const choices = shelf("choices");
/**
 * By the path of the form's page.
 * @type {Shelf<import("./draft.js").KeptDraft>}
 */
export const drafts = shelf("drafts");

/**
 * The records that the home page lists, each with its id. Unfinished ones come first, and then the latest.
 * @returns {ListedPuzzle[]}
 */
export function recentPuzzles() {
  const all = oldestFirst().map(({ id, puzzle }) => ({ ...puzzle, id }));
  const editedAt = new Map(all.map(({ replaces, at }) => [replaces, at]));
  return all
    .filter(({ id, name }) => /^\w+\/[0-9a-f]+$/.test(id) && typeof name === "string")
    .map((puzzle) => ({ ...puzzle, isBeforeEdit: editedAt.get(puzzle.id) > puzzle.at }))
    .sort((one, other) => Number(isUnfinished(other)) - Number(isUnfinished(one)) || other.at - one.at);
}

export const isAnythingKept = () => keysAfter("").length > 0;

/** Returns a function that puts it all back beside whatever was kept since, and says whether it all fitted. */
export function forgetAll() {
  const days = solvedDays.all();
  const texts = keysAfter("").map((key) => [key, read(key)]);
  for (const [key] of texts) write(key, null);
  return () => {
    const hasDays = solvedDays.merge(days);
    const missing = texts.filter(([key]) => !/^(days|months)\./.test(key) && read(key) === null);
    return missing.map(([key, text]) => writeMakingRoom(key, text, savings)).every(Boolean) && hasDays;
  };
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

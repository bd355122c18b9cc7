// The backup file, which docs/hosting.md describes. It is JSON, and is checked whole before any of it is used.
// To change it, raise FORMAT, have `readBackup` migrate each older format, and keep tests/browser/backup-format-1.json.

import { DAY_KEY, PACKED_POSITION, PUZZLE_ID, shelves, solvedDays } from "../kept.js";

/**
 * @typedef {object} Backup Each part holds records by their ids.
 * @property {Record<string, import("../kept.js").SolvedDay>} days
 * @property {Record<string, import("../kept.js").Puzzle>} puzzles
 * @property {Record<string, import("../draft.js").KeptDraft & { at: number }>} drafts
 * @property {Record<string, { at: number }>} choices
 * @property {Record<string, string>} texts The puzzles whose records have no text, as the server had them.
 */

const FORMAT = 1;
const MARKER = "Gridlight backup";
const LATEST_TIME = 8.64e15;

/** An error whose message is for the user. */
export class BadBackup extends Error {}

// A shape is a function that says whether a value has it.

const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const isText = (value) => typeof value === "string";
const isFlag = (value) => typeof value === "boolean";
const isCount = (value) => Number.isFinite(value) && value >= 0 && value <= LATEST_TIME;
const textLike = (pattern) => (value) => isText(value) && pattern.test(value);
const listOf = (shape) => (value) => Array.isArray(value) && value.every(shape);
/** Any field may be missing or null, and a field that is not named may be anything. */
const objectWith = (shapes) => (value) =>
  isObject(value) &&
  Object.entries(shapes).every(([name, shape]) => (value[name] ?? null) === null || shape(value[name]));
const recordWith = (shapes) => (value) => objectWith(shapes)(value) && isCount(value.at);

const isPosition = textLike(PACKED_POSITION);
const isUndo = objectWith({ fields: isObject, said: isText });
const SHAPES = {
  days: [DAY_KEY, objectWith({ seconds: isCount, hints: isCount })],
  puzzles: [
    PUZZLE_ID,
    recordWith({
      ...Object.fromEntries(["title", "name", "text", "said", "query", "own", "setter"].map((name) => [name, isText])),
      day: textLike(/^\d{4}-\d\d-\d\d$/),
      style: textLike(/^\w+$/),
      play: objectWith({
        position: isPosition,
        past: listOf(isPosition),
        savePoint: isPosition,
        rivals: listOf(isPosition),
        placed: isCount,
        toPlace: isCount,
        begun: isFlag,
        solved: isFlag,
      }),
      effort: objectWith({ seconds: isCount, hinted: isText, done: isFlag }),
    }),
  ],
  drafts: [/^\//, recordWith({ fields: isObject, undos: listOf(isUndo), redo: isUndo, query: isText })],
  choices: [/^\w+$/, recordWith({})],
  texts: [PUZZLE_ID, isText],
};

const isSound = (part, [id, record]) => SHAPES[part][0].test(id) && SHAPES[part][1](record);

/** @returns {Backup} All that this browser keeps. A damaged record is left out, so that the rest can be restored. */
export function keptHere() {
  const sound = (part, entries) => Object.fromEntries(entries.filter((entry) => isSound(part, entry)));
  const from = (part) =>
    sound(
      part,
      shelves[part].ids().map((id) => [id, shelves[part].get(id)]),
    );
  const days = [...solvedDays.all()].map(([day, { seconds, hints }]) => [day, { seconds, hints }]);
  return {
    days: sound("days", days),
    puzzles: from("puzzles"),
    drafts: from("drafts"),
    choices: from("choices"),
    texts: {},
  };
}

/** @param {Backup} backup */
export const writeBackup = (backup) =>
  JSON.stringify({ what: MARKER, format: FORMAT, saved: new Date().toISOString(), ...backup }, null, 1);

/** @type {(text: string) => Backup} Throw a BadBackup unless the whole file is sound. */
export function readBackup(text) {
  if (!text.includes(MARKER)) throw new BadBackup("That file is not a Gridlight backup.");
  let file;
  try {
    file = JSON.parse(text);
  } catch {
    throw new BadBackup("That backup is damaged, or was cut short.");
  }
  if (file?.what !== MARKER || !Number.isInteger(file.format) || file.format < 1)
    throw new BadBackup("That file is not a Gridlight backup.");
  if (file.format > FORMAT)
    throw new BadBackup(
      `That backup has format ${file.format}, from a later Gridlight. This one reads format ${FORMAT}.`,
    );
  for (const part of Object.keys(SHAPES)) {
    if (!isObject(file[part])) throw new BadBackup(`That backup is damaged: its ${part} are missing.`);
    const [id] = Object.entries(file[part]).find((entry) => !isSound(part, entry)) ?? [];
    if (id !== undefined) throw new BadBackup(`That backup is damaged, at “${id.slice(0, 40)}” among its ${part}.`);
  }
  return file;
}

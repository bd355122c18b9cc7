// A player's position and undo history in one puzzle, and where they are kept.
// What is not in the browser's storage rides in the history entry, so that a reload still finds it:
// a board that came with a link, until the first move, and any that storage refused.

import { address, keepInEntry, keptInEntry, replaceAddress } from "../address.js";
import { dayKey, onKept, puzzles, solvedDays } from "../kept.js";
import { BLANK } from "./game.js";

/** @import { Play, Puzzle } from "../kept.js" */
/** @typedef {{ board: string[], marks: string[] }} Position Each cell's letter or dot, and its pencil marks. */

const MOST_UNDONE = 200;
const PACKED = /^([A-Y.]{25})\/([A-Y.]*)$/;

/** @param {string[]} marks */
export const marksInLink = (marks) => marks.join(".").replace(/\.+$/, "");
/** @param {Position} position */
const pack = ({ board, marks }) => `${board.join("")}/${marksInLink(marks)}`;

/**
 * What tells one state of a game from another. It leaves out the undo history, which may be given up for room.
 * @param {Play | null} play
 */
const stateOf = (play) => JSON.stringify(play && { ...play, past: undefined });

/**
 * The position, less whatever does not fit these givens. Null if it is damaged.
 * @param {string | undefined} packed
 * @param {string} givens
 * @returns {Position | null}
 */
function unpack(packed, givens) {
  const [, letters, marks] = PACKED.exec(packed) ?? [];
  if (!letters) return null;
  const fits = (letter, cell) => !givens.includes(letter) && letters.indexOf(letter) === cell;
  return {
    board: [...givens].map((given, cell) => (given === BLANK && fits(letters[cell], cell) ? letters[cell] : given)),
    marks: [...givens].map((given, cell) => (given === BLANK && marks.split(".")[cell]) || ""),
  };
}

/**
 * The position in the address. The server puts it in the page, but a kept page is the same for every address.
 * @param {string} givens
 */
export function linkedPosition(givens) {
  const query = address().searchParams;
  const board = (query.get("board") || query.get("mine") || givens).toUpperCase().padEnd(givens.length, BLANK);
  return unpack(`${board}/${query.get("marks") ?? ""}`, givens);
}

export class Progress {
  #key;
  #givens;
  #caption;
  #name;
  #isSolved;
  #blank;
  /** The stored play as this tab last saw it, which tells when another tab has moved. */
  #seen = "null";
  /** @type {Position[]} */
  past = [];
  /** The position came with a link, and is not the player's until they move. */
  isVisiting = false;
  /**
   * What the player had before the link, and whether that was anything.
   * @type {Position | null}
   */
  own = null;
  hasOwn = false;
  isKept = true;
  /**
   * The record that this game goes on from, as the page found it.
   * @type {Puzzle | null}
   */
  before;

  /**
   * `served` is the position that the page came with.
   * @param {DOMStringMap} game
   * @param {Position} served
   * @param {(position: Position) => boolean} isSolved
   */
  constructor({ id, name, givens, day, style, title, link }, served, isSolved) {
    [this.#key, this.#name, this.#givens, this.#isSolved] = [`gogen/${id}`, name, givens, isSolved];
    this.#caption = Object.fromEntries(Object.entries({ day, style, title }).filter(([, value]) => value));
    this.position = this.#blank = unpack(`${givens}/`, givens);
    const query = address().searchParams;
    const entry = keptInEntry();
    replaceAddress(link);

    this.before = puzzles.get(this.#key);
    // Letters that an edit took elsewhere have gone on from there.
    const hasOwn = this.#catchUp() && this.isBegun && !this.before.play.edited;
    const linked = pack(served) === pack(this.#blank) ? unpack(entry?.visiting, givens) : unpack(pack(served), givens);
    if (entry?.unkept && entry.seen === this.#seen) {
      this.#adopt(entry.unkept);
      // Its time and its hints were not kept.
      this.before = { play: entry.unkept };
    } else if (!hasOwn && query.has("was")) {
      this.#carryOver(`gogen/${query.get("was")}`);
    }
    this.#save();
    if (linked && pack(linked) !== pack(this.position)) this.#visit(linked);
    if (this.isVisiting && query.has("mine")) this.keepVisited();
  }

  get isBegun() {
    return pack(this.position) !== pack(this.#blank);
  }

  /**
   * Call back when another tab has moved.
   * @param {() => void} listener
   */
  onChange(listener) {
    onKept(() => this.catchUp() && listener());
  }

  /** Whether the position has changed. */
  catchUp() {
    return !this.isVisiting && this.#catchUp();
  }

  /** @param {Position} next */
  move(next) {
    if (pack(next) === pack(this.position)) return false;
    if (this.isVisiting) this.keepVisited();
    this.#push(next);
    return true;
  }

  undo() {
    if (this.isVisiting) this.leaveVisited();
    else if (this.past.length) this.position = this.past.pop();
    else return false;
    this.#save();
    return true;
  }

  /** Make the link's board the player's own. Undo leads back to what they had. */
  keepVisited() {
    const visited = this.position;
    this.leaveVisited();
    [this.own, this.hasOwn] = [this.position, this.isBegun];
    this.#push(visited);
  }

  /** Whether a link's board has been saved in place of letters that the player had. */
  get hasReplacedOwn() {
    return this.isKept && this.hasOwn && this.past.includes(this.own);
  }

  leaveVisited() {
    this.position = this.own;
    this.isVisiting = false;
    this.#catchUp();
    this.#save();
  }

  /** The puzzle as it was before an edit keeps its letters, but is no longer the one to go on with. */
  #carryOver(key) {
    const old = puzzles.get(key);
    if (key === this.#key || !this.#adopt(old?.play)) return;
    this.before = { ...old, effort: old.effort && { ...old.effort, done: false } };
    puzzles.set(key, { ...old, play: { ...old.play, edited: true } });
  }

  #visit(position) {
    [this.own, this.hasOwn] = [this.position, this.isBegun];
    [this.position, this.isVisiting] = [position, true];
    keepInEntry({ ...keptInEntry(), visiting: pack(position) });
  }

  #push(next) {
    this.past = [...this.past, this.position].slice(-MOST_UNDONE);
    this.position = next;
    this.#save();
  }

  #catchUp() {
    const play = puzzles.get(this.#key)?.play ?? null;
    if (stateOf(play) === this.#seen) return false;
    this.#seen = stateOf(play);
    return this.#adopt(play);
  }

  /** @param {Play | null} play */
  #adopt(play) {
    const position = unpack(play?.position, this.#givens);
    if (!position) return false;
    this.position = position;
    this.past = (Array.isArray(play.past) ? play.past : [])
      .map((packed) => unpack(packed, this.#givens))
      .filter(Boolean);
    return true;
  }

  #save() {
    const blanks = (board) => board.filter((letter) => letter === BLANK).length;
    const toPlace = blanks(this.#blank.board);
    const play = {
      position: pack(this.position),
      past: this.past.map(pack),
      placed: toPlace - blanks(this.position.board),
      toPlace,
      begun: this.isBegun,
      solved: this.#isSolved(this.position),
    };
    const record = { ...puzzles.get(this.#key), ...this.#caption, name: this.#name, play };
    this.isKept = puzzles.update(this.#key, record);
    if (this.isKept) this.#seen = stateOf(play);
    if (record.day && play.solved && !solvedDays.set(dayKey(record), {})) this.isKept = false;
    if (!this.isKept || keptInEntry()) keepInEntry(this.isKept ? null : { unkept: play, seen: this.#seen });
  }
}

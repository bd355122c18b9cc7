// A player's position and undo history in one puzzle, which are saved in the browser's storage.
// Two kinds of board are kept in the history entry instead, so that a reload still finds them: a board that came with
// a link, until the first move, and a board that storage refused.

import { address, keepInEntry, keptInEntry, replaceAddress } from "../address.js";
import { asShown, dayKey, onKept, PACKED_POSITION, puzzles, solvedDays } from "../kept.js";
import { BLANK } from "./game.js";

/** @typedef {{ board: string[], marks: string[] }} Position Each cell's letter or dot, and its pencil marks. */

const MOST_UNDONE = 200;

/** @param {string[]} marks */
export const marksInLink = (marks) => marks.join(".").replace(/\.+$/, "");
/** @param {Position} position */
const pack = ({ board, marks }) => `${board.join("")}/${marksInLink(marks)}`;

/** Return a text by which to compare stored games. It leaves out the undo history, which may be dropped for room. */
const stateOf = (play) => JSON.stringify(play && { ...play, past: undefined });

/** @returns {Position | null} The position without whatever clashes with these givens, or null if it is damaged. */
function unpack(packed, givens) {
  const [, letters, marks] = PACKED_POSITION.exec(packed) ?? [];
  if (!letters) return null;
  const fits = (letter, cell) => !givens.includes(letter) && letters.indexOf(letter) === cell;
  return {
    board: [...givens].map((given, cell) => (given === BLANK && fits(letters[cell], cell) ? letters[cell] : given)),
    marks: [...givens].map((given, cell) => (given === BLANK ? (marks.split(".")[cell] ?? "") : "")),
  };
}

/** Read the position in the address. The server normally does, but an offline copy is the same for every address. */
export function linkedPosition(givens) {
  const query = address().searchParams;
  const board = (query.get("board") || query.get("mine") || givens).toUpperCase().padEnd(givens.length, BLANK);
  return unpack(`${board}/${query.get("marks") ?? ""}`, givens);
}

export class Progress {
  #key;
  #givens;
  /** What the page says of the puzzle, for its record. */
  #shown;
  /** The key of the puzzle that this one was edited from. */
  #was;
  #isSolved;
  #blank;
  /** The stored game as this tab last saw it. A difference means that another tab has moved. */
  #seen = "null";
  /** @type {Position[]} */
  past = [];
  /** @type {Position | null} */
  savePoint = null;
  /** @type {Position[]} The boards that lost to this one when a backup was merged in. */
  rivals = [];
  /** The position came with a link, and is not the player's until they move. */
  isVisiting = false;
  /** @type {Position | null} The player's position before the link's board. */
  own = null;
  /** Whether the player had begun, in that position. */
  hasOwn = false;
  isKept = true;
  /** @type {import("../kept.js").Puzzle | null} The record that this game goes on from, as the page found it. */
  before;

  /**
   * @param {DOMStringMap} game
   * @param {Position} served The position that the page came with.
   * @param {(position: Position) => boolean} isSolved
   */
  constructor({ id, name, text, asSet, givens, day, style, title, link }, served, isSolved) {
    this.#key = `gogen/${id}`;
    this.#givens = givens;
    this.#isSolved = isSolved;
    const shown = { name, text, asSet, day, style, title };
    this.#shown = Object.fromEntries(Object.entries(shown).filter(([, value]) => value));
    this.position = this.#blank = unpack(`${givens}/`, givens);
    const query = address().searchParams;
    this.#was = query.get("was") && `gogen/${query.get("was")}`;
    const entry = keptInEntry();
    replaceAddress(link);

    this.before = puzzles.get(this.#key);
    // A game that has gone on in an edited copy is out of date here, so it does not count as the player's own.
    const hasOwn = this.#catchUp() && this.isBegun && !this.before.play.edited;
    const linked = unpack(pack(served) === pack(this.#blank) ? entry?.visiting : pack(served), givens);
    if (entry?.unkept && entry.seen === this.#seen) {
      this.#adopt(entry.unkept);
      // The entry holds the game, but not its time or its hints.
      this.before = { play: entry.unkept };
    } else if (!hasOwn && this.#was) {
      this.#carryOver(this.#was);
    }
    this.#save();
    if (linked && pack(linked) !== pack(this.position)) this.#visit(linked);
    if (this.isVisiting && query.has("mine")) this.keepVisited();
  }

  get isBegun() {
    return pack(this.position) !== pack(this.#blank);
  }

  /** Run the listener when another tab has moved. */
  onChange(listener) {
    onKept(() => this.catchUp() && listener());
  }

  /** Take up any move that another tab has made, and return whether there was one. */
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

  /** Show the first rival. The board that it replaces becomes the last rival, so that neither is lost. */
  swapWithRival() {
    const [rival, ...others] = this.rivals;
    if (!rival) return;
    this.rivals = [...others, this.position];
    this.position = rival;
    this.#save();
  }

  get isAtSavePoint() {
    return Boolean(this.savePoint) && pack(this.savePoint) === pack(this.position);
  }

  /** @param {Position | null} position */
  setSavePoint(position) {
    this.savePoint = position;
    this.#save();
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

  /** Go on from the game in the puzzle that this one was edited from. That game stays, marked as edited. */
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

  #adopt(play) {
    const position = unpack(play?.position, this.#givens);
    if (!position) return false;
    this.position = position;
    const unpackAll = (list) =>
      Array.isArray(list) ? list.map((packed) => unpack(packed, this.#givens)).filter(Boolean) : [];
    this.past = unpackAll(play.past);
    this.rivals = unpackAll(play.rivals);
    this.savePoint = unpack(play.savePoint, this.#givens);
    return true;
  }

  #save() {
    const blanks = (board) => board.filter((letter) => letter === BLANK).length;
    const toPlace = blanks(this.#blank.board);
    const play = {
      position: pack(this.position),
      past: this.past.map(pack),
      savePoint: this.savePoint ? pack(this.savePoint) : undefined,
      rivals: this.rivals.length ? this.rivals.map(pack) : undefined,
      placed: toPlace - blanks(this.position.board),
      toPlace,
      begun: this.isBegun,
      solved: this.#isSolved(this.position),
    };
    const record = { ...asShown(this.#key, this.#shown, this.#was), play };
    this.isKept = puzzles.set(this.#key, record);
    if (this.isKept) this.#seen = stateOf(play);
    if (record.day && play.solved && !solvedDays.set(dayKey(record), {})) this.isKept = false;
    if (!this.isKept) keepInEntry({ unkept: play, seen: this.#seen });
    else if (keptInEntry()) keepInEntry(null);
  }
}

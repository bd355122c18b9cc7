// Pencil marks. A cell's marks are a sorted text: a capital may go there, and a small letter is marked "not here".

import { touch } from "./cells.js";
import { BLANK } from "./game.js";

/** @import { Position } from "./progress.js" */

const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXY"];

export const notHere = (letter) => letter.toLowerCase();
export const isNotHere = (mark) => mark === notHere(mark);
const sorted = (marks) => marks.sort((one, other) => one.localeCompare(other, "en")).join("");

/** @type {(words: string[], letter: string) => string[]} Return the letters that stand beside this one in a word. */
export const partnersOf = (words, letter) =>
  LETTERS.filter(
    (other) => other !== letter && words.some((word) => word.includes(letter + other) || word.includes(other + letter)),
  );

/** @type {(position: Position, cell: number) => string[]} A filled cell shows no marks, and nor does a placed letter. */
export const marksShown = ({ board, marks }, cell) =>
  board[cell] === BLANK ? [...marks[cell]].filter((mark) => !board.includes(mark.toUpperCase())) : [];

/**
 * Add a mark, or remove it if it is there. A cell has at most one mark for each letter.
 * @type {(position: Position, cell: number, mark: string) => Position}
 */
export function withMark({ board, marks }, cell, mark) {
  const others = [...marks[cell]].filter((other) => other.toUpperCase() !== mark.toUpperCase());
  return { board, marks: marks.with(cell, sorted(marks[cell].includes(mark) ? others : [...others, mark])) };
}

/**
 * Mark each letter in every empty cell that touches all its placed partners, unless the player has ruled it out there.
 * @type {(position: Position, words: string[]) => Position}
 */
export function withMarksFilled({ board, marks }, words) {
  const anchors = (letter) => partnersOf(words, letter).filter((partner) => board.includes(partner));
  const unplaced = LETTERS.filter((letter) => !board.includes(letter));
  const anchorsOf = new Map(unplaced.map((letter) => [letter, anchors(letter)]));
  const fits = (letter, cell) =>
    !marks[cell].includes(notHere(letter)) && anchorsOf.get(letter).every((other) => touch(cell, board.indexOf(other)));
  const filled = marks.map((old, cell) => {
    if (board[cell] !== BLANK) return old;
    return sorted([...[...old].filter(isNotHere), ...unplaced.filter((letter) => fits(letter, cell))]);
  });
  return { board, marks: filled };
}

/** @type {(position: Position) => string[]} Return the letters that are neither placed nor marked in an empty cell. */
export function unmarked(position) {
  const marked = position.board.flatMap((_, cell) => marksShown(position, cell));
  return LETTERS.filter((letter) => !position.board.includes(letter) && !marked.includes(letter));
}

/** @type {(position: Position) => string[]} Return the letters that are marked in every empty cell. */
export const markedEverywhere = ({ board, marks }) =>
  LETTERS.filter((letter) => marks.every((marked, cell) => board[cell] !== BLANK || marked.includes(letter)));

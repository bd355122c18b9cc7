// The rules of play. A position is 25 letters or dots, and each cell's pencil marks. Moves make new ones.

import { touch } from "./cells.js";

export const BLANK = ".";

/** A letter is on the board once, so placing it again moves it. */
export function withLetter({ board, marks }, cell, letter) {
  return {
    board: board.map((old, at) => (at === cell ? letter : old === letter ? BLANK : old)),
    marks: marks.map((old, at) => (at === cell ? old : old.replace(letter, ""))),
  };
}

export function erased({ board, marks }, cell) {
  return board[cell] === BLANK ? { board, marks: marks.with(cell, "") } : { board: board.with(cell, BLANK), marks };
}

/** The same as word_state on the server, so that words tick off with no signal. */
export function wordState(board, word) {
  const cells = [...word].map((letter) => board.indexOf(letter));
  if (cells.some((cell, at) => at && cell >= 0 && cells[at - 1] >= 0 && !touch(cell, cells[at - 1]))) return "broken";
  return cells.includes(-1) ? "open" : "traced";
}

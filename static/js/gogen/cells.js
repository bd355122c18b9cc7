// The geometry of the 5×5 grid. Cells are numbered row by row from 0.

const SIDE = 5;
const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export const rowOf = (cell) => Math.floor(cell / SIDE);
export const columnOf = (cell) => cell % SIDE;
export const touch = (a, b) => Math.abs(rowOf(a) - rowOf(b)) <= 1 && Math.abs(columnOf(a) - columnOf(b)) <= 1;

/** The cell that an arrow key leads to, round the edges, or null for any other key. */
export function cellAfter(cell, key) {
  if (!MOVES[key]) return null;
  const [down, right] = MOVES[key];
  return ((rowOf(cell) + down + SIDE) % SIDE) * SIDE + ((columnOf(cell) + right + SIDE) % SIDE);
}

// Highlights the word that the player has picked: its placed letters, and its path once it can be traced.

import { byId } from "../common.js";
import { columnOf, rowOf } from "./cells.js";
import { wordState } from "./game.js";

// The arrows have the same measures as those that the server draws.
const CLEARANCE = 0.29;
const HEAD = 0.15;
const LANE = 0.09;
const BARB = 0.63;

function arrow(from, to, isTwoWay) {
  const heading = Math.atan2(rowOf(to) - rowOf(from), columnOf(to) - columnOf(from));
  /** @type {(from: number[], length: number, angle: number) => number[]} */
  const step = ([x, y], length, angle) => [x + length * Math.cos(angle), y + length * Math.sin(angle)];
  const centre = (cell) => step([columnOf(cell) + 0.5, rowOf(cell) + 0.5], isTwoWay ? LANE : 0, heading + Math.PI / 2);
  const [tail, tip] = [step(centre(from), CLEARANCE, heading), step(centre(to), -CLEARANCE, heading)];
  return `M${tail} ${tip}M${step(tip, -HEAD, heading + BARB)} ${tip} ${step(tip, -HEAD, heading - BARB)}`;
}

/** @type {(board: string[], word: string) => void} An empty word clears the highlight. */
export function drawWord(board, word) {
  board.forEach((letter, cell) => byId(`cell-${cell}`).classList.toggle("picked", word.includes(letter)));
  for (const button of document.querySelectorAll("[data-word]"))
    button.ariaPressed = String(button.dataset.word === word);
  for (const key of document.querySelectorAll(".tray button")) {
    key.classList.toggle("picked", word.includes(key.dataset.letter) && !board.includes(key.dataset.letter));
  }
  const cells = wordState(board, word) === "traced" ? [...word].map((letter) => board.indexOf(letter)) : [];
  const pairs = cells.slice(1).map((to, index) => ({ from: cells[index], to }));
  const hops = pairs.filter(({ from, to }) => from !== to);
  const hasHop = (from, to) => hops.some((hop) => hop.from === from && hop.to === to);
  const arrows = hops.map(({ from, to }) => arrow(from, to, hasHop(to, from)));
  for (const path of byId("trace").children) path.setAttribute("d", arrows.join(""));
}

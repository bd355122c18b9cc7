// Hints and checks with the server away. Nothing is solved here: the server sent the solutions and each hint's markup.

import { byId, isOtherRelease } from "../common.js";
import { counted } from "../wording.js";
import { columnOf, rowOf } from "./cells.js";
import { BLANK } from "./game.js";

/** @typedef {{ check?: string, hint?: string, part?: string }} Question The button that was pressed, by its name. */

/**
 * @typedef {object} Help A puzzle's help.json. Its advice is markup.
 * @property {string[]} solutions
 * @property {boolean} exact Whether those are all the solutions.
 * @property {{ letter: string, board: string, look: string, why: string[], where: string }[]} hints
 * @property {string} blank
 * @property {string} right
 * @property {string} unknown
 */

const { id, givens } = byId("game").dataset;

/** @returns {Promise<Help | null>} */
async function load() {
  try {
    const response = await fetch(`${document.documentElement.dataset.root}/gogen/${id}/help.json`);
    return response.ok && !isOtherRelease(response) ? await response.json() : null;
  } catch {
    return null;
  }
}

let loading = load();
addEventListener("signal", () => (loading = loading.then((help) => help ?? load())));

/** @param {string} markup */
export const fragmentOf = (markup) => Object.assign(document.createElement("template"), { innerHTML: markup }).content;

const cellName = (cell) => `row ${rowOf(cell) + 1}, column ${columnOf(cell) + 1}`;
const listed = (items) => new Intl.ListFormat("en-GB").format(items);
const wrongCells = (board, solution) =>
  [...board].flatMap((letter, cell) => ([BLANK, solution[cell]].includes(letter) ? [] : [cell]));

/** Advice that depends on the player's letters, in the markup of any other. */
function saying(help, title, sentence, data) {
  const fragment = fragmentOf(help.unknown);
  fragment.querySelector("h2").textContent = title;
  fragment.querySelector("p").textContent = sentence;
  Object.assign(fragment.getElementById("advice").dataset, data);
  return fragment;
}

/**
 * @param {Help} help
 * @param {string} board
 * @param {number[]} wrong
 */
function check(help, board, wrong) {
  if (!wrong.length) return fragmentOf(board === givens ? help.blank : help.right);
  const letters = listed(wrong.map((cell) => board[cell]));
  return saying(help, `${counted(wrong.length, "letter")} in the wrong place`, `${letters}, in red.`, {
    wrong: wrong.join(" "),
  });
}

/**
 * @param {Help} help
 * @param {string} board
 * @param {string} solution
 * @param {Question} question
 */
function hint(help, board, solution, { hint: press = "2", part = "1" }) {
  const next = help.hints.find(({ letter }) => !board.includes(letter));
  if (!next) return fragmentOf(help.right);
  if (!wrongCells(next.board, solution).length)
    return fragmentOf({ 1: next.look, 2: next.why[Number(part) - 1], 3: next.where }[press]);
  // The player is on the way to another solution than the walk-through's.
  const { letter } = next;
  const cell = solution.indexOf(letter);
  if (press === "1") return fragmentOf(next.look);
  if (press === "2")
    return saying(
      help,
      `Why ${letter}?`,
      "This puzzle has several solutions, and the reasons for yours need a connection.",
      { letter, next: 3 },
    );
  return saying(help, `${letter} goes in ${cellName(cell)}`, "That fits a solution with your letters.", {
    letter,
    cell,
  });
}

/**
 * What the server would say to this question, or null if nothing is kept.
 * @param {string} board
 * @param {Question} question
 */
export async function keptAdvice(board, question) {
  const help = await loading;
  if (!help) return null;
  const [solution] = help.solutions.toSorted(
    (one, other) => wrongCells(board, one).length - wrongCells(board, other).length,
  );
  const wrong = solution && wrongCells(board, solution);
  if (!solution || (wrong.length && !help.exact)) return fragmentOf(help.unknown);
  if (question.check) return check(help, board, wrong);
  if (!wrong.length) return hint(help, board, solution, question);
  return saying(help, `${board[wrong[0]]} is in the wrong place`, `Take it out of ${cellName(wrong[0])} first.`, {
    wrong: wrong[0],
  });
}

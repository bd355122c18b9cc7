// Gives hints and checks while the server is away. The server has worded and drawn all of them in help.json, so this
// file only looks the board up, by the same rules as app/gogen/play.py.

import { byId, isOtherRelease } from "../common.js";
import { element } from "../notice.js";
import { counted, listed } from "../wording.js";
import { columnOf, rowOf } from "./cells.js";
import { BLANK } from "./game.js";

/** @typedef {{ check?: string, hint?: string, part?: string }} Question The button that was pressed, by its name. */

/**
 * @typedef {object} Hint
 * @property {number} cell
 * @property {number} needs A mask of the cells that must be filled.
 * @property {number} drawsOn A mask of the cells that its reasons take to be blank.
 * @property {string[][]} presses The markup of each page of each press.
 */

/**
 * @typedef {object} Help A puzzle's help.json.
 * @property {string[]} solutions
 * @property {boolean} exact Whether those are all the solutions.
 * @property {Record<string, Hint[]>} books The hints for each of the first few solutions.
 * @property {string[]} unreasoned The markup of each press of a hint that no book has the reasons for.
 * @property {string} overlooks A sentence to add to reasons that take a filled cell to be blank.
 * @property {Record<string, string>} says The markup of all other advice, in which {name} stands for a value.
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
export const fragmentOf = (markup) => element("template", { innerHTML: markup }).content;

const bitCount = (mask) => mask.toString(2).replaceAll("0", "").length;
const wrongCells = (board, solution) =>
  [...board].flatMap((letter, cell) => ([BLANK, solution[cell]].includes(letter) ? [] : [cell]));

/** Return the first of the items that have the least cost. */
const least = (items, cost) => items.toSorted((one, other) => cost(one) - cost(other))[0];

/**
 * Fill in advice about the letters in these cells.
 * @param {string} markup
 * @param {string} board
 * @param {number[]} cells
 * @param {object} data What the advice tells the board, as data attributes.
 */
function about(markup, board, cells, data) {
  const values = {
    count: counted(cells.length, "letter"),
    letters: listed(cells.map((cell) => board[cell])),
    place: `row ${rowOf(cells[0]) + 1}, column ${columnOf(cells[0]) + 1}`,
  };
  const fragment = fragmentOf(markup.replace(/\{(\w+)\}/g, (_, name) => values[name]));
  Object.assign(fragment.getElementById("advice").dataset, data);
  return fragment;
}

/**
 * Give the hint for a board that agrees with this solution.
 * @param {Help} help
 * @param {string} board
 * @param {string} solution
 * @param {Question} question
 */
function fromBook(help, board, solution, { hint: press = "2", part = "1" }) {
  const filled = [...board].reduce((mask, letter, cell) => (letter === BLANK ? mask : mask | (1 << cell)), 0);
  const usable = (help.books[solution] ?? []).filter(({ needs, cell }) => !(needs & ~filled) && board[cell] === BLANK);
  const found = least(usable, ({ drawsOn }) => bitCount(drawsOn & filled));
  if (!found || (found.drawsOn & filled && !help.exact)) {
    const cell = found?.cell ?? board.indexOf(BLANK);
    return about(help.unreasoned[Number(press) - 1], solution, [cell], press === "3" ? { cell } : {});
  }
  const pages = found.presses[Number(press) - 1];
  const fragment = fragmentOf(pages[Math.min(Number(part), pages.length) - 1]);
  if (found.drawsOn & filled) fragment.querySelector(".inference")?.after(element("p", {}, help.overlooks));
  return fragment;
}

/**
 * Resolve to what the server would say to this question, or to null if nothing is kept.
 * @param {string} board
 * @param {Question} question
 */
export async function keptAdvice(board, question) {
  const help = await loading;
  if (!help) return null;
  const { solutions, says } = help;
  if (!solutions.length) return fragmentOf(says.unsolvable);
  const solution = least(solutions, (candidate) => wrongCells(board, candidate).length);
  const wrong = wrongCells(board, solution);
  if (wrong.length && !help.exact) return fragmentOf(says.needsServer);
  if (wrong.length && question.check) return about(says.inRed, board, wrong, { wrong: wrong.join(" ") });
  if (wrong.length) return about(says.takeOut, board, wrong.slice(0, 1), { wrong: wrong[0] });
  if (question.check) return fragmentOf(board === givens ? says.blank : says.right);
  return board.includes(BLANK) ? fromBook(help, board, solution, question) : fragmentOf(says.full);
}

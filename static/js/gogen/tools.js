// The pencil tools: what a letter's key does, which letter is chosen, and how the board and the words show those.

import { announce, byId } from "../common.js";
import { choices } from "../kept.js";
import { element } from "../notice.js";
import { listed } from "../wording.js";
import { BLANK } from "./game.js";
import { isNotHere, markedEverywhere, marksShown, partnersOf } from "./marks.js";

/** @import { Position } from "./progress.js" */
/** @typedef {"place" | "pencil" | "not-here" | "highlight"} Mode All but the first is the id of its button. */

const MODES = {
  place: { name: "", tip: "Press Highlight to see what a letter must touch." },
  pencil: { name: "Pencil marks", tip: "Choose a cell, and the letters that may go there." },
  "not-here": { name: "Not here", tip: "Choose a cell, and the letters that cannot go there." },
  highlight: { name: "Highlight", tip: "Choose a letter to see it. It will not be placed." },
};

const { id } = byId("game").dataset;
const wordButtons = [...document.querySelectorAll("[data-word]")];
export const words = wordButtons.map((button) => button.dataset.word);

/** Whether the tools are open holds for every puzzle. The mode and the letter hold for the latest one. */
class Tools {
  isOpen = false;
  /** @type {Mode} */
  mode = "place";
  /** @type {string | null} */
  letter = null;

  constructor() {
    const kept = choices.get("tools");
    this.isOpen = kept?.isOpen === true;
    if (kept?.id !== id) return;
    if (Object.hasOwn(MODES, kept.mode)) this.mode = /** @type {Mode} */ (kept.mode);
    if (/^[A-Y]$/.test(kept.letter)) this.letter = kept.letter;
  }

  /** @param {boolean} isOpen */
  open(isOpen) {
    this.#change({ isOpen });
    if (!isOpen) this.putDown();
  }

  /** Drop the chosen letter, and any mode whose button may be about to go out of sight. */
  putDown() {
    this.#change({ letter: null, mode: this.mode === "pencil" ? "pencil" : "place" });
  }

  /** @param {Mode} mode */
  toggle(mode) {
    this.#change({ mode: this.mode === mode ? "place" : mode });
    announce(`${MODES[mode].name} ${this.mode === mode ? "on" : "off"}.`);
  }

  /** @param {string | null} letter */
  choose(letter) {
    this.#change({ letter });
  }

  /** @param {Partial<Pick<Tools, "isOpen" | "mode" | "letter">>} changes */
  #change(changes) {
    const before = JSON.stringify(this);
    if (JSON.stringify(Object.assign(this, changes)) !== before) choices.set("tools", { ...this, id });
  }
}

export const tools = new Tools();

/** Say what a letter must touch. */
export function aboutLetter(letter) {
  const partners = partnersOf(words, letter);
  return partners.length ? `${letter} must touch ${listed(partners)}.` : `No word says what ${letter} must touch.`;
}

const withChosen = (letter) => (letter === tools.letter ? element("mark", {}, letter) : letter);

/** @type {(position: Position, cell: number, everywhere: string[]) => void} */
function drawMarks(position, cell, everywhere) {
  const marks = marksShown(position, cell);
  const drawn = marks.map((mark) => {
    if (isNotHere(mark)) return element("s", {}, withChosen(mark.toUpperCase()));
    return element("span", { className: everywhere.includes(mark) ? "everywhere" : "" }, withChosen(mark));
  });
  const place = byId(`marks-${cell}`);
  place.replaceChildren(element("span", {}, ...drawn));
  place.classList.toggle("many", marks.length > 6);
  place.classList.toggle("most", marks.length > 12);
  const spoken = marks.map((mark) => (isNotHere(mark) ? `not ${mark.toUpperCase()}` : `maybe ${mark}`));
  byId(`cell-${cell}`).ariaDescription = spoken.join(", ") || null;
}

/** @type {(position: Position, savePoint: Position | null) => void} */
export function drawTools(position, savePoint) {
  const { isOpen, mode, letter: chosen } = tools;
  const partners = chosen ? partnersOf(words, chosen) : [];
  const relate = (/** @type {Element} */ { classList }, letter) => {
    classList.toggle("chosen", letter === chosen);
    classList.toggle("partner", partners.includes(letter));
  };
  const everywhere = markedEverywhere(position);
  position.board.forEach((letter, cell) => {
    const input = byId(`cell-${cell}`);
    relate(input, letter);
    input.classList.toggle("marked", marksShown(position, cell).includes(chosen));
    input.classList.toggle("supposed", Boolean(savePoint) && ![BLANK, savePoint.board[cell]].includes(letter));
    drawMarks(position, cell, everywhere);
  });
  for (const key of document.querySelectorAll(".tray button")) relate(key, key.dataset.letter);
  for (const button of wordButtons)
    button.replaceChildren(...[...button.dataset.word].map(withChosen), button.lastElementChild);

  byId("game").dataset.mode = mode;
  for (const name of ["pencil", "not-here", "highlight"]) byId(name).ariaPressed = String(mode === name);
  byId("open-tools").ariaExpanded = String(isOpen);
  byId("pencil-tools").hidden = !isOpen;
  const tip = mode === "place" && everywhere.length ? "A dim letter is marked in every empty cell." : MODES[mode].tip;
  byId("tip").textContent = chosen ? aboutLetter(chosen) : tip;
  byId("go-back").ariaDisabled = String(!savePoint);
}

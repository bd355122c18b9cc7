// The play page: keys, taps and drawing. Hints and checks come from the server.

import { announce, byId, hasModifier, on, withQuery } from "../common.js";
import { offer, tell } from "../notice.js";
import { ask, clearAdvice, sign } from "./advice.js";
import { cellAfter } from "./cells.js";
import { BLANK, erased, withLetter, withMark, wordState } from "./game.js";
import { marksInLink, Progress } from "./progress.js";
import { drawWord } from "./trace.js";

const { givens } = byId("game").dataset;
const cells = [...document.querySelectorAll("[name=cell]")];
const tray = [...document.querySelectorAll(".tray button")];
const words = [...document.querySelectorAll("[data-word]")];
const served = {
  board: cells.map((input) => input.defaultValue || BLANK),
  marks: cells.map((_, cell) => byId(`marks-${cell}`).textContent),
};
const isSolved = ({ board }) => !board.includes(BLANK) && words.every((word) => wordState(board, word.dataset.word) === "traced");
const progress = new Progress(byId("game").dataset, served, isSolved);

let position = progress.position;
let selected = Math.max(position.board.indexOf(BLANK), 0);
let pencilling = false;
let picked;

function draw() {
  const { board, marks } = position;
  const advice = byId("advice").dataset;
  const wrong = (advice.wrong ?? "").split(" ");
  cells.forEach((input, cell) => {
    input.value = board[cell] === BLANK ? "" : board[cell];
    input.tabIndex = cell === selected ? 0 : -1;
    input.ariaInvalid = String(wrong.includes(String(cell)));
    input.classList.toggle("selected", cell === selected);
    input.classList.toggle("wrong", wrong.includes(String(cell)));
    const shown = board[cell] === BLANK ? [...marks[cell]].filter((mark) => !board.includes(mark)).join("") : "";
    Object.assign(byId(`marks-${cell}`), { textContent: shown, className: shown.length > 12 ? "most" : shown.length > 6 ? "many" : "" });
  });
  for (const button of tray) {
    const { letter } = button.dataset;
    button.classList.toggle("used", board.includes(letter));
    button.classList.toggle("hinted", letter === advice.letter);
    button.ariaLabel = board.includes(letter) ? `${letter}, placed` : null;
  }
  for (const word of words) {
    word.className = wordState(board, word.dataset.word);
    word.lastElementChild.textContent = word.className === "open" ? "" : ` ${word.className}`;
  }
  drawWord(board, picked ?? "");
  for (const word of words) word.parentElement.classList.toggle("hinted", Boolean(advice.letter) && word.dataset.word.includes(advice.letter));
  byId("finished").hidden = !isSolved(position);
  byId("undo").ariaDisabled = String(!progress.past.length && !progress.isVisiting);
  byId("pencil").ariaPressed = String(pencilling);
  byId("game").classList.toggle("pencilling", pencilling);
  const press = Number(advice.next ?? 1);
  Object.assign(byId("hint"), { value: press, textContent: ["Hint", "Why?", "Where?"][press - 1] });
}

function drawProgress() {
  const board = position.board.join("").replace(/\.+$/, "");
  byId("my-letters").hidden = !progress.isBegun;
  byId("progress-link").value = new URL(withQuery(location.pathname, { marks: marksInLink(position.marks), board }), location).href;
  if (progress.isVisiting) {
    offer(byId("said"), "These letters came with the link.", progress.hasOwn ? "Back to mine" : "Start blank", undo);
  } else if (progress.hasReplacedOwn) {
    offer(byId("said"), "This is now your saved progress.", "Back to what I had", () => {
      progress.hasOwn = false;
      progress.move(progress.own);
      show();
    });
  } else {
    tell(byId("said"), progress.isKept || !progress.isBegun ? "" : "This browser is not saving your progress, so stay on this page.");
  }
}

function show() {
  const states = words.map((word) => word.className);
  if (progress.position.board.join() !== position.board.join()) clearAdvice();
  sign();
  position = progress.position;
  drawProgress();
  draw();
  const changed = words.filter((word, at) => word.className !== states[at] && word.className !== "open");
  announce(byId("finished").hidden ? changed.map((word) => word.textContent).join(", ") : byId("finished").firstElementChild.textContent);
  if (!position.board.includes(BLANK) && byId("finished").hidden) sign("The grid is full, but the words in red cannot be traced.");
}

// A move starts from the latest position, which another tab may have made.
function move(change) {
  const caughtUp = progress.catchUp();
  if (progress.move(change(progress.position)) || caughtUp) show();
}

function enter(letter) {
  const { board } = position;
  if (letter === "Z") return sign("A Gogen has no Z.");
  if (givens[selected] !== BLANK) return sign(`${givens[selected]} is given. Choose another cell.`);
  if (givens.includes(letter)) return sign(`${letter} is already given.`);
  if (pencilling && board[selected] !== BLANK) return sign(`Erase ${board[selected]} first, to pencil marks here.`);
  if (pencilling && board.includes(letter)) return sign(`${letter} is already placed.`);
  move((from) => (pencilling ? withMark : withLetter)(from, selected, letter));
}

function erase() {
  if (givens[selected] !== BLANK) return sign(`${givens[selected]} is given, and stays.`);
  move((from) => erased(from, selected));
}

function dismiss() {
  clearAdvice();
  draw();
}

function undo() {
  progress.catchUp();
  progress.undo();
  show();
}

function togglePencil() {
  pencilling = !pencilling;
  draw();
  announce(`Pencil marks ${pencilling ? "on" : "off"}.`);
}

// The tray stands in for a phone's keyboard, which would cover the words.
cells.forEach((input, cell) => {
  input.readOnly = true;
  input.addEventListener("focus", () => {
    selected = cell;
    draw();
  });
});

document.addEventListener("keydown", (event) => {
  if (event.target.matches(".share input")) return;
  const inGrid = event.target.matches("[name=cell], body");
  const next = cellAfter(selected, event.key);
  if ((event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z" && !event.shiftKey) undo();
  else if (hasModifier(event)) return;
  else if (/^[a-z]$/i.test(event.key)) enter(event.key.toUpperCase());
  else if (event.key === "Backspace" || event.key === "Delete") erase();
  else if (next !== null && (inGrid || event.target.closest(".table"))) cells[next].focus();
  else if (event.key === "Escape") return dismiss();
  else if (event.key === " " && inGrid) togglePencil();
  else if (event.key !== "Enter" || !inGrid) return;
  event.preventDefault();
});

on("click", ".tray button", (event, button) => {
  enter(button.dataset.letter);
  if (button.matches(".used")) cells[selected].focus({ preventScroll: true });
});
on("click", "[data-word]", (event, { dataset: { word } }) => {
  picked = picked === word ? null : word;
  draw();
});
on("click", "#dismiss", () => {
  dismiss();
  byId("hint").focus();
});
on("click", "#erase", erase);
on("click", "#undo", undo);
on("click", "#pencil", togglePencil);
on("click", "#print", () => print());
on("click", "#reset", (event) => {
  event.preventDefault();
  move(() => ({ board: [...givens], marks: cells.map(() => "") }));
});

on("submit", "#moves", async (event) => {
  event.preventDefault();
  const { id } = event.submitter;
  sign();
  if (!(await ask(event.submitter, position.board))) return;
  const { cell, wrong } = byId("advice").dataset;
  if (cell || wrong) selected = parseInt(cell || wrong);
  // The letter that a hint has placed is meant to be written in.
  if (cell) pencilling = false;
  picked = null;
  draw();
  (byId(id)?.disabled ? byId("hint") : byId(id))?.focus({ preventScroll: true });
  byId("advice").scrollIntoView({ block: "nearest" });
  byId("moves").scrollIntoView({ block: "nearest" });
});

// The way back from Edit need not hold the letters, since they are kept.
byId("edit-text").search = new URLSearchParams({ back: `/play${location.search}` });
progress.onChange(show);
drawProgress();
draw();

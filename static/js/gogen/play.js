// The play page: keys, taps and drawing. Hints and checks come from the server.

import { announce, byId, hasModifier, on } from "../common.js";
import "../double-tap.js";
import { askToPersist, puzzles, solvedDays } from "../kept.js";
import { isAway } from "../offline/signal.js";
import { offer, tell } from "../notice.js";
import { listed } from "../wording.js";
import { ask, clearAdvice, sign } from "./advice.js";
import { cellAfter } from "./cells.js";
import { isOvertaken, onOvertaken, openToday, showAddress, untilItsDay } from "./daily.js";
import { Effort } from "./effort.js";
import { BLANK, erased, withLetter, wordState } from "./game.js";
import { notHere, unmarked, withMark, withMarksFilled } from "./marks.js";
import { linkedPosition, marksInLink, Progress } from "./progress.js";
import { showResult } from "./result.js";
import { aboutLetter, drawTools, tools, words as wordList } from "./tools.js";
import { drawWord } from "./trace.js";

await untilItsDay();

const { givens, link } = byId("game").dataset;
const cells = [...document.querySelectorAll("[name=cell]")];
const tray = [...document.querySelectorAll(".tray button")];
const words = [...document.querySelectorAll("[data-word]")];
const served = (isAway() && linkedPosition(givens)) || {
  board: cells.map((input) => input.defaultValue || BLANK),
  marks: cells.map((_, cell) => byId(`marks-${cell}`).dataset.marks),
};
const isSolved = ({ board }) => !board.includes(BLANK) && words.every((word) => wordState(board, word.dataset.word) === "traced");
const progress = new Progress(byId("game").dataset, served, isSolved);
const effort = new Effort(`gogen/${byId("game").dataset.id}`, progress.before);
let isFirstGame = !solvedDays.ids().length && !puzzles.ids().some((id) => puzzles.get(id)?.play?.begun);

let position = progress.position;
let selected = Math.max(position.board.indexOf(BLANK), 0);
let picked;

function draw() {
  const { board } = position;
  const advice = byId("advice").dataset;
  const wrong = (advice.wrong ?? "").split(" ");
  cells.forEach((input, cell) => {
    input.value = board[cell] === BLANK ? "" : board[cell];
    input.tabIndex = cell === selected ? 0 : -1;
    input.ariaInvalid = String(wrong.includes(String(cell)));
    input.classList.toggle("selected", cell === selected);
    input.classList.toggle("wrong", wrong.includes(String(cell)));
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
  byId("save-point").textContent = progress.isAtSavePoint && !progress.isVisiting ? "Drop save" : "Save point";
  drawTools(position, progress.isVisiting ? null : progress.savePoint);
  const press = Number(advice.next ?? 1);
  Object.assign(byId("hint"), { value: press, textContent: ["Hint", "Why?", "Where?"][press - 1] });
}

function drawProgress() {
  const board = position.board.join("").replace(/\.+$/, "");
  const withLetters = new URL(link, location);
  if (marksInLink(position.marks)) withLetters.searchParams.set("marks", marksInLink(position.marks));
  withLetters.searchParams.set("board", board);
  byId("my-letters").hidden = !progress.isBegun || isSolved(position);
  byId("rival").hidden = !progress.rivals.length || progress.isVisiting || isSolved(position);
  byId("progress-link").value = withLetters.href;
  isFirstGame &&= !progress.isBegun;
  byId("first-game").hidden = !isFirstGame;
  effort.follow({ isVisiting: progress.isVisiting, isSolved: isSolved(position) });
  if (isSolved(position)) showResult(position.board, progress.isVisiting ? null : effort);
  const isUnderWay = progress.isBegun && !isSolved(position);
  showAddress(progress, isUnderWay);
  if (progress.isVisiting) {
    offer(byId("said"), "These letters came with the link.", progress.hasOwn ? "Back to mine" : "Start blank", undo);
  } else if (progress.hasReplacedOwn) {
    offer(byId("said"), "This is now your saved progress.", "Back to what I had", () => {
      progress.hasOwn = false;
      progress.move(progress.own);
      show();
    });
  } else if (isOvertaken() && !isUnderWay) {
    offer(byId("said"), "A new day's puzzle is out.", "Play it", openToday);
  } else {
    tell(byId("said"), progress.isKept || !progress.isBegun ? "" : "This browser is not saving your progress, so stay on this page.");
  }
}

function show({ keepAdvice = false } = {}) {
  const states = words.map((word) => word.className);
  if (progress.position.board.join() !== position.board.join() && (!keepAdvice || isSolved(progress.position))) clearAdvice();
  sign();
  position = progress.position;
  if (isSolved(position)) tools.choose(null);
  drawProgress();
  draw();
  const changed = words.filter((word, at) => word.className !== states[at] && word.className !== "open");
  announce(byId("finished").hidden ? changed.map((word) => word.textContent).join(", ") : byId("finished").firstElementChild.textContent);
  if (!byId("finished").hidden) byId("finished").scrollIntoView({ block: "nearest" });
  if (!position.board.includes(BLANK) && byId("finished").hidden) sign("The grid is full, but the words in red cannot be traced.");
}

/** Letters that a link or the answer gave away are no more the player's own than a hint's. */
function countAsHints(letters, own) {
  effort.save({ letters: letters.filter((letter) => letter !== BLANK && !own.board.includes(letter)).join("") });
}

// A move starts from the latest position, which another tab may have made.
function move(change, options) {
  const caughtUp = progress.catchUp();
  const lent = progress.isVisiting ? position.board : [];
  const hasMoved = progress.move(change(progress.position));
  if (hasMoved && lent.length) countAsHints(lent.filter((letter) => progress.position.board.includes(letter)), progress.own);
  byId("alert").replaceChildren();
  if (hasMoved || caughtUp) show(options);
  askToPersist();
  return hasMoved;
}

function choose(letter) {
  tools.choose(letter);
  picked = null;
  draw();
  if (letter) announce(aboutLetter(letter));
}

function enter(letter) {
  const { board } = position;
  const { mode } = tools;
  if (letter === "Z") return sign("A Gogen has no Z.");
  if (mode === "highlight") return choose(letter === tools.letter ? null : letter);
  if (givens[selected] !== BLANK) return sign(`${givens[selected]} is given. Choose another cell.`);
  if (givens.includes(letter)) return sign(`${letter} is already given.`);
  if (mode !== "place" && board[selected] !== BLANK) return sign(`Erase ${board[selected]} first, to pencil marks here.`);
  if (mode !== "place" && board.includes(letter)) return sign(`${letter} is already placed.`);
  tools.choose(tools.isOpen && !picked ? letter : null);
  const mark = mode === "not-here" ? notHere(letter) : letter;
  if (!move((from) => (mode === "place" ? withLetter : withMark)(from, selected, mark))) draw();
}

function fillMarks() {
  const hasMoved = move((from) => withMarksFilled(from, wordList));
  if (hasMoved) effort.save({ filled: true });
  const homeless = unmarked(position);
  if (homeless.length) sign(`No cell is left for ${listed(homeless)}.`);
  else if (hasMoved) announce("The marks are filled in.");
  else sign("The marks are up to date.");
}

function toggleSavePoint() {
  if (progress.isVisiting) return sign("These letters came with the link. Make a move first.");
  progress.catchUp();
  progress.setSavePoint(progress.isAtSavePoint ? null : progress.position);
  show({ keepAdvice: true });
  sign(progress.savePoint ? "Saved. Go back returns to this board." : "The save point is dropped.");
}

function goBack() {
  if (!progress.savePoint || progress.isVisiting) return sign("Set a save point first, before a guess.");
  sign(move((from) => progress.savePoint ?? from) ? "Back at your save point." : "You are at your save point.");
}

function erase() {
  if (givens[selected] !== BLANK) return sign(`${givens[selected]} is given, and stays.`);
  move((from) => erased(from, selected));
}

function dismiss() {
  clearAdvice();
  tools.putDown();
  draw();
}

function undo() {
  progress.catchUp();
  progress.undo();
  byId("alert").replaceChildren();
  show();
}

function toggleMode(mode) {
  tools.toggle(mode);
  draw();
}

function pressFromGrid(button) {
  if (isSolved(position)) return;
  cells[selected].focus({ preventScroll: true });
  button.click();
}

// The tray stands in for a phone's keyboard, which would cover the words.
cells.forEach((input, cell) => {
  input.readOnly = true;
  input.addEventListener("focus", () => {
    selected = cell;
    draw();
  });
  input.addEventListener("click", () => input.value && choose(input.value === tools.letter ? null : input.value));
});

document.addEventListener("keydown", (event) => {
  if (event.target.matches(".address input") || byId("spoiler").matches(":popover-open")) return;
  const inGrid = event.target.matches("[name=cell], body");
  const next = cellAfter(selected, event.key);
  const shortcut = [...document.querySelectorAll("[aria-keyshortcuts]")].find((button) => button.getAttribute("aria-keyshortcuts") === event.key);
  if ((event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z" && !event.shiftKey) undo();
  else if (hasModifier(event)) return;
  else if (/^[a-z]$/i.test(event.key)) enter(event.key.toUpperCase());
  else if (event.key === "Backspace" || event.key === "Delete") erase();
  else if (next !== null && (inGrid || event.target.closest(".table"))) cells[next].focus();
  else if (event.key === "Escape") return dismiss();
  else if (shortcut) event.repeat || pressFromGrid(shortcut);
  else if (event.key === " " && inGrid) toggleMode("pencil");
  else if (event.key !== "Enter" || !(inGrid || (event.repeat && event.target === byId("hint")))) return;
  event.preventDefault();
});

on("click", ".tray button", (event, button) => {
  enter(button.dataset.letter);
  if (button.matches(".used")) cells[selected].focus({ preventScroll: true });
});
on("click", "[data-word]", (event, { dataset: { word } }) => {
  picked = picked === word ? null : word;
  tools.choose(null);
  draw();
});
on("click", "#dismiss", () => {
  dismiss();
  byId("hint").focus();
});
on("click", "#erase", erase);
on("click", "#undo", undo);
on("click", "#open-tools, #pencil-tools button", (event, { id }) => {
  tools.open(id !== "open-tools" || !byId("pencil-tools").offsetParent);
  // A hint's picture would hide the marks, and on a phone a hint may take the tools' place.
  if (tools.isOpen && (id === "open-tools" || byId("reasoning").firstElementChild)) clearAdvice();
  draw();
});
on("click", "#pencil, #not-here, #highlight", (event, { id }) => toggleMode(id));
on("click", "#fill-marks", fillMarks);
on("click", "#save-point", toggleSavePoint);
on("click", "#go-back", goBack);
on("click", "#rival button", () => {
  progress.catchUp();
  progress.swapWithRival();
  show();
  byId("moves").scrollIntoView({ block: "nearest" });
});
on("click", "#spoiler a", () => countAsHints(tray.map(({ dataset }) => dataset.letter), progress.isVisiting ? progress.own : position));
on("click", "#print", () => print());
on("click", "#reset", (event) => {
  event.preventDefault();
  if (move(() => ({ board: [...givens], marks: cells.map(() => "") }))) offer(byId("alert"), "Your letters were cleared.", "Undo", undo);
});

on("submit", "#moves", async (event) => {
  event.preventDefault();
  const { id } = event.submitter;
  const isFromGrid = cells.includes(document.activeElement);
  sign();
  if (!(await ask(event.submitter, position.board))) return;
  const { cell, wrong, letter } = byId("advice").dataset;
  const said = byId("announcer").textContent;
  if (id === "hint") effort.save({ letters: letter || position.board[parseInt(wrong)] });
  if (cell || wrong) selected = parseInt(cell || wrong);
  if (cell) move((from) => withLetter(from, selected, letter), { keepAdvice: true });
  if (!isSolved(position)) announce(said);
  picked = null;
  tools.putDown();
  draw();
  if (isSolved(position)) return byId("share-result").focus();
  (isFromGrid ? cells[selected] : byId(id)?.disabled ? byId("hint") : byId(id))?.focus({ preventScroll: true });
  byId("advice").scrollIntoView({ block: "nearest" });
  byId("moves").scrollIntoView({ block: "nearest" });
});

// The way back from Edit need not hold the letters, since they are kept.
for (const edit of document.querySelectorAll("a[href*='/form?back=']")) edit.search = new URLSearchParams({ back: `/play${new URL(link, location).search}` });
progress.onChange(show);
onOvertaken(drawProgress);
drawProgress();
draw();

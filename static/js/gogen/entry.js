// The 5×5 form: one letter a cell, and focus that jumps along the nine usual ones.

import { byId } from "../common.js";
import { keepDraftOf } from "../draft.js";
import { onDrop } from "../drops.js";
import { acceptPictures, goTo, readPictures } from "../pictures.js";
import { onAnswer } from "../question.js";
import { sendInPlace } from "../send.js";
import { cellAfter } from "./cells.js";

const cells = [...document.querySelectorAll(".inputs .cell")];
const draft = keepDraftOf(byId("entry"));
const isUsual = (input) => input.classList.contains("usual");
// Firefox sends a composition's last input event after its end.
const isComposed = (event) => event.isComposing || /Composition/.test(event.inputType);

function following(cell) {
  const usual = cells.slice(cell + 1).filter(isUsual);
  if (isUsual(cells[cell])) return usual;
  const empty = usual.filter((input) => !input.value);
  return empty.length && empty.length === usual.length ? empty : cells.slice(cell + 1).filter((input) => !isUsual(input));
}

/** Put what was typed in this cell and the usual ones after it. */
function spread(cell, typed, old) {
  const input = cells[cell];
  // Spaces and dots between the letters must not use up cells.
  const letters = [...typed.replace(/[\s.,]/g, "").toUpperCase()];
  input.value = old;
  if (!letters.length) return;
  const targets = [input, ...following(cell)];
  targets.slice(0, letters.length).forEach((target, at) => (target.value = letters[at]));
  addWords(letters.slice(targets.length).join(""));
  if (document.activeElement === input) (targets[letters.length] ?? byId("words")).focus();
}

function addWords(words) {
  if (words) byId("words").value = `${byId("words").value} ${words}`.trimStart();
}

/** A whole grid goes cell by cell, and anything else along the usual cells. What is left over is words. */
function paste(cell, text) {
  const [, grid, afterGrid] = /^((?:[\s,|/]*[a-z._?-]){25})(?!\S)(.*)/is.exec(text) ?? [];
  const marks = grid?.match(/[a-z._?-]/gi) ?? [];
  const room = 1 + following(cell).length;
  const [, letters, afterLetters] = new RegExp(`^((?:\\P{L}*\\p{L}){0,${room}})(.*)`, "su").exec(text);
  const isGrid = marks.some((mark) => /[^a-z]/i.test(mark));
  if (isGrid) marks.forEach((mark, at) => (cells[at].value = /[a-z]/i.test(mark) ? mark.toUpperCase() : ""));
  else spread(cell, letters.replace(/\P{L}/gu, ""), cells[cell].value);
  addWords((isGrid ? afterGrid : afterLetters).replace(/^\P{L}+/u, "").trimEnd());
  if (isGrid) byId("words").focus();
}

cells.forEach((input, cell) => {
  // The letter that the caret stands beside, which stays in the value when another is typed.
  let old = "";
  let isBeforeOld = false;
  const noteOld = () => {
    old = input.selectionStart === input.selectionEnd ? input.value : "";
    isBeforeOld = input.selectionStart === 0;
  };
  const take = () => {
    const { value } = input;
    const kept = (isBeforeOld ? value.endsWith(old) : value.startsWith(old)) ? old : "";
    spread(cell, isBeforeOld ? value.slice(0, value.length - kept.length) : value.slice(kept.length), kept);
    draft.save();
  };

  input.addEventListener("focus", () => input.select());
  input.addEventListener("click", () => input.select());
  input.addEventListener("paste", (event) => {
    event.preventDefault();
    paste(cell, event.clipboardData.getData("text").trim());
    draft.save();
  });

  // A composing keyboard types its text again if the value or the focus changes before it has finished.
  input.addEventListener("compositionstart", noteOld);
  input.addEventListener("compositionend", take);
  input.addEventListener("beforeinput", (event) => isComposed(event) || noteOld());
  input.addEventListener("input", (event) => isComposed(event) || take());

  input.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    let next = cells[cellAfter(cell, event.key)];
    if (event.key === "Backspace" && !input.value) next = cells.slice(0, cell).findLast((each) => isUsual(each) === isUsual(input));
    if (event.key === "Enter") next = following(cell)[0] ?? byId("words");
    if (!next) return;
    event.preventDefault();
    next.focus();
  });
});

sendInPlace(byId("entry"), draft);
acceptPictures(byId("entry"));
onAnswer(byId("entry"), (reply) => reply.location && goTo(reply));
onDrop(byId("entry"), (files) => readPictures(byId("entry"), files, byId("entry").querySelector(".primary")));

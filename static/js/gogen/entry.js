// The 5×5 form: one letter a cell, and focus that jumps along the nine usual ones.

import { byId } from "../common.js";
import { cellAfter } from "./cells.js";

const cells = [...document.querySelectorAll(".inputs .cell")];
const isUsual = (input) => input.classList.contains("usual");
// Firefox sends a composition's last input event after its end.
const isComposed = (event) => event.isComposing || /Composition/.test(event.inputType);

/** Put what was typed in this cell and the usual ones after it. `old` is a letter that the caret stood beside. */
function spread(cell, old) {
  const input = cells[cell];
  // Spaces and dots between the letters must not use up cells.
  const letters = [...input.value.replace(old, "").replace(/[\s.,]/g, "").toUpperCase()];
  input.value = input.value.includes(old) ? old : "";
  if (!letters.length) return;
  const targets = [input, ...cells.slice(cell + 1).filter(isUsual)];
  targets.slice(0, letters.length).forEach((target, at) => (target.value = letters[at]));
  const rest = letters.slice(targets.length).join("");
  if (rest) byId("words").value = `${byId("words").value} ${rest}`.trimStart();
  if (document.activeElement === input) (targets[letters.length] ?? byId("words")).focus();
}

cells.forEach((input, cell) => {
  let old = "";
  const noteOld = () => (old = input.selectionStart === input.selectionEnd ? input.value : "");

  input.addEventListener("focus", () => input.select());

  // A composing keyboard types its text again if the value or the focus changes before it has finished.
  input.addEventListener("compositionstart", noteOld);
  input.addEventListener("compositionend", () => spread(cell, old));
  input.addEventListener("beforeinput", (event) => isComposed(event) || noteOld());
  input.addEventListener("input", (event) => isComposed(event) || spread(cell, old));

  input.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    let next = cells[cellAfter(cell, event.key)];
    if (event.key === "Backspace" && !input.value) next = cells.slice(0, cell).findLast(isUsual);
    if (event.key === "Enter") next = cells.slice(cell + 1).find(isUsual) ?? byId("words");
    if (!next) return;
    event.preventDefault();
    next.focus();
  });
});

// The 5×5 form: one letter a cell, and focus that jumps along the nine usual ones.

import { byId } from "../common.js";
import { cellAfter } from "./cells.js";

const cells = [...document.querySelectorAll(".inputs .cell")];
const isUsual = (input) => input.classList.contains("usual");

cells.forEach((input, cell) => {
  input.addEventListener("focus", () => input.select());

  input.addEventListener("input", () => {
    // Spaces and dots between the letters must not use up cells.
    input.value = input.value.replace(/[\s.,]/g, "").slice(-1).toUpperCase();
    if (input.value) (cells.slice(cell + 1).find(isUsual) ?? byId("words")).focus();
  });

  input.addEventListener("keydown", (event) => {
    let next = cells[cellAfter(cell, event.key)];
    if (event.key === "Backspace" && !input.value) next = cells.slice(0, cell).findLast(isUsual);
    if (event.key === "Enter") next = cells.slice(cell + 1).find(isUsual) ?? byId("words");
    if (!next) return;
    event.preventDefault();
    next.focus();
  });
});

// What if's form. Its state is in whatif.js.

import { byId, on } from "../common.js";
import { choose, place, undo } from "./whatif.js";

// While a field has typing that was not sent, Ctrl+Z is for that.
let typedIn = null;
on("input", "input:not([type=radio]), textarea", (event, field) => (typedIn = field));

on("submit", "#edit", (event, form) => {
  event.preventDefault();
  typedIn = null;
  place(form.elements.row.value, form.elements.column.value);
});

on("input", "#edit input", (event, input) => choose(input.name, input.value));

on("click", "#edit #undo", (event) => {
  event.preventDefault();
  undo();
});
document.addEventListener("keydown", (event) => {
  const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key.toLowerCase() === "z";
  if (!isUndo || !byId("edit") || event.target === typedIn) return;
  event.preventDefault();
  undo();
});

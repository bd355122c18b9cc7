// What if's form. Its state is in whatif.js.

import { byId, on } from "../common.js";
import { choose, place, undo } from "./whatif.js";

on("submit", "#edit", (event, form) => {
  event.preventDefault();
  place(form.elements.row.value, form.elements.column.value);
});

on("input", "#edit input", (event, input) => choose(input.name, input.value));

on("click", "#undo", undo);
document.addEventListener("keydown", (event) => {
  const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key.toLowerCase() === "z";
  if (!isUndo || !byId("edit") || event.target.matches("input:not([type=radio]), textarea")) return;
  event.preventDefault();
  undo();
});

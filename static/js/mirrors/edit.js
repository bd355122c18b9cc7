// What if's form. Its state is in whatif.js.

import { on } from "../common.js";
import { choose, place } from "./whatif.js";

on("submit", "#edit", (event, form) => {
  event.preventDefault();
  place(form.elements.row.value, form.elements.column.value);
});

on("input", "#edit input", (event, input) => choose(input.name, input.value));

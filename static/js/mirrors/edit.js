// What if: placing symbols. Each edit is a new stored grid, so edits go one after another.

import { byId, on, replaceQuery, withQuery } from "../common.js";

let queue = Promise.resolve();

export function place(row, column) {
  const symbol = byId("edit").elements.symbol.value;
  queue = queue.then(() => {
    const action = withQuery(`${byId("workspace").dataset.url}/tiles`, { symbol });
    const whole = { target: "#workspace", headers: { "HX-Target": "div#workspace" } };
    return htmx.ajax("POST", action, { source: "#board", values: { row, column }, ...whole });
  });
}

on("submit", "#edit", (event, form) => {
  event.preventDefault();
  place(form.elements.row.value, form.elements.column.value);
});

on("change", "#edit [name=symbol]", (event, input) => replaceQuery({ symbol: input.value }));

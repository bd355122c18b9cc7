// The one owner of What if's state: the symbol, the typed place, and the requests that wait their turn.
// Swaps replace the form and the links, so they are written from here, and every request passes through here.

import { address, isRestoring } from "../address.js";
import { announce, byId, onRender, replaceQuery, withQuery } from "../common.js";

const DEFAULT_SYMBOL = "slash";

const state = {
  form: null, // the one that was last written to
  fields: null, // { symbol, row, column }, while the tool is open
  edits: [], // the first is in flight
  sent: null, // its request
  view: null, // the last view asked for and not yet shown: { query, ctx }, with no ctx while it waits
};

export const isEditing = () => Boolean(byId("edit"));

/** Take a value from the form. */
export function choose(name, value) {
  state.fields[name] = value;
  if (name === "symbol") replaceQuery({ symbol: value });
}

/** Each edit builds on the grid that the last one stored, so they go one after another. */
export function place(row, column) {
  // The edit cancels a view that is on its way, so that is asked for again afterwards.
  if (state.view) state.view.ctx = null;
  if (state.edits.push({ row, column, symbol: state.fields.symbol }) === 1) sendEdits(state.edits);
}

async function sendEdits(edits) {
  while (edits.length) {
    try {
      await sendEdit(edits[0]);
    } finally {
      edits.shift();
    }
  }
  if (edits === state.edits && state.view) sendView(state.view.query);
}

function sendEdit({ row, column, symbol }) {
  return htmx.ajax("POST", withQuery(`${byId("workspace").dataset.url}/tiles`, { symbol }), {
    source: "#board",
    target: "#workspace",
    headers: { "HX-Target": "div#workspace" },
    values: { row, column },
  });
}

/** The view was asked of the grid before the edits, and is shown of the one after them. */
function sendView(query) {
  const was = address().searchParams.get("was");
  if (was && query.get("tool") === "edit") query.set("was", was);
  else query.delete("was");
  htmx.ajax("GET", byId("workspace").dataset.url + (String(query) && `?${query}`), { source: "#board" });
}

function queryOf({ action, body }) {
  const query = new URL(action, address()).searchParams;
  for (const [name, value] of body) query.set(name, value);
  return query;
}

document.addEventListener("htmx:config:request", (event) => {
  const { ctx } = event.detail;
  if (!isEditing() || isRestoring(ctx) || ctx.target === byId("best")) return;
  if (ctx.request.method === "POST") {
    state.sent = ctx;
    return;
  }
  const query = queryOf(ctx.request);
  const { symbol } = state.fields;
  if (query.get("tool") === "edit" && symbol !== (query.get("symbol") ?? DEFAULT_SYMBOL)) ctx.request.body.set("symbol", symbol);
  const waits = state.edits.length > 0;
  state.view = { query, ctx: waits ? null : ctx };
  if (waits) event.preventDefault();
});

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (ctx === state.view?.ctx) state.view = null;
  if (ctx !== state.sent) return;
  state.sent = null;
  if (ctx.response?.status < 400) return;
  // What waited counted on this edit, and its success would clear the alert.
  state.edits.splice(1);
  state.view = null;
});

// Neither an edit that changes nothing nor the same view again is a step for Back.
document.addEventListener("htmx:after:request", (event) => {
  const { ctx } = event.detail;
  // A grid's address comes from its text, so an edit that changes nothing leads back to this page.
  if (ctx !== state.sent || !ctx.response.raw.ok || new URL(ctx.response.raw.url).pathname !== byId("workspace").dataset.url) return;
  event.preventDefault();
  announce("That tile already has this symbol.");
});
document.addEventListener("htmx:before:history:update", (event) => {
  const [next, now] = [new URL(event.detail.history.path, address()), address()];
  for (const url of [next, now]) url.searchParams.sort();
  if (isEditing() && next.href === now.href) event.preventDefault();
});

// What was meant for the grid that Back has left must not land on this one.
document.addEventListener("htmx:before:history:restore", () => {
  state.edits.length = 0;
  for (const ctx of [state.sent, state.view?.ctx]) ctx?.request.abort();
  Object.assign(state, { edits: [], sent: null, view: null });
});

// An edit replaces the whole workspace, and with it all that the browser could hold the page still by.
let scrolled = null;
document.addEventListener("htmx:before:swap", ({ detail: { ctx } }) => {
  if (isRestoring(ctx)) state.fields = null;
  if (ctx === state.sent) scrolled = scrollY;
});

onRender(() => {
  // The header is outside every swap.
  byId("edit-text").href = byId("workspace").dataset.textUrl;
  if (scrolled !== null) scrollTo(scrollX, scrolled);
  scrolled = null;

  const form = byId("edit");
  if (form === state.form) return;
  state.form = form;
  if (!form) {
    state.fields = null;
    return;
  }
  const { symbol, row, column } = form.elements;
  state.fields ??= { symbol: symbol.value, row: row.value, column: column.value };
  // The symbol may have been changed while this reply was on its way.
  if (symbol.value !== state.fields.symbol) replaceQuery({ symbol: state.fields.symbol });
  for (const [name, value] of Object.entries(state.fields)) form.elements[name].value = value;
});

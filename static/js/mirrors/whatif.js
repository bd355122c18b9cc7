// The one owner of What if's state: the symbol, the typed place, and the requests that wait their turn.
// Swaps replace the form and the links, so they are written from here, and every request passes through here.

import { address, isRestoring } from "../address.js";
import { announce, byId, onRender, replaceQuery, withQuery } from "../common.js";

/** @import { HtmxRequestCtx } from "htmx.org" */

/**
 * @typedef {object} State
 * @property {HTMLFormElement | null} form The one that was last written to.
 * @property {{ symbol: string, row: string, column: string } | null} fields While the tool is open.
 * @property {{ values: object | null, symbol: string }[]} edits The first is in flight.
 * @property {HtmxRequestCtx | null} sent Its request.
 * @property {{ query: URLSearchParams, ctx: HtmxRequestCtx | null } | null} view
 *   The last view asked for and not yet shown, with no ctx while it waits.
 */

const DEFAULT_SYMBOL = "slash";

/** @type {State} */
const state = { form: null, fields: null, edits: [], sent: null, view: null };

export const isEditing = () => Boolean(byId("edit"));

/**
 * Take a value from the form.
 * @param {keyof State["fields"]} name
 * @param {string} value
 */
export function choose(name, value) {
  state.fields[name] = value;
  if (name === "symbol") replaceQuery({ symbol: value });
}

/**
 * @param {number | string} row
 * @param {number | string} column
 * @param {object} [more]
 */
export const place = (row, column, more) => enqueue({ row, column, ...more });
/** @param {string[]} tiles */
export const paint = (tiles) => enqueue({ tiles: tiles.join(" ") });
export const undo = () => enqueue(null);

const WHOLE = { source: "#board", target: "#workspace", headers: { "HX-Target": "div#workspace" } };

/** Each edit builds on the grid that the last one stored, so they go one after another. Null undoes one. */
function enqueue(values) {
  // The edit cancels a view that is on its way, so that is asked for again afterwards.
  if (state.view) state.view.ctx = null;
  if (state.edits.push({ values, symbol: state.fields.symbol }) === 1) sendEdits(state.edits);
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

async function sendEdit({ values, symbol }) {
  const undoing = /** @type {HTMLFormElement | null} */ (byId("undoing"));
  if (values) {
    await htmx.ajax("POST", withQuery(`${byId("workspace").dataset.url}/tiles`, { symbol }), { ...WHOLE, values });
  } else if (undoing) {
    const fields = Object.fromEntries(new FormData(undoing));
    await htmx.ajax("GET", undoing.getAttribute("action"), { ...WHOLE, values: { ...fields, symbol } });
  }
}

/** The view was asked of the grid before the edits, and is shown of the one after them. */
function sendView(query) {
  const now = address().searchParams;
  for (const name of ["was", "edited"]) query.delete(name);
  if (now.has("was") && query.get("tool") === "edit") query.set("was", now.get("was"));
  if (now.has("edited")) query.set("edited", now.get("edited"));
  const target = query.get("hide") === now.get("hide") ? { source: "#board" } : WHOLE;
  htmx.ajax("GET", byId("workspace").dataset.url + (String(query) && `?${query}`), target);
}

/** @param {HtmxRequestCtx["request"]} request */
function queryOf({ action, body }) {
  const query = new URL(action, address()).searchParams;
  for (const [name, value] of /** @type {FormData} */ (body)) query.set(name, String(value));
  return query;
}

document.addEventListener("htmx:config:request", (event) => {
  const { ctx } = event.detail;
  if (!isEditing() || isRestoring(ctx) || ctx.target === byId("best")) return;
  // An edit comes from the board. The link that shows hidden answers has the same target, but is a view.
  if (ctx.target === byId("workspace") && ctx.sourceElement === byId("board") && state.edits.length) {
    state.sent = ctx;
    return;
  }
  const query = queryOf(ctx.request);
  const { symbol } = state.fields;
  if (query.get("tool") === "edit" && symbol !== (query.get("symbol") ?? DEFAULT_SYMBOL))
    /** @type {FormData} */ (ctx.request.body).set("symbol", symbol);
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
  if (
    ctx !== state.sent ||
    !ctx.response.raw.ok ||
    new URL(ctx.response.raw.url).pathname !== byId("workspace").dataset.url
  )
    return;
  event.preventDefault();
  announce("That is already there.");
});
document.addEventListener("htmx:before:history:update", (event) => {
  const [next, now] = [new URL(event.detail.history.path, address()), address()];
  for (const url of [next, now]) {
    url.searchParams.delete("zoom");
    url.searchParams.sort();
  }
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
  if (scrolled !== null) scrollTo(scrollX, scrolled);
  scrolled = null;

  const form = /** @type {HTMLFormElement} */ (byId("edit"));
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

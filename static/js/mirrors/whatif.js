// Holds What if's state: the symbol, the typed place, and the requests that wait their turn.
// Swaps replace the form and the links, so this refills the form and corrects each request.

import { address, isRestoring } from "../address.js";
import { announce, byId, onRender, replaceQuery, withQuery } from "../common.js";

/** @import { HtmxRequestCtx } from "htmx.org" */

const DEFAULT_SYMBOL = "slash";
const WHOLE_WORKSPACE = { source: "#board", target: "#workspace", headers: { "HX-Target": "div#workspace" } };

/** @type {{ symbol: string, row: string, column: string } | null} The form's values, while the tool is open. */
let fields = null;
let filledForm = null;
/** @type {{ values: object | null, symbol: string }[]} The queue of edits. The first is in flight. */
let edits = [];
/** @type {HtmxRequestCtx | null} */
let editRequest = null;
/** @type {{ query: URLSearchParams, ctx: HtmxRequestCtx | null } | null} The next view. `ctx` is null until sent. */
let view = null;

export const isEditing = () => Boolean(byId("edit"));

/** Remember a value that was entered in the form. */
export function choose(name, value) {
  fields[name] = value;
  if (name === "symbol") replaceQuery({ symbol: value });
}

export const place = (row, column, more) => enqueue({ row, column, ...more });
/** @param {string[]} tiles */
export const paint = (tiles) => enqueue({ tiles: tiles.join(" ") });
export const undo = () => enqueue(null);

/** Queue an edit, or with null an undo. Edits go one at a time, because each builds on the last one's grid. */
function enqueue(values) {
  // The edit cancels a view that is on its way, so that view is asked for again afterwards.
  if (view) view.ctx = null;
  edits.push({ values, symbol: fields.symbol });
  if (edits.length === 1) sendEdits(edits);
}

async function sendEdits(queue) {
  while (queue.length) {
    try {
      await sendEdit(queue[0]);
    } finally {
      queue.shift();
    }
  }
  // Back may have replaced the queue meanwhile.
  if (queue === edits && view) sendView(view.query);
}

async function sendEdit({ values, symbol }) {
  const undoing = /** @type {HTMLFormElement | null} */ (byId("undoing"));
  if (values) {
    await htmx.ajax("POST", withQuery(`${byId("workspace").dataset.url}/tiles`, { symbol }), {
      ...WHOLE_WORKSPACE,
      values,
    });
  } else if (undoing) {
    const undoValues = { ...Object.fromEntries(new FormData(undoing)), symbol };
    await htmx.ajax("GET", undoing.getAttribute("action"), { ...WHOLE_WORKSPACE, values: undoValues });
  }
}

/** Request a view that waited for the edits, of the grid that the edits have made. */
function sendView(query) {
  const now = address().searchParams;
  for (const name of ["was", "edited"]) query.delete(name);
  if (now.has("was") && query.get("tool") === "edit") query.set("was", now.get("was"));
  if (now.has("edited")) query.set("edited", now.get("edited"));
  const { url } = byId("workspace").dataset;
  const target = query.get("hide") === now.get("hide") ? { source: "#board" } : WHOLE_WORKSPACE;
  htmx.ajax("GET", String(query) ? `${url}?${query}` : url, target);
}

document.addEventListener("htmx:config:request", (event) => {
  const { ctx } = event.detail;
  if (!isEditing() || isRestoring(ctx) || ctx.target === byId("scan")) return;
  // An edit comes from the board. The link that shows hidden answers has the same target, but is a view.
  if (ctx.target === byId("workspace") && ctx.sourceElement === byId("board") && edits.length) {
    editRequest = ctx;
    return;
  }
  const body = /** @type {FormData} */ (ctx.request.body);
  const query = new URL(ctx.request.action, address()).searchParams;
  for (const [name, value] of body) query.set(name, String(value));
  if (query.get("tool") === "edit" && fields.symbol !== (query.get("symbol") ?? DEFAULT_SYMBOL))
    body.set("symbol", fields.symbol);
  const mustWait = edits.length > 0;
  view = { query, ctx: mustWait ? null : ctx };
  if (mustWait) event.preventDefault();
});

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (ctx === view?.ctx) view = null;
  if (ctx !== editRequest) return;
  editRequest = null;
  if (ctx.response?.status < 400) return;
  // Drop the waiting requests: they counted on this edit, and their success would clear its alert.
  edits.splice(1);
  view = null;
});

// Neither an edit that changes nothing nor the same view again adds an entry to the history.
document.addEventListener("htmx:after:request", (event) => {
  const { ctx } = event.detail;
  if (ctx !== editRequest || !ctx.response.raw.ok) return;
  // A grid's address comes from its text, so an edit that changes nothing leads back to this page.
  if (new URL(ctx.response.raw.url).pathname !== byId("workspace").dataset.url) return;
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

// After Back, drop every request: each was meant for the grid that was left.
document.addEventListener("htmx:before:history:restore", () => {
  edits.length = 0;
  for (const ctx of [editRequest, view?.ctx]) ctx?.request.abort();
  edits = [];
  editRequest = view = null;
});

// An edit replaces the whole workspace, which leaves the browser nothing to anchor its scroll position to.
let scrolled = null;
document.addEventListener("htmx:before:swap", ({ detail: { ctx } }) => {
  if (isRestoring(ctx)) fields = null;
  if (ctx === editRequest) scrolled = scrollY;
});

onRender(() => {
  if (scrolled !== null) scrollTo(scrollX, scrolled);
  scrolled = null;

  const form = /** @type {HTMLFormElement} */ (byId("edit"));
  if (form === filledForm) return;
  filledForm = form;
  if (!form) {
    fields = null;
    return;
  }
  const { symbol, row, column } = form.elements;
  fields ??= { symbol: symbol.value, row: row.value, column: column.value };
  // The symbol may have been changed while this reply was on its way.
  if (symbol.value !== fields.symbol) replaceQuery({ symbol: fields.symbol });
  for (const [name, value] of Object.entries(fields)) form.elements[name].value = value;
});

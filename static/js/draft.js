// What is typed in a form, kept twice: with the history entry, for a reload and Back, and until it is sent
// in the browser's storage, for the next visit.

import { keepInEntry, keptInEntry } from "./address.js";
import { deleteOnArrival } from "./arrival.js";
import { byId, on } from "./common.js";
import { drafts } from "./kept.js";
import { buttonIn, lineUnder, offer, tell } from "./notice.js";

/** @typedef {Record<string, string | boolean>} Fields A form's values, by name. */
/** @typedef {{ fields: Fields, said: string }} Undo The values that a change replaced, and what was said of it. */
/**
 * @typedef {object} KeptDraft
 * @property {Fields} [fields] There are none once it has been sent.
 * @property {Undo[]} [undos]
 * @property {Undo | null} [redo] What the last Undo took out of the form.
 * @property {string} [query] Of the address at which it was typed.
 */
/** @typedef {ReturnType<typeof keepDraftOf>} Draft */

// A text longer than this is kept at a pause in the typing, and not at every key.
const LONG = 20_000;
const PAUSE_MILLISECONDS = 300;
const MOST_UNDOS = 10;
const REPLACED = "An earlier text was replaced before it was sent.";
const PUT_BACK = "Put back what was here before.";
const NOT_SAVED = "This browser could not save the latest text, so it will be lost if you close this tab.";

/** @param {HTMLFormElement} form */
export function keepDraftOf(form) {
  // A form that comes filled in with something new is the latest draft of the blank one.
  const { draftedAs } = form.dataset;
  const name = draftedAs ?? location.pathname;
  const controls = [...controlsOf(form)];
  const valueOf = (control) => (control.type === "checkbox" ? control.checked : control.value);
  const valuesBy = (read, isChosen) =>
    Object.fromEntries(
      controls
        .filter((control) => control.type !== "radio" || isChosen(control))
        .map((control) => [control.name, read(control)]),
    );
  const fields = () => valuesBy(valueOf, (radio) => radio.checked);
  const same = (one, other) => controls.every((control) => one?.[control.name] === other[control.name]);
  const served = valuesBy(servedValueOf, (radio) => radio.defaultChecked);
  const place = byId("said");
  const unsaved = lineUnder(place);
  /** @type {Undo[]} */
  let undos = [];
  /** @type {Undo | null} */
  let redo = null;
  let timer = 0;
  let isUnsent = false;

  function fill(values) {
    for (const control of controls) {
      const value = values[control.name];
      if (typeof value !== typeof valueOf(control)) continue;
      if (control.type === "radio") Object.assign(control, { checked: control.value === value });
      else control[control.type === "checkbox" ? "checked" : "value"] = value;
    }
  }

  function save() {
    clearTimeout(timer);
    timer = 0;
    const record = { fields: fields(), undos, redo };
    form.dispatchEvent(new Event("drafted"));
    isUnsent = Boolean(draftedAs) || !same(record.fields, served) || undos.length > 0 || Boolean(redo);
    keepInEntry(record);
    if (!isUnsent) drafts.remove(name);
    const query = draftedAs ? "" : location.search;
    const isSaved =
      !isUnsent || drafts.set(name, { ...record, query }) || drafts.set(name, { fields: record.fields, query });
    const warning = isSaved ? "" : NOT_SAVED + (drafts.get(name)?.fields ? " The earlier draft is still kept." : "");
    if (unsaved.textContent !== warning) tell(unsaved, warning);
  }

  /**
   * @param {Fields} values
   * @param {Undo[]} newUndos
   * @param {Undo | null} [newRedo]
   */
  function go(values, newUndos, newRedo = null) {
    fill(values);
    [undos, redo] = [newUndos, newRedo];
    byId("trouble").replaceChildren();
    save();
  }

  /**
   * Put these values in the form, with an Undo that is kept as the draft is.
   * @param {Fields} values
   * @param {string} said
   */
  function change(values, said) {
    const before = Object.fromEntries(Object.entries(fields()).filter(([key]) => key in values));
    const earlier = undos.filter(hasText);
    // If there are too many, the first stays, since it is the likeliest to have been typed.
    if (earlier.length >= MOST_UNDOS) earlier.splice(1, 1);
    go(values, [...earlier, { fields: before, said }]);
    offerUndo();
  }

  const lastSaid = () => (redo ? PUT_BACK : (undos.at(-1)?.said ?? ""));

  /** @param {...Node} more */
  function offerUndo(said = lastSaid(), ...more) {
    const undoing = undos.length ? [buttonIn(place, "Undo", undoLast)] : [];
    const redoing = redo ? [buttonIn(place, "Redo", () => change(redo.fields, redo.said))] : [];
    tell(place, said, ...undoing, ...redoing, ...more);
  }

  function undoLast() {
    const last = undos.at(-1);
    go(last.fields, undos.slice(0, -1), { fields: fields(), said: last.said });
    offerUndo();
  }

  /** @param {KeptDraft | null} record Null empties the form. */
  function restore(record) {
    go(record?.fields ?? served, undosIn(record), redoIn(record));
    offerUndo();
  }

  function clear() {
    const before = { fields: fields(), undos, redo };
    restore(null);
    offer(place, "Cleared.", "Undo", () => restore(before));
  }

  const [inEntry, stored] = [keptInEntry(), drafts.get(name)];
  const found = inEntry?.fields ?? (draftedAs ? null : stored?.fields);
  undos = undosIn(inEntry?.fields ? inEntry : stored);
  if (found) redo = redoIn(inEntry?.fields ? inEntry : stored);
  if (draftedAs && !found) {
    // What a picture or a file has filled in is about to take the stored draft's place.
    const displaced = stored?.fields && byId("as-read") ? [{ fields: stored.fields, said: REPLACED }] : [];
    undos = stored?.fields ? [...undos, ...displaced].filter((undo) => isLost(undo, fields())) : [];
  }
  if (!same(fields(), served) || (draftedAs && !found)) save();
  else if (found) fill(found);
  const isEdit = Boolean(byId("cancel") ?? draftedAs);
  const clearing = buttonIn(place, isEdit ? "Discard it" : "Clear", clear);
  if (found && !same(fields(), served)) {
    keepInEntry({ fields: fields(), undos, redo });
    offerUndo(lastSaid() || "This is what you typed earlier.", clearing);
  } else if (lastSaid() && !byId("undo")) offerUndo(redo ? PUT_BACK : REPLACED, ...(draftedAs ? [] : [clearing]));

  form.addEventListener("input", () => {
    undos = undos.filter(hasText);
    const said = byId("undo") ? "" : lastSaid();
    if (place.querySelector("span span")?.textContent !== said) offerUndo(said);
    clearTimeout(timer);
    const values = [fields(), ...undos.map((undo) => undo.fields)].flatMap(Object.values);
    if (values.some((value) => value.length > LONG)) timer = setTimeout(save, PAUSE_MILLISECONDS);
    else save();
  });
  // The list of recent things forgets this page's draft, or puts it back.
  form.addEventListener("restore", (event) => restore(/** @type {CustomEvent} */ (event).detail));
  // Another tab may have used the form since.
  for (const type of ["beforeunload", "pagehide", "visibilitychange"])
    addEventListener(type, () => (timer || isUnsent) && save());

  on("click", "#cancel", (event, link) => {
    go(served, []);
    // Back knows the step or the start that was showing.
    if (!document.referrer.startsWith(link.href.split("?")[0]) || history.length < 2) return;
    event.preventDefault();
    history.back();
  });

  return {
    save,
    change,
    /**
     * The server has it now. Back still finds it here, but once this link's page has come, the next visit starts afresh.
     * @param {string} link
     */
    sent(link) {
      if (timer) save();
      isUnsent = false;
      const [draft, now] = [drafts.get(name), fields()];
      if (!same(draft?.fields, now)) return;
      const path = new URL(link, location.href).pathname;
      const unsent = undos.filter((undo) => isLost(undo, now)).map((undo) => ({ ...undo, said: REPLACED }));
      deleteOnArrival({ name, at: draft.at, path, undos: unsent });
    },
  };
}

/**
 * A stored record may be damaged.
 * @returns {Undo[]}
 */
function undosIn(record) {
  const undos = Array.isArray(record?.undos) ? record.undos : [];
  return undos.filter((undo) => undo?.fields && typeof undo.said === "string" && hasText(undo));
}

const redoIn = (record) => undosIn({ undos: [record?.redo] })[0] ?? null;

/** @param {Undo} undo */
const hasText = (undo) => Object.values(undo.fields).some((value) => typeof value === "string" && value.trim());

/**
 * Whether it holds a word or a row that the form no longer has. What was only added to is not lost.
 * @param {Undo} undo
 * @param {Fields} now
 */
function isLost(undo, now) {
  const piecesOf = (value) => (typeof value === "string" && value.toUpperCase().match(/[^\s,]+/g)) || [];
  return Object.entries(undo.fields).some(([key, value]) => {
    const pieces = new Set(piecesOf(now[key]));
    return piecesOf(value).some((piece) => !pieces.has(piece));
  });
}

/**
 * @param {HTMLFormElement} form
 * @returns {NodeListOf<HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement>}
 */
function controlsOf(form) {
  return form.querySelectorAll("input:not([type=hidden], [type=file]), textarea, select");
}

function servedValueOf(control) {
  if (control.type === "checkbox") return control.defaultChecked;
  return control.defaultValue ?? (control.querySelector("[selected]") ?? control.options[0]).value;
}

// Keeps what is typed in a form in two places: in the history entry, for a reload and Back, and in the browser's
// storage, for the next visit. The stored draft is deleted once it has been sent.

import { keepInEntry, keptInEntry } from "./address.js";
import { deleteOnArrival } from "./arrival.js";
import { byId, on } from "./common.js";
import { drafts } from "./kept.js";
import { buttonIn, lineUnder, offer, tell } from "./notice.js";

/** @typedef {Record<string, string | boolean>} Fields A form's values, by name. */
/**
 * @typedef {object} Undo
 * @property {Fields} fields The values that a change replaced.
 * @property {string} said The change's notice.
 * @property {string} [later] The notice once the user has typed, if that may make the first one false.
 */
/**
 * @typedef {object} KeptDraft
 * @property {Fields} [fields] A draft that has been sent has no fields.
 * @property {Undo[]} [undos]
 * @property {Undo | null} [redo] What the last Undo took out of the form.
 * @property {string} [query] The query of the address at which the draft was typed.
 */
/** @typedef {ReturnType<typeof keepDraftOf>} Draft */

// A text longer than this is saved at a pause in the typing, rather than at every key.
const LONG = 20_000;
const PAUSE_MILLISECONDS = 300;
const MOST_UNDOS = 10;
const CONTROLS = "input:not([type=hidden], [type=file]), textarea, select";
const REPLACED = "An earlier text was replaced before it was sent.";
const UNDONE = "What was here before is back.";
const NOT_SAVED = "This browser could not save the latest text, so it will be lost if you close this tab.";

/** @param {HTMLFormElement} form */
export function keepDraftOf(form) {
  // A form that the server has filled in, as from a picture, is kept as the draft of the blank form at this path.
  const { draftedAs } = form.dataset;
  const name = draftedAs ?? location.pathname;
  const controls = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll(CONTROLS)]);
  const fields = () => fieldsOf(controls, "checked", (control) => control.value);
  const served = fieldsOf(controls, "defaultChecked", servedValueOf);
  const isInForm = (values, current = fields()) =>
    controls.every((control) => values?.[control.name] === current[control.name]);
  const notice = byId("said");
  const warningLine = lineUnder(notice);
  /** @type {Undo[]} */
  let undos = [];
  /** @type {Undo | null} */
  let redo = null;
  let timer = 0;
  let isUnsent = false;

  function fill(values) {
    for (const control of controls) {
      const value = values[control.name];
      const property = control.type === "checkbox" ? "checked" : "value";
      if (typeof value !== typeof control[property]) continue;
      if (control.type === "radio") control.checked = control.value === value;
      // To set a value, even the same one, may cost the field its own undo.
      else if (control[property] !== value) Object.assign(control, { [property]: value });
    }
  }

  function save() {
    clearTimeout(timer);
    timer = 0;
    const record = { fields: fields(), undos, redo };
    isUnsent = Boolean(draftedAs) || !isInForm(served) || undos.length > 0 || Boolean(redo);
    form.dispatchEvent(new Event("drafted"));
    keepInEntry(record);
    const query = draftedAs ? "" : location.search;
    let warning = "";
    if (!isUnsent) drafts.remove(name);
    else if (!drafts.set(name, { ...record, query }) && !drafts.set(name, { fields: record.fields, query }))
      warning = drafts.get(name)?.fields ? `${NOT_SAVED} The earlier draft is still kept.` : NOT_SAVED;
    if (warningLine.textContent !== warning) tell(warningLine, warning);
  }

  const lastSaid = () => (redo ? UNDONE : (undos.at(-1)?.said ?? ""));

  function offerUndo(said = lastSaid(), ...moreButtons) {
    const buttons = [];
    if (undos.length) buttons.push(buttonIn(notice, "Undo", undoLast));
    if (redo) buttons.push(buttonIn(notice, "Redo", () => change(redo.fields, redo.said, { later: redo.later })));
    tell(notice, said, ...buttons, ...moreButtons);
  }

  function setState(values, newUndos, newRedo = null) {
    fill(values);
    [undos, redo] = [newUndos, newRedo];
    byId("trouble").replaceChildren();
    save();
    offerUndo();
  }

  /**
   * Put these values in the form, say so, and offer Undo.
   * @param {Fields} values
   * @param {string} said
   * @param {{ later?: string, type?: () => void }} [options] `type` first puts the values in as typing would, so that
   *   Ctrl+Z takes them out too.
   */
  function change(values, said, { later, type } = {}) {
    const before = Object.fromEntries(Object.entries(fields()).filter(([key]) => key in values));
    type?.();
    const earlier = undos.filter(hasText);
    // Drop the second oldest, because the oldest is the likeliest to have been typed by hand.
    if (earlier.length >= MOST_UNDOS) earlier.splice(1, 1);
    setState(values, [...earlier, { fields: before, said, later }]);
  }

  function undoLast() {
    const last = undos.at(-1);
    setState(last.fields, undos.slice(0, -1), { ...last, fields: fields() });
  }

  /** @param {KeptDraft | null} record Null resets the form to how it was served. */
  const restore = (record) => setState(record?.fields ?? served, undosIn(record), redoIn(record));

  function clear() {
    const before = { fields: fields(), undos, redo };
    restore(null);
    offer(notice, "Cleared.", "Undo", () => restore(before));
  }

  /** Take up the draft in the history entry, or else the stored one. */
  function resume() {
    const isInEntry = Boolean(keptInEntry()?.fields);
    const record = isInEntry ? keptInEntry() : drafts.get(name);
    const isNewlyFilled = draftedAs && !isInEntry;
    const found = !isNewlyFilled && record?.fields;
    if (!isNewlyFilled) undos = undosIn(record);
    else if (record?.fields) {
      // What a picture or a file has filled in takes the stored draft's place, so Undo must lead back to that draft.
      const displaced = byId("as-read") ? [{ fields: record.fields, said: REPLACED }] : [];
      undos = [...undosIn(record), ...displaced].filter((undo) => isLost(undo, fields()));
    }
    if (found) redo = redoIn(record);
    // The user may have typed before this script ran.
    if (isNewlyFilled || !isInForm(served)) save();
    else if (found) fill(found);

    const clearButton = buttonIn(notice, byId("cancel") || draftedAs ? "Discard it" : "Clear", clear);
    if (found && !isInForm(served)) {
      keepInEntry({ fields: fields(), undos, redo });
      offerUndo(lastSaid() || "This is what you had here earlier.", clearButton);
    } else if (lastSaid() && !byId("undo")) offerUndo(redo ? UNDONE : REPLACED, ...(draftedAs ? [] : [clearButton]));
  }

  /** Note that the server has the draft. Back still finds it, but it leaves storage once the link's page arrives. */
  function sent(link) {
    if (timer) save();
    isUnsent = false;
    const stored = drafts.get(name);
    if (!isInForm(stored?.fields)) return;
    const unsent = undos.filter((undo) => isLost(undo, fields())).map((undo) => ({ ...undo, said: REPLACED }));
    deleteOnArrival({ name, at: stored.at, path: new URL(link, location.href).pathname, undos: unsent });
  }

  resume();

  form.addEventListener("input", () => {
    undos = undos.filter(hasText).map((undo) => ({ ...undo, said: undo.later ?? undo.said }));
    const said = byId("undo") ? "" : lastSaid();
    if (notice.querySelector("span span")?.textContent !== said) offerUndo(said);
    clearTimeout(timer);
    const values = [fields(), ...undos.map((undo) => undo.fields)].flatMap(Object.values);
    if (values.some((value) => value.length > LONG)) timer = setTimeout(save, PAUSE_MILLISECONDS);
    else save();
  });
  // The home page's list sends this event when it forgets this page's draft, or puts it back.
  form.addEventListener("restore", (event) => restore(/** @type {CustomEvent} */ (event).detail));
  // Save again on leaving, because another tab may have overwritten the stored draft.
  for (const type of ["beforeunload", "pagehide", "visibilitychange"])
    addEventListener(type, () => (timer || isUnsent) && save());

  on("click", "#cancel", (event, link) => {
    restore(null);
    // Go back where possible, because the earlier entry knows which step or start was showing.
    if (!document.referrer.startsWith(link.href.split("?")[0]) || history.length < 2) return;
    event.preventDefault();
    history.back();
  });

  return { save, change, sent };
}

/** @returns {Fields} The controls' values. `tick` names the property that says whether a box or radio is chosen. */
function fieldsOf(controls, tick, valueOf) {
  const chosen = controls.filter((control) => control.type !== "radio" || control[tick]);
  return Object.fromEntries(
    chosen.map((control) => [control.name, control.type === "checkbox" ? control[tick] : valueOf(control)]),
  );
}

const servedValueOf = (control) =>
  control.defaultValue ?? (control.querySelector("[selected]") ?? control.options[0]).value;

// A stored record may be damaged, so only its sound undos are used.
const isSound = (undo) => undo?.fields && typeof undo.said === "string" && hasText(undo);
const undosIn = (record) => (Array.isArray(record?.undos) ? record.undos.filter(isSound) : []);
const redoIn = (record) => (isSound(record?.redo) ? record.redo : null);
const hasText = (undo) => Object.values(undo.fields).some((value) => typeof value === "string" && value.trim());

/** Return whether an undo holds a word or a row that the current fields lack. Text that only grew is not lost. */
function isLost(undo, current) {
  const piecesOf = (value) => (typeof value === "string" && value.toUpperCase().match(/[^\s,]+/g)) || [];
  return Object.entries(undo.fields).some(([key, value]) => {
    const pieces = new Set(piecesOf(current[key]));
    return piecesOf(value).some((piece) => !pieces.has(piece));
  });
}

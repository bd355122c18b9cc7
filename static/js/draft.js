// What is typed in a form, kept twice: with the history entry, for a reload and Back, and until it is sent
// in the browser's storage, for the next visit.

import { keepInEntry, keptInEntry } from "./address.js";
import { byId, on } from "./common.js";
import { drafts } from "./kept.js";
import { offer, tell } from "./notice.js";

/** @typedef {Record<string, string | boolean>} Fields A form's values, by name. */
/** @typedef {ReturnType<typeof keepDraftOf>} Draft */

// A text longer than this is kept at a pause in the typing, and not at every key.
const LONG = 20_000;
const PAUSE_MILLISECONDS = 300;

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
    const now = fields();
    form.dispatchEvent(new Event("drafted"));
    isUnsent = Boolean(draftedAs) || !same(now, served);
    keepInEntry({ fields: now });
    if (!isUnsent || !drafts.set(name, { fields: now })) drafts.remove(name);
  }

  /**
   * Put these values in the form, and offer to put the old ones back.
   * @param {Fields} values
   * @param {string} said
   */
  function change(values, said) {
    const before = fields();
    const go = (to) => {
      fill(to);
      byId("trouble").replaceChildren();
      save();
    };
    go(values);
    offer(byId("said"), said, "Undo", () => go(before));
  }

  const found = keptInEntry()?.fields ?? (draftedAs ? null : drafts.get(name)?.fields);
  if (!same(fields(), served) || (draftedAs && !found)) save();
  else if (found) fill(found);
  if (found && !same(fields(), served)) {
    keepInEntry({ fields: fields() });
    const isEdit = Boolean(byId("cancel") ?? draftedAs);
    offer(byId("said"), "This is what you typed earlier.", isEdit ? "Discard it" : "Clear", () =>
      change(served, "Cleared."),
    );
  }

  form.addEventListener("input", () => {
    tell(byId("said"), "");
    clearTimeout(timer);
    if (controls.some((control) => control.value.length > LONG)) timer = setTimeout(save, PAUSE_MILLISECONDS);
    else save();
  });
  // Another tab may have used the form since.
  for (const type of ["beforeunload", "pagehide", "visibilitychange"])
    addEventListener(type, () => (timer || isUnsent) && save());

  on("click", "#cancel", (event, link) => {
    fill(served);
    save();
    // Back knows the step or the start that was showing.
    if (!document.referrer.startsWith(link.href.split("?")[0]) || history.length < 2) return;
    event.preventDefault();
    history.back();
  });

  return {
    save,
    change,
    /** The server has it now. Back still finds it here, but the next visit starts afresh. */
    sent() {
      if (timer) save();
      isUnsent = false;
      if (same(drafts.get(name)?.fields, fields())) drafts.remove(name);
    },
  };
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

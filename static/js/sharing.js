// Share buttons: the system's share sheet where there is one, and otherwise the clipboard.

import { announce, byId, on } from "./common.js";

/** @typedef {HTMLElement & { value?: string, select?: () => void }} Field An input, or any element with text. */

const CONFIRMED_MILLISECONDS = 1800;

on("click", "[data-share]", async (event, button) => {
  /** @type {Field} */
  const field = byId(button.dataset.share);
  const text = field.value ?? field.textContent;
  try {
    if (navigator.share)
      return await navigator.share(field.matches("input") ? { title: document.title, url: text } : { text });
    await navigator.clipboard.writeText(text);
    confirmOn(button.querySelector("span"));
  } catch (error) {
    if (error.name !== "AbortError") offerToCopy(field);
  }
});

/** @type {WeakMap<HTMLElement, number>} */
const timers = new WeakMap();

/** @param {HTMLElement} label */
function confirmOn(label) {
  label.dataset.label ??= label.textContent;
  label.textContent = "Copied";
  announce("Copied.");
  clearTimeout(timers.get(label));
  timers.set(
    label,
    setTimeout(() => (label.textContent = label.dataset.label), CONFIRMED_MILLISECONDS),
  );
}

/**
 * The browser has refused, or this is plain HTTP from another machine, where it has neither.
 * @param {Field} field
 */
function offerToCopy(field) {
  field.closest(".address")?.classList.add("shown");
  if (field.select) field.select();
  else getSelection().selectAllChildren(field);
  announce(document.execCommand("copy") ? "Copied." : "It is selected, for you to copy.");
}

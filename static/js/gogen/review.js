// Reviews what was read from a picture: shows the picture, and removes each doubt once the user has dealt with it.

import { byId, on, takeHandedOn } from "../common.js";

const form = byId("entry");
const box = /** @type {HTMLTextAreaElement} */ (byId("words"));
const fault = byId("problem");
const picture = takeHandedOn("picture");
if (picture) {
  byId("seen").querySelector("img").src = picture;
  byId("seen").hidden = false;
}

function drawDoubts() {
  const words = box.value.toUpperCase().split(/[^A-Z]+/);
  const isChanged = (control) => control.value !== control.defaultValue || control.checked !== control.defaultChecked;
  const changed = [...form.querySelectorAll(".cell, #words, #own")].filter(isChanged);
  for (const cell of form.querySelectorAll("[data-unsure]")) cell.classList.toggle("unsure", !changed.includes(cell));
  for (const chip of form.querySelectorAll("[data-word]")) {
    const isInBox = words.includes(chip.dataset.word);
    chip.hidden = "leftOut" in chip.dataset ? isInBox : !isInBox;
  }
  // The verdict is on what was read, and says nothing of what has been typed since.
  byId("as-read").hidden = changed.length > 0;
  byId("as-changed").hidden = !changed.length;
  if (changed.length) fault?.remove();
}

on("click", "[data-word]", (event, { dataset }) => {
  const { word } = dataset;
  if ("leftOut" in dataset) {
    box.value += ` ${word}`;
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }
  const at = box.value.toUpperCase().search(new RegExp(`\\b${word.replace(/\W/g, "")}\\b`));
  box.focus();
  box.setSelectionRange(at, at + word.length);
});

on("click", "#seen button", (event, button) => (button.ariaPressed = String(button.ariaPressed !== "true")));

form.addEventListener("drafted", drawDoubts);
drawDoubts();

// Check's box. What was typed outlives swaps, and a verdict shows only beside the text that it is about.

import { isRestoring } from "../address.js";
import { byId, on } from "../common.js";

// The box as it was when its verdict came, and as it was before the swap in progress.
let judged = null;
let carried = null;

const contents = () => byId("checking") && { text: byId("output").value, part: byId("checking").elements.part.value };
const same = (one, other) => one.text === other.text && one.part === other.part;

function hideStaleVerdict() {
  if (byId("finding")) byId("finding").hidden = !same(contents(), judged);
}

on("input", "#checking", hideStaleVerdict);

document.addEventListener("htmx:before:swap", ({ detail: { ctx } }) => {
  const box = byId("output");
  carried = box && !isRestoring(ctx) && {
    box,
    typed: contents(),
    wasSent: ctx.sourceElement === byId("checking"),
    wasEdited: !same(contents(), judged),
    testOutput: byId("test-output")?.value,
  };
});

document.addEventListener("htmx:after:swap", () => {
  const box = byId("output");
  if (!box || box === carried?.box) return;
  judged = contents();
  if (carried) restore(box, carried);
  hideStaleVerdict();
});

/** The server fills the box with a tidy copy of what it checked. The user's own text is better, if it says the same. */
function restore(box, { box: old, typed, wasSent, wasEdited, testOutput }) {
  const isSameCheck = box.defaultValue === old.defaultValue;
  if (wasSent || wasEdited || isSameCheck || !box.value) box.value = typed.text;
  if (wasEdited && !wasSent) byId("checking").elements.part.value = typed.part;
  else judged = contents();
  if (testOutput && isSameCheck && byId("test-output")) byId("test-output").value = testOutput;
}

judged = byId("checking") && { text: byId("output").defaultValue, part: contents().part };

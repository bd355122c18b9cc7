// Check's box. What was typed outlives swaps, and a verdict shows only beside the text that it is about.

import { isRestoring } from "../address.js";
import { byId, on } from "../common.js";

// The box as it was when its verdict came, and as it was before the swap in progress.
let judged = null;
let carried = null;

const form = () => /** @type {HTMLFormElement} */ (byId("checking"));
const output = () => /** @type {HTMLTextAreaElement} */ (byId("output"));
const testBox = () => /** @type {HTMLTextAreaElement} */ (byId("test-output"));
const contents = () => form() && { text: output().value, part: form().elements.part.value };
const same = (one, other) => one.text === other.text && one.part === other.part;

function hideStaleVerdict() {
  const reply = byId("finding") ?? byId("which-numbers");
  if (reply) reply.hidden = !same(contents(), judged);
}

on("input", "#checking", hideStaleVerdict);

document.addEventListener("htmx:before:swap", ({ detail: { ctx } }) => {
  const box = output();
  carried = box &&
    !isRestoring(ctx) && {
      box,
      typed: contents(),
      wasSent: ctx.sourceElement === form(),
      wasEdited: !same(contents(), judged),
      testOutput: testBox()?.value,
    };
});

document.addEventListener("htmx:after:swap", () => {
  const box = output();
  if (!box || box === carried?.box) return;
  judged = contents();
  if (carried) restore(box, carried);
  hideStaleVerdict();
});

/** The server fills the box with a tidy copy of what it checked. The user's own text is better, if it says the same. */
function restore(box, { box: old, typed, wasSent, wasEdited, testOutput }) {
  const isSameCheck = box.defaultValue === old.defaultValue;
  if (wasSent || wasEdited || isSameCheck || !box.value) box.value = typed.text;
  if (wasEdited && !wasSent) form().elements.part.value = typed.part;
  else judged = contents();
  if (testOutput && isSameCheck && testBox()) testBox().value = testOutput;
}

judged = form() && { text: output().defaultValue, part: contents().part };

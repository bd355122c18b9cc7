// Check's box. What was typed outlives swaps, and a verdict shows only beside the text that it is about.

import { isRestoring, keepInEntry, keptInEntry } from "../address.js";
import { byId, on } from "../common.js";

const MOST_KEPT = 200_000; // characters, since the history holds a copy for each entry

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
  else recall(box);
  if (carried?.wasSent && box.value.length <= MOST_KEPT) keep(box);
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

/** A question has no tidy copy, so the one of an earlier verdict on this text stays, for Back to find. */
function keep({ value: text, defaultValue }) {
  const earlier = keptInEntry();
  const tidy = byId("which-numbers") ? earlier?.text === text && earlier.tidy : defaultValue;
  keepInEntry({ text, tidy });
}

/** After a reload, Back or another tool, the text that was sent takes the place of its tidy copy, to choose numbers from. */
function recall(box) {
  const { text, tidy } = keptInEntry() ?? {};
  if (text && [tidy, ""].includes(box.defaultValue) && box.value === box.defaultValue) box.value = judged.text = text;
}

judged = form() && { text: output().defaultValue, part: contents().part };
if (judged) recall(output());

// Keeps what was typed in Check's box across swaps, and shows a verdict only beside the text that it is about.

import { isRestoring, keepInEntry, keptInEntry } from "../address.js";
import { byId, on } from "../common.js";

// The history holds a copy of the text for each entry, so a long text is not kept.
const MOST_KEPT_CHARACTERS = 200_000;

// These hold the form as it was when its verdict came, and as it was before the swap in progress.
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
  carried = null;
  if (!box || isRestoring(ctx)) return;
  const wasSent = ctx.sourceElement === form();
  carried = { box, typed: contents(), wasSent, wasEdited: !same(contents(), judged), testOutput: testBox()?.value };
});

document.addEventListener("htmx:after:swap", () => {
  const box = output();
  if (!box || box === carried?.box) return;
  judged = contents();
  if (carried) restore(box, carried);
  else recall(box);
  if (carried?.wasSent && box.value.length <= MOST_KEPT_CHARACTERS) keep(box);
  hideStaleVerdict();
});

/** Put the user's own text back in place of the server's tidy copy, unless the server has checked something else. */
function restore(box, { box: old, typed, wasSent, wasEdited, testOutput }) {
  const isSameCheck = box.defaultValue === old.defaultValue;
  if (wasSent || wasEdited || isSameCheck || !box.value) box.value = typed.text;
  if (wasEdited && !wasSent) form().elements.part.value = typed.part;
  else judged = contents();
  if (testOutput && isSameCheck && testBox()) testBox().value = testOutput;
}

/** Keep the text that was sent in the history entry, with the server's tidy copy of it. */
function keep({ value: text, defaultValue }) {
  const earlier = keptInEntry();
  // A question comes with no tidy copy, so keep the copy from an earlier verdict on this text, for Back to find.
  const tidy = byId("which-numbers") ? earlier?.text === text && earlier.tidy : defaultValue;
  keepInEntry({ text, tidy });
}

/** After a reload, Back or another tool, show the text that was sent, so that numbers can be chosen from it. */
function recall(box) {
  const { text, tidy } = keptInEntry() ?? {};
  if (text && [tidy, ""].includes(box.defaultValue) && box.value === box.defaultValue) box.value = judged.text = text;
}

judged = form() && { text: output().defaultValue, part: contents().part };
if (judged) recall(output());

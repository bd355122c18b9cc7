// The program's box: its line numbers, Tab and indentation, and a mark on the line that crashed.

import { byId, hasModifier } from "../common.js";

export const box = /** @type {HTMLTextAreaElement} */ (byId("program"));
const [numbers, marked] = [byId("line-numbers"), byId("marked")];
const lineHeight = () => parseFloat(getComputedStyle(box).lineHeight);
let isLeaving = false; // after Escape, Tab moves the focus as it usually does

function followScroll() {
  numbers.style.translate = `0 ${-box.scrollTop}px`;
  marked.style.translate = `0 ${(Number(marked.dataset.line) - 1) * lineHeight() - box.scrollTop}px`;
}

/** Mark a line, counted from 1, and scroll to it. Any other value removes the mark. */
export function markLine(line) {
  marked.hidden = !(line > 0);
  marked.dataset.line = line > 0 ? String(line) : "";
  if (line > 0) box.scrollTop = line * lineHeight() - box.clientHeight / 2;
  followScroll();
}

export function renumber() {
  numbers.textContent = Array.from(box.value.split("\n"), (_, at) => at + 1).join("\n");
  markLine(null);
}

/** Insert text so that Ctrl+Z can undo it, which setting the value would not allow. */
const type = (text) => document.execCommand("insertText", false, text);

function indent(outwards) {
  const { value, selectionStart: from, selectionEnd: to } = box;
  const step = /^\t/m.test(value) ? "\t" : (/^ {2,4}(?=\S)/m.exec(value)?.[0] ?? "    ");
  if (!outwards && !value.slice(from, to).includes("\n")) return type(step);
  const start = value.slice(0, from).lastIndexOf("\n") + 1;
  const end = value.indexOf("\n", Math.max(to - 1, from));
  box.setSelectionRange(start, end < 0 ? value.length : end);
  const lines = value.slice(start, box.selectionEnd).split("\n");
  const changed = lines.map((line) => (outwards ? line.replace(new RegExp(`^${step}`), "") : step + line)).join("\n");
  type(changed);
  box.setSelectionRange(start, start + changed.length);
}

box.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) box.form.requestSubmit();
  if (hasModifier(event) || event.isComposing || event.key === "Shift") return;
  if (event.key === "Tab" && !isLeaving && box.value) {
    event.preventDefault();
    indent(event.shiftKey);
  } else if (event.key === "Enter") {
    event.preventDefault();
    type(`\n${/^[ \t]*/.exec(box.value.slice(0, box.selectionStart).split("\n").pop())[0]}`);
  }
  isLeaving = event.key === "Escape";
});
box.addEventListener("scroll", followScroll);

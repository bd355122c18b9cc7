// The program's box: its colours, line numbers and marked lines, and Tab and indentation.
// The textarea is the real field, but its text is transparent. What shows is a copy behind it, with a block per line.

import { byId, hasModifier } from "../common.js";
import { element } from "../notice.js";
import { colouredLines, coloursSettled } from "./colours.js";
import { detectLanguage } from "./languages.js";

// More blocks than this would slow the typing. The textarea then shows its own text, and the numbers stop here.
const MOST_LINES = 5000;

export const box = /** @type {HTMLTextAreaElement} */ (byId("program"));
const editor = box.parentElement;
const copy = byId("program-copy");
const blocks = copy.firstElementChild;
const chooser = /** @type {HTMLSelectElement} */ (byId("language"));
let drawn = { text: "", language: "", lines: [] };
let marks = [];
let isLeaving = false; // after Escape, Tab moves the focus as it usually does

export const chosenLanguage = () => chooser.value || detectLanguage(box.value);

/** Return where two arrays or strings begin to differ, and where the difference ends in each. */
function difference(old, fresh, isSame = Object.is) {
  let [start, oldEnd, freshEnd] = [0, old.length, fresh.length];
  while (start < Math.min(oldEnd, freshEnd) && isSame(old[start], fresh[start])) start++;
  while (start < Math.min(oldEnd, freshEnd) && isSame(old[oldEnd - 1], fresh[freshEnd - 1])) {
    oldEnd--;
    freshEnd--;
  }
  return { start, oldEnd, freshEnd };
}

const isSamePart = (a, b) => a.className === b.className && (a.textContent ?? a) === (b.textContent ?? b);
const isSameLine = (a, b) => a.length === b.length && a.every((part, at) => isSamePart(part, b[at]));
const blockOf = (line) => /** @type {HTMLElement} */ (blocks.children[line - 1]);
const followScroll = () => copy.scrollTo(box.scrollLeft, box.scrollTop);

function drawMarks() {
  for (const block of blocks.querySelectorAll(".marked")) {
    block.classList.remove("marked");
    block.removeAttribute("data-line");
  }
  for (const line of marks.filter(blockOf)) {
    blockOf(line).classList.add("marked");
    blockOf(line).dataset.line = String(line);
  }
}

/** Draw the copy. Only the lines that have changed are replaced, because laying out the rest would take long. */
function draw() {
  const [text, language] = [box.value, chosenLanguage()];
  if (text !== drawn.text) marks = [];
  const all = colouredLines(text, language);
  const lines = all.slice(0, Math.max(MOST_LINES, ...marks));
  const { start, oldEnd, freshEnd } = difference(drawn.lines, lines, isSameLine);
  for (const block of [...blocks.children].slice(start, oldEnd)) block.remove();
  const next = blocks.children[start] ?? null;
  for (const parts of lines.slice(start, freshEnd))
    blocks.insertBefore(element("div", { className: "line" }, ...parts), next);
  drawn = { text, language, lines };
  drawMarks();
  editor.classList.toggle("copied", all.length <= MOST_LINES);
  editor.style.setProperty("--digits", String(String(all.length).length));
  followScroll();
}

/** Bring the copy up to date. Call this after setting the box's value, which fires no event. */
export function redraw() {
  if (box.value !== drawn.text || chosenLanguage() !== drawn.language) draw();
}

/**
 * Mark these lines and no others, and scroll the box to the first. A line that the program lacks is ignored.
 * @param {number[]} lines They are counted from 1.
 */
export function markLines(lines) {
  redraw(); // A change of text that is drawn later would clear the marks.
  marks = lines;
  draw();
  const first = marks.map(blockOf).find(Boolean);
  if (first) box.scrollTo(0, first.offsetTop - Math.max(0, box.clientHeight - first.offsetHeight) / 2);
  followScroll();
}

/** Insert text so that Ctrl+Z can undo it, which setting the value would not allow. */
function type(text) {
  // Chromium fires input events for every line, and each would draw the copy and save the draft. One is enough.
  const hold = (event) => event.stopPropagation();
  editor.addEventListener("input", hold, true);
  document.execCommand("insertText", false, text);
  editor.removeEventListener("input", hold, true);
  box.dispatchEvent(new InputEvent("input", { bubbles: true }));
}

/** Make the box hold this text, as one edit that Ctrl+Z takes back. The focus and the page stay where they are. */
export function replaceText(text) {
  const [old, fresh] = [box.value, text.replace(/\r\n?/g, "\n")];
  if (old === fresh) return;
  const { start, oldEnd } = difference(old, fresh);
  // A selection cannot begin or end inside an emoji, or between a letter and its accent.
  const characters = new Intl.Segmenter().segment(old);
  const last = characters.containing(oldEnd - 1);
  const from = characters.containing(start)?.index ?? start;
  const to = last ? last.index + last.segment.length : oldEnd;

  const focused = /** @type {HTMLElement} */ (document.activeElement);
  const { scrollX, scrollY } = window;
  // Only a field with the focus can be typed in. This mode keeps a phone's keyboard down meanwhile.
  if (focused !== box) box.inputMode = "none";
  box.focus({ preventScroll: true });
  box.setSelectionRange(from, to);
  type(fresh.slice(from, fresh.length - (old.length - to)));
  if (focused !== box) box.blur();
  focused.focus({ preventScroll: true });
  box.removeAttribute("inputmode");
  scrollTo(scrollX, scrollY);
}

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
box.addEventListener("input", redraw);
// An input method underlines its unfinished text in the textarea's own colour, so that must not be transparent.
box.addEventListener("compositionstart", () => editor.classList.add("composing"));
box.addEventListener("compositionend", () => editor.classList.remove("composing"));
// The style sheet needs the width that a scrollbar leaves, and cannot measure that itself.
const measure = () => editor.style.setProperty("--width", `${copy.clientWidth}px`);
new ResizeObserver(measure).observe(copy);
measure(); // A reload scrolls to its marked line before the observer first reports.
coloursSettled.then(draw);

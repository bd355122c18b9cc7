// The paste box: dropped files, the size limit, and the caret at an error's place.

import { byId, warn } from "./common.js";

const form = byId("paste");
const box = form.elements.text;
const picker = form.elements.file;

picker.addEventListener("change", () => picker.files.length && form.requestSubmit());
// Coming Back, a file left in the picker would be sent in place of newly pasted text.
addEventListener("pageshow", () => (picker.value = ""));

box.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
});

for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    form.classList.toggle("dropping", type === "dragover");
    if (type === "drop") {
      picker.files = event.dataTransfer.files;
      form.requestSubmit();
    }
  });
}

// The server would refuse it too, but could not give the text back.
form.addEventListener("submit", (event) => {
  const most = Number(form.dataset.mostBytes);
  if (new Blob([box.value, ...picker.files]).size <= most) return;
  event.preventDefault();
  picker.value = "";
  warn(`That is too much to send: the limit is ${form.dataset.mostInWords} a request.`);
});

if (box.dataset.line) {
  const lines = box.value.split("\n");
  const line = box.dataset.line - 1;
  const before = [...(lines[line] ?? "")].slice(0, box.dataset.column - 1).join("");
  const at = lines.slice(0, line).reduce((length, text) => length + text.length + 1, before.length);
  box.setSelectionRange(at, at + 1);
  box.scrollTop = (line / lines.length) * box.scrollHeight - box.clientHeight / 2;
}

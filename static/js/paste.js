// The paste box: dropped files, the size limit, and the caret at an error's place.

import { showPlace } from "./caret.js";
import { byId } from "./common.js";
import { keepDraftOf } from "./draft.js";
import { tell } from "./notice.js";
import { send, sendInPlace, showTrouble } from "./send.js";

const form = byId("paste");
const box = form.elements.text;
const picker = form.elements.file;
const draft = keepDraftOf(form);

picker.addEventListener("change", () => {
  const files = [...picker.files];
  picker.value = "";
  addFiles(files);
});
// Coming Back, a file left in the picker would be sent along with newly pasted text.
addEventListener("pageshow", () => (picker.value = ""));

box.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
});

for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    form.classList.toggle("dropping", type === "dragover");
    if (type !== "drop") return;
    const folder = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry?.()).find((entry) => entry?.isDirectory);
    if (folder) showTrouble({ text: `${folder.name} is a folder. Drop the puzzle's file from inside it.` });
    else addFiles([...event.dataTransfer.files]);
  });
}

async function addFiles(files) {
  if (!files.length || isTooMuch(files)) return;
  const names = files.map((file) => file.name).join(", ");
  // A folder can pass for a file until it is read.
  if (!(await Promise.all(files.map((file) => file.slice(0, 1).arrayBuffer())).catch(() => false))) {
    return showTrouble({ text: `${names} cannot be read. If it is a folder, drop the puzzle's file from inside it.` });
  }
  const data = new FormData(form);
  data.delete("file");
  for (const file of files) data.append("file", file);
  const reply = await send(form, form.dataset.filesUrl, data, picker.parentElement);
  if (reply.location) return location.assign(reply.location);
  if (reply.text === undefined) return;
  const did = !box.value.trim() ? `Read ${names}.` : reply.joined ? `Added ${names} below the text.` : `Put ${names} in place of the text.`;
  draft.change({ text: reply.text }, [did, ...reply.notes, reply.error ? "" : "Now press Play or Solve."].join(" "));
  if (reply.error) showTrouble(reply);
  showFault(reply);
}

// The server would refuse it too, but only after it had all been sent.
function isTooMuch(files = []) {
  if (new Blob([box.value, ...files]).size <= Number(form.dataset.mostBytes)) return false;
  showTrouble({ text: `That is too much to send: the limit is ${form.dataset.mostInWords} a request.` });
  return true;
}

function showFault({ line, column }) {
  box.ariaInvalid = String(Boolean(line));
  if (!line) return;
  box.setAttribute("aria-describedby", "trouble");
  showPlace(box, Number(line), Number(column));
}

form.addEventListener("submit", (event) => {
  tell(byId("said"), "");
  if (isTooMuch()) event.preventDefault();
});
sendInPlace(form, draft, showFault);
if (box.dataset.line) showFault(box.dataset);

// The paste box: dropped files, the size limit, and the caret at an error's place.

import { showPlace } from "./caret.js";
import { byId } from "./common.js";
import { keepDraftOf } from "./draft.js";
import { onDrop } from "./drops.js";
import { acceptPictures, goTo, isPicture, readPictures } from "./pictures.js";
import { onAnswer } from "./question.js";
import { holdFiles, send, sendInPlace, showTrouble, tellOfFiles } from "./send.js";
import { withoutPrograms } from "./source.js";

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

onDrop(form, addFiles);
acceptPictures(form);
onAnswer(form, takeReply);

async function addFiles(files) {
  if (files.some(isPicture)) return readPictures(form, files, picker.parentElement);
  if (!files.length || isTooMuch(files)) return;
  files = await withoutPrograms(form, files, draft);
  if (!files) return;
  const data = new FormData(form);
  data.delete("file");
  for (const file of files) data.append("file", file);
  const reply = await send(form, form.dataset.filesUrl, data, picker.parentElement);
  if (reply.isPassing) return holdFiles("The file", () => addFiles(files));
  tellOfFiles("");
  takeReply(reply);
}

function takeReply(reply) {
  if (reply.location) return goTo(reply);
  if (!reply.said) return;
  draft.change({ text: reply.text }, [reply.said, ...reply.notes, reply.error ? "" : "Now press Play or Solve."].join(" "));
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
  if (isTooMuch()) event.preventDefault();
});
sendInPlace(form, draft, showFault);
if (box.dataset.line) showFault(box.dataset);

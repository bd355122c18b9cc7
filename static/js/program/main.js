// The page that tests a pasted program.

import { byId, handOn, on, takeHandedOn, UNREACHABLE } from "../common.js";
import { keepDraftOf } from "../draft.js";
import { onDrop } from "../drops.js";
import { tell } from "../notice.js";
import { showTrouble } from "../send.js";
import { box, chosenLanguage, redraw } from "./editor.js";
import { checkSize, helpers, isGrid, listHelpers, withFiles } from "./files.js";
import { showFinding, showNotRun } from "./finding.js";
import { detectLanguage, unwrap } from "./languages.js";
import { Runner } from "./runner.js";
import { fetchText, JavaScript, Python } from "./sandbox.js";
import { search } from "./search.js";

const LANGUAGE_NAMES = { python: "Python", javascript: "JavaScript", other: "Another language" };
const NUMPY_STAGES = { fetching: "Fetching NumPy, this once…", starting: "Starting NumPy…", ready: "Testing…" };

const { form } = box;
const chooser = /** @type {HTMLSelectElement} */ (byId("language"));
const progress = /** @type {HTMLProgressElement} */ (byId("progress"));
const draft = keepDraftOf(form);
const languages = { python: new Python(showLoading, showLoadingNumpy), javascript: new JavaScript() };

/** @type {AbortController | null} */
let running = null;
let lastContents = null;
/** @type {{ shown: Parameters<typeof showFinding>, of: string } | null} */
let found = null; // the finding on show, and what the form held when its test began

const contents = () => JSON.stringify([form.dataset.searchUrl, box.value, helpers(), chooser.value]);

function showStage(text, share) {
  byId("stage").textContent = text;
  if (share === undefined) progress.removeAttribute("value");
  else progress.value = share;
}

function showLoading() {
  if (!running || chosenLanguage() !== "python") return;
  const [loaded, total] = [languages.python.loadedBytes, Number(form.dataset.pythonBytes)];
  if (loaded < total) showStage(`Fetching Python, ${Math.round(total / 1e6)} MB, this once…`, loaded / total);
  else showStage("Starting Python…");
}

function showLoadingNumpy(step, share) {
  if (running && chosenLanguage() === "python") showStage(NUMPY_STAGES[step], share);
}

function setRunning(controller) {
  running = controller;
  byId("working").hidden = !running;
  byId("run").ariaDisabled = String(Boolean(running));
  byId("welcome").hidden = Boolean(running || byId("program-finding"));
}

function removeHelper(name) {
  draft.change({ helpers: JSON.stringify({ ...helpers(), [name]: undefined }) }, `Removed ${name}.`);
}

function onChange() {
  redraw();
  // The draft is also saved when the tab is left, with nothing new in it.
  if (lastContents === contents()) return;
  lastContents = contents();
  listHelpers(removeHelper);
  byId("found").classList.toggle("stale", lastContents !== found?.of);
  const name = LANGUAGE_NAMES[detectLanguage(box.value)];
  chooser.options[0].textContent = box.value.trim() ? `${name}, detected` : "Detect";
  // Python takes seconds to start, so start it early. If that fails, Run tries again and says why.
  if (/\bdef |\bprint\(/.test(box.value) && chosenLanguage() === "python") languages.python.prepare().catch(() => {});
}

function show(finding) {
  found = finding;
  showFinding(...found.shown);
  byId("found").classList.toggle("stale", contents() !== found.of);
  form.dataset.suspect = byId("program-finding").dataset.grid || form.dataset.suspect; // the next run tries it first
}

async function test(signal) {
  const tested = contents();
  const language = languages[chosenLanguage()];
  if (!language) return showNotRun({ cannot: "language" }, "");
  const files = { ...helpers(), [language.main]: unwrap(box.value) };
  const runner = new Runner(language, files, form.dataset.exampleGrid, signal);
  try {
    showStage("Starting…");
    showLoading();
    await Promise.race([language.prepare(files), new Promise((resolve) => signal.addEventListener("abort", resolve))]);
    signal.throwIfAborted();
    const { markup, reply } = await search(runner, showStage);
    show({ of: tested, shown: [markup, reply, runner.notes, language.main] });
  } catch (error) {
    if (error.reply) showNotRun(error.reply, language.main);
    else if (!signal.aborted) showError(error);
  }
}

async function run() {
  if (!box.value.trim()) throw new Error("Paste a program first, or try one of ours.");
  if (isGrid(box.value))
    throw new Error("That is a grid. Paste the program that reads it here, or the grid on the home page.");
  checkSize([box.value, ...Object.values(helpers())]);
  running?.abort();
  const controller = new AbortController();
  const hadFocus = document.activeElement === byId("run");
  found = null;
  byId("found").replaceChildren();
  byId("found").classList.remove("stale");
  setRunning(controller);
  if (hadFocus) byId("stop").focus({ preventScroll: true });
  byId("working").scrollIntoView({ block: "nearest" });
  await test(controller.signal);
  if (running === controller) setRunning(null);
}

async function runExample(name) {
  const program = await fetchText(`examples/${name}`);
  draft.change({ program, helpers: "", language: "" }, "This program of ours has a bug. Can you mend it?");
  await run();
}

async function addFiles(files) {
  const { values, notice } = await withFiles(files);
  draft.change(values, notice);
}

/** Show an error above the box. A TypeError is how a fetch fails. */
const showError = (error) => showTrouble({ text: error instanceof TypeError ? UNREACHABLE : error.message });

/** Clear the last error, start an async action, and show any error that the action throws. */
function attempt(action) {
  byId("trouble").replaceChildren();
  action().catch(showError);
}

form.addEventListener("drafted", onChange);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(async () => {
    if (!running) await run();
  });
});
on("click", "#stop", () => {
  // The run may have ended while the button was being pressed.
  if (!running) return;
  running.abort();
  setRunning(null);
  tell(byId("said"), "Stopped.");
  byId("run").focus();
});
// Run hands the focus to Stop, and Stop hands it back, so a key that is held would press them in turn.
on("keydown", "#run, #stop", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
on("click", "#run", () => tell(byId("said"), ""));
on("click", "[data-example]", (event, button) => attempt(() => runExample(button.dataset.example)));
on("change", "#files", (event, picker) => {
  attempt(() => addFiles([...picker.files]));
  picker.value = "";
});
onDrop(form, (files) => attempt(() => addFiles(files)));

const pasted = takeHandedOn("text");
if (pasted) draft.change({ program: pasted, language: "" }, "This is the program that you pasted.");
else onChange();

// Back and a reload show the finding again, if it is still about what is in the box.
addEventListener("pagehide", () => handOn("finding", found?.of === contents() ? JSON.stringify(found) : ""));
const earlier = JSON.parse(takeHandedOn("finding") || "null");
if (earlier?.of === contents()) {
  show(earlier);
  setRunning(null);
}

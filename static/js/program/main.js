// The page that tests a pasted program.

import { byId, handOn, on, takeHandedOn, UNREACHABLE } from "../common.js";
import { keepDraftOf } from "../draft.js";
import { onDrop } from "../drops.js";
import { tell } from "../notice.js";
import { showTrouble } from "../send.js";
import { box, chosenLanguage, redraw, replaceText } from "./editor.js";
import { checkSize, helpers, isGrid, listHelpers, withFiles } from "./files.js";
import { showFinding, showNotRun } from "./finding.js";
import { showNoFix, showOutcome, showSearching, withFix } from "./fix.js";
import { detectLanguage, unwrap } from "./languages.js";
import { mend } from "./mending.js";
import { Runner } from "./runner.js";
import { fetchText, JavaScript, Python } from "./sandbox.js";
import { search } from "./search.js";

const LANGUAGE_NAMES = { python: "Python", javascript: "JavaScript", other: "Another language" };
const ONLY_PYTHON = "Fixes are for Python, so none is looked for in JavaScript or TypeScript.";
const NUMPY_STAGES = { fetching: "Fetching NumPy, this once…", starting: "Starting NumPy…", ready: "Testing…" };

const { form } = box;
const chooser = /** @type {HTMLSelectElement} */ (byId("language"));
const progress = /** @type {HTMLProgressElement} */ (byId("progress"));
const draft = keepDraftOf(form);
const languages = { python: new Python(showLoading, showLoadingNumpy), javascript: new JavaScript() };

/** @type {AbortController | null} */
let running = null;
let lastContents = null;
/** @type {AbortController | null} */
let mending = null;
/**
 * @typedef {object} Found
 * @property {string} of What the form held when the test began.
 * @property {Parameters<typeof showFinding>} shown
 * @property {MendOutcome | null} [outcome] What the search for a fix came to.
 * @property {boolean} [isRevealed] Whether the user has asked to see the fix.
 */
/** @type {Found | null} */
let found = null; // the finding on show
/** @type {Found | null} */
let acrossFix = null; // the finding on the other side of the last fix, which Undo or Redo brings back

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
  mending?.abort();
  if (lastContents === acrossFix?.of && found !== acrossFix) {
    const replaced = found;
    running?.abort();
    show(acrossFix);
    acrossFix = replaced ?? acrossFix;
    setRunning(null);
  }
  markIfStale();
  const name = LANGUAGE_NAMES[detectLanguage(box.value)];
  chooser.options[0].textContent = box.value.trim() ? `${name}, detected` : "Detect";
  // Python takes seconds to start, so start it early. If that fails, Run tries again and says why.
  if (/\bdef |\bprint\(/.test(box.value) && chosenLanguage() === "python") languages.python.prepare().catch(() => {});
}

/** A finding is stale once the program has changed. Its fix may then no longer fit, and so cannot be applied. */
function markIfStale() {
  const isStale = contents() !== found?.of;
  byId("found").classList.toggle("stale", isStale);
  for (const button of document.querySelectorAll("#show-fix, #apply-fix")) button.toggleAttribute("disabled", isStale);
}

function showMending() {
  if (!byId("mending")) return;
  if (!found.shown[3].endsWith(".py")) showNoFix(ONLY_PYTHON);
  else if (found.outcome) showOutcome(found.outcome, found.isRevealed);
  else showNoFix("The search for a fix was stopped.", true);
}

/** @param {Found} finding */
function show(finding) {
  found = finding;
  showFinding(...found.shown);
  showMending();
  markIfStale();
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
    const { markup, reply, fetchOrders } = await search(runner, showStage);
    show({ of: tested, shown: [markup, reply, runner.notes, language.main] });
    if (byId("mending") && language === languages.python && contents() === tested) lookForFix(runner, fetchOrders);
  } catch (error) {
    if (error.reply) showNotRun(error.reply, language.main);
    else if (!signal.aborted) showError(error);
  }
}

/** Search for a fix to the finding on show. Stop, an edit or another run ends the search. */
async function lookForFix(runner, fetchOrders) {
  const finding = found;
  const { signal } = (mending = new AbortController());
  const showProgress = (text, share) => found === finding && showSearching(text, share);
  showProgress("Looking for a fix…", 0);
  try {
    finding.outcome = await mend(runner, await fetchOrders(signal), showProgress, signal);
  } catch (error) {
    if (!signal.aborted && found === finding) return showNoFix(`No fix was looked for. ${error.message}`, true);
  }
  if (found === finding) showMending();
  // To stop the mender is to end its worker, so start the next one before it is needed.
  if (signal.aborted) languages.python.prepare().catch(() => {});
}

async function applyFix() {
  const { outcome } = (acrossFix = found);
  const program = withFix(box.value, languages.python.main, outcome);
  const fixed = Object.entries(helpers()).map(([name, text]) => [name, withFix(text, name, outcome)]);
  const values = { program, helpers: JSON.stringify(Object.fromEntries(fixed)) };
  const later = "Undo brings back your program from before the fix.";
  draft.change(values, "The fix is in your program.", { later, type: () => replaceText(program) });
  await run();
}

async function run() {
  if (!box.value.trim()) throw new Error("Paste a program first, or try one of ours.");
  if (isGrid(box.value))
    throw new Error("That is a grid. Paste the program that reads it here, or the grid on the home page.");
  checkSize([box.value, ...Object.values(helpers())]);
  running?.abort();
  mending?.abort();
  const controller = new AbortController();
  const hadFocus = document.activeElement.matches("#run, #apply-fix, #mend-again");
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
on("click", "#stop-mending", () => mending.abort());
on("click", "#mend-again", () => attempt(run));
on("click", "#show-fix", async () => {
  found.isRevealed = true;
  await showOutcome(found.outcome, true);
  byId("mending")?.scrollIntoView({ block: "nearest" });
});
// Apply may appear where Show was, and the second half of a double click must not press it.
on("click", "#apply-fix", (event) => event.detail < 2 && attempt(applyFix));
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

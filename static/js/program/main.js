// The page that tests a pasted program.

import { byId, handOn, on, takeHandedOn, UNREACHABLE } from "../common.js";
import { keepDraftOf } from "../draft.js";
import { onDrop } from "../drops.js";
import { tell } from "../notice.js";
import { showTrouble } from "../send.js";
import { redraw } from "./editor.js";
import { checkSize, helpers, isGrid, listHelpers, withFiles } from "./files.js";
import { showFinding, showNotRun } from "./finding.js";
import { detect, JavaScript, Python, textOf, unwrapped } from "./languages.js";
import { Runner } from "./runner.js";
import { Sandbox } from "./sandbox.js";
import { Search } from "./search.js";

const form = /** @type {HTMLFormElement} */ (byId("source"));
const box = /** @type {HTMLTextAreaElement} */ (byId("program"));
const chooser = /** @type {HTMLSelectElement} */ (byId("language"));
const progress = /** @type {HTMLProgressElement} */ (byId("progress"));
const mostBytes = Number(form.dataset.mostBytes);
const pythonBytes = Number(form.dataset.pythonBytes);
const draft = keepDraftOf(form);
const sandbox = new Sandbox(form.dataset.frameUrl);
const lent = { AOCD: form.dataset.aocd, EXAMPLE: form.dataset.exampleGrid };
const languages = { python: new Python(sandbox, lent, showLoading), javascript: new JavaScript(sandbox) };

/** @type {AbortController | null} */
let running = null;
let drawn = null; // what the form held when it last changed
/**
 * The finding, and what the form held when its run began.
 * @type {{ shown: Parameters<typeof showFinding>, of: string } | null}
 */
let found = null;

const contents = () => JSON.stringify([form.dataset.searchUrl, box.value, helpers(), chooser.value]);

const chosenLanguage = () => chooser.value || detect(box.value);

function showStage(text, share) {
  byId("stage").textContent = text;
  if (share === undefined) progress.removeAttribute("value");
  else progress.value = share;
}

function showLoading(bytes) {
  if (!running || chosenLanguage() !== "python") return;
  if (bytes < pythonBytes)
    showStage(`Fetching Python, ${Math.round(pythonBytes / 1e6)} MB, this once…`, bytes / pythonBytes);
  else showStage("Starting Python…");
}

function showRunning(controller) {
  running = controller;
  byId("working").hidden = !running;
  byId("run").ariaDisabled = String(Boolean(running));
  byId("welcome").hidden = Boolean(running || byId("program-finding"));
}

function changed() {
  // The draft is also saved when the tab is left, with nothing new in it.
  if (drawn === contents()) return;
  drawn = contents();
  redraw();
  listHelpers((kept, name) => draft.change({ helpers: kept }, `Removed ${name}.`));
  byId("found").classList.toggle("stale", drawn !== found?.of);
  const name = { python: "Python", javascript: "JavaScript", other: "Another language" }[detect(box.value)];
  chooser.options[0].textContent = box.value.trim() ? `${name}, detected` : "Detect";
  // It takes seconds to start. If that fails, Run tries again and says why.
  if (/\bdef |\bprint\(/.test(box.value) && chosenLanguage() === "python") languages.python.prepare().catch(() => {});
}

function show(finding) {
  found = finding;
  showFinding(...found.shown);
  byId("found").classList.toggle("stale", contents() !== found.of);
  form.dataset.suspect = byId("program-finding").dataset.grid || form.dataset.suspect; // the next run tries it first
}

async function test(signal) {
  const of = contents();
  const language = languages[chosenLanguage()];
  if (!language) return showNotRun({ cannot: "language" }, "");
  const files = { ...helpers(), [language.main]: unwrapped(box.value) };
  const runner = new Runner({ language, files, example: lent.EXAMPLE, signal });
  const search = new Search({
    runner,
    url: form.dataset.searchUrl,
    suspect: form.dataset.suspect,
    mostBytes,
    signal,
    onStage: showStage,
  });
  try {
    showStage("Starting…");
    showLoading(languages.python.loadedBytes);
    await Promise.race([language.prepare(files), new Promise((resolve) => signal.addEventListener("abort", resolve))]);
    signal.throwIfAborted();
    const { finding, reply } = await search.find();
    show({ of, shown: [finding, reply, runner.notes, language.main] });
  } catch (error) {
    if (error.reply) showNotRun(error.reply, language.main);
    else if (!signal.aborted) showTrouble({ text: error instanceof TypeError ? UNREACHABLE : error.message });
  }
}

async function run() {
  if (!box.value.trim()) throw new Error("Paste a program first, or try one of ours.");
  if (isGrid(box.value))
    throw new Error("That is a grid. Paste the program that reads it here, or the grid on the home page.");
  checkSize([box.value, ...Object.values(helpers())], mostBytes);
  running?.abort();
  const controller = new AbortController();
  const hadFocus = document.activeElement === byId("run");
  found = null;
  byId("found").replaceChildren();
  byId("found").classList.remove("stale");
  showRunning(controller);
  if (hadFocus) byId("stop").focus({ preventScroll: true });
  byId("working").scrollIntoView({ block: "nearest" });
  await test(controller.signal);
  if (running === controller) showRunning(null);
}

/** A listener whose refusals show above the box. */
const refusing =
  (action) =>
  async (...given) => {
    byId("trouble").replaceChildren();
    try {
      await action(...given);
    } catch (error) {
      showTrouble({ text: error instanceof TypeError ? UNREACHABLE : error.message });
    }
  };

const addFiles = refusing(async (files) => draft.change(...(await withFiles(files, mostBytes))));

form.addEventListener("drafted", changed);
form.addEventListener(
  "submit",
  refusing((event) => {
    event.preventDefault();
    if (!running) return run();
  }),
);
on("click", "#stop", () => {
  // The run may have ended while the button was being pressed.
  if (!running) return;
  running.abort();
  showRunning(null);
  tell(byId("said"), "Stopped.");
  byId("run").focus();
});
// Run hands the focus to Stop, and Stop hands it back, so a key that is held would press them in turn.
on("keydown", "#run, #stop", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
on("click", "#run", () => tell(byId("said"), ""));
on(
  "click",
  "[data-example]",
  refusing(async (event, { dataset }) => {
    draft.change(
      { program: await textOf(`examples/${dataset.example}`), helpers: "", language: "" },
      "This program of ours has a bug. Can you mend it?",
    );
    await run();
  }),
);
on("change", "#files", (event, picker) => {
  const files = [...picker.files];
  picker.value = "";
  addFiles(files);
});
onDrop(form, addFiles);

const carried = takeHandedOn("text");
if (carried) draft.change({ program: carried, language: "" }, "This is the program that you pasted.");
else changed();

// Back and a reload find the finding again, if it is still about what is in the box.
addEventListener("pagehide", () => handOn("finding", found?.of === contents() ? JSON.stringify(found) : ""));
const earlier = JSON.parse(takeHandedOn("finding") || "null");
if (earlier?.of === contents()) {
  show(earlier);
  showRunning(null);
}

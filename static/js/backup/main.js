// The page that saves a backup, and restores one.

import { byId, on } from "../common.js";
import { onDrop } from "../drops.js";
import { askToPersist, firstVersionOf, isOwn, isUnfinished, onKept } from "../kept.js";
import { element } from "../notice.js";
import { saveFile } from "../sharing.js";
import { counted, listed } from "../wording.js";
import { BadBackup, keptHere, readBackup, writeBackup } from "./file.js";
import { merge } from "./merge.js";
import { fetchTexts, sendTexts } from "./texts.js";

const { root } = document.documentElement.dataset;
const MOST_BYTES = 64_000_000;
const picker = /** @type {HTMLInputElement} */ (byId("restore-backup"));

/** Show lines under a card's buttons, each as a class and its contents. */
function say(id, ...lines) {
  byId(id).replaceChildren(...lines.map(([className, ...contents]) => element("p", { className }, ...contents)));
  byId(id).scrollIntoView({ block: "nearest" });
}

/** @type {(backup: import("./file.js").Backup, ids?: Record<string, string[]>) => string} Count these records, or all. */
function inWords(backup, ids) {
  const idsIn = (part) => ids?.[part] ?? Object.keys(backup[part]);
  const puzzles = idsIn("puzzles").map((id) => backup.puzzles[id]);
  const games = puzzles.filter((puzzle) => !isOwn(puzzle) && isUnfinished(puzzle)).length;
  // The versions of a puzzle that the user set count as one.
  const ownIds = idsIn("puzzles").filter((id) => isOwn(backup.puzzles[id]));
  const own = new Set(ownIds.map((id) => firstVersionOf(backup.puzzles[id], id))).size;
  const counts = {
    "solved day": idsIn("days").length,
    "unfinished game": games,
    "own puzzle": own,
    "other puzzle": puzzles.filter((puzzle) => !isOwn(puzzle) && !(puzzle.day && puzzle.play?.solved)).length - games,
    draft: idsIn("drafts").length,
  };
  const parts = Object.entries(counts).flatMap(([noun, count]) => (count ? [counted(count, noun)] : []));
  return listed(parts.length || !idsIn("choices").length ? parts : ["your settings"]);
}

// Saving

/** @type {Record<string, string>} */
const fetched = {};
let fetching = Promise.resolve();

const withoutText = ({ puzzles }) => Object.keys(puzzles).filter((id) => !puzzles[id].text);

// The texts are fetched ahead, because a share sheet opens only just after a tap.
function prepare() {
  const here = keptHere();
  byId("kept-here").textContent = `This browser keeps ${inWords(here) || "nothing yet"}.`;
  fetching = fetching.then(() => fetchTexts(withoutText(here), fetched));
}

/** Make the file, pass it to `handOver`, and say how that went. */
async function save(button, extension, type, handOver) {
  if (button.matches(".working")) return;
  button.classList.add("working");
  await fetching;
  button.classList.remove("working");
  const backup = keptHere();
  for (const id of withoutText(backup)) if (fetched[id]) backup.texts[id] = fetched[id];
  const name = `gridlight-backup-${new Date().toLocaleDateString("sv")}.${extension}`;
  try {
    await handOver(new File([writeBackup(backup)], name, { type }));
  } catch (error) {
    if (error.name !== "AbortError")
      say("saved", ["problem", "The share sheet did not open. Try again, or save the file."]);
    return;
  }
  const lacking = withoutText(backup).length - Object.keys(backup.texts).length;
  const caveat = lacking
    ? ` It has only the link to ${counted(lacking, "puzzle")}, whose text could not be fetched.`
    : "";
  say("saved", ["notes", `Made ${name}. Restore it on this page in any browser.${caveat}`]);
  if (lacking) prepare();
}

on("click", "#save-backup", (event, button) => save(button, "json", "application/json", saveFile));
// Chrome's share sheet refuses JSON files, but takes text files.
on("click", "#share-backup", (event, button) =>
  save(button, "txt", "text/plain", (file) => navigator.share({ files: [file] })),
);
byId("share-backup").hidden = !navigator.canShare?.({ files: [new File([""], "backup.txt", { type: "text/plain" })] });

// Restoring

/** @param {File} file */
async function read(file) {
  if (file.size > MOST_BYTES) throw new BadBackup("That file is too large to be a Gridlight backup.");
  const text = await file.text().catch(() => Promise.reject(new BadBackup("That file could not be read.")));
  return readBackup(text);
}

/** @param {File} file */
async function restore(file) {
  const backup = await read(file);
  const changed = merge(backup, keptHere());
  if (!changed) throw new BadBackup("This browser's storage is blocked, or has no room for the backup.");
  askToPersist();
  say("restored", ["hint", "Merged. Checking that this server has its puzzles…"]);
  const { count, reason } = await sendTexts(backup);
  const merged = keptHere();
  const gained = inWords(merged, changed);
  const said = gained ? `Restored ${gained}. ` : "This browser already had all that is in the backup. ";
  const lines = [["notes", said, element("a", { href: `${root}/` }, "Go to your puzzles")]];
  const plays = changed.puzzles.map((id) => merged.puzzles[id]?.play);
  const rivalled = plays.filter((play) => play?.rivals && !play.solved).length;
  if (rivalled)
    lines.push([
      "hint",
      `${counted(rivalled, "game")} had two boards. The further one shows, and its page offers the other.`,
    ]);
  if (count) lines.push(["problem", `${counted(count, "puzzle")} may not open on this server. ${reason}`]);
  say("restored", ...lines);
  prepare();
}

/** @param {File[]} files */
async function restoreEach(files) {
  try {
    for (const file of files) await restore(file);
  } catch (error) {
    if (!(error instanceof BadBackup)) throw error;
    say("restored", ["problem", `${error.message} Nothing was changed by it.`]);
  }
}

picker.addEventListener("change", () => {
  const files = [...picker.files];
  picker.value = ""; // Otherwise, choosing the same file again would do nothing.
  restoreEach(files);
});
onDrop(picker.closest("section"), restoreEach);
onKept(prepare);

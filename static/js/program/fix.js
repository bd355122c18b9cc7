// Shows the search for a fix, and then its outcome in steps: first the wrong lines, and on request the change.

import { announce, byId } from "../common.js";
import { element } from "../notice.js";
import { colouredLines, coloursSettled } from "./colours.js";
import { markLines } from "./editor.js";

const MAIN = "main.py";
const ROW_TAGS = { "-": "del", "+": "ins", " ": "div" };
const listed = new Intl.ListFormat("en-GB");

/** Show these parts of the section and hide the others. */
function showOnly(...ids) {
  for (const part of byId("mending").querySelectorAll("[data-part]"))
    /** @type {HTMLElement} */ (part).hidden = !ids.includes(part.id);
}

export function showSearching(text, share) {
  showOnly("mend-working");
  byId("mend-stage").textContent = text;
  /** @type {HTMLProgressElement} */ (byId("mend-progress")).value = share;
}

/** Say why there is no fix. With `canRetry`, offer to look again. */
export function showNoFix(text, canRetry = false) {
  const hadFocus = byId("mending").contains(document.activeElement);
  showOnly("mend-said", canRetry ? "mend-again" : "");
  byId("mend-said").textContent = text;
  if (hadFocus) byId(canRetry ? "mend-again" : "program-finding").focus({ preventScroll: true });
}

/**
 * Mark the wrong lines, and quote them, since the box may be out of view or they may be in another file.
 * @param {MendOutcome} outcome
 * @param {boolean} isRevealed Whether to show the change too.
 */
export async function showOutcome({ said, hunks, causes, only_part: onlyPart }, isRevealed) {
  if (!hunks) return showNoFix(said);
  const section = byId("mending");
  await coloursSettled;
  if (!section.isConnected) return;
  const hadFocus = section.contains(document.activeElement);
  const heading = headingFor(hunks, onlyPart);
  byId("wrong-lines").textContent = heading;
  byId("fix-rows").replaceChildren(...hunks.map((hunk) => listing(hunk, isRevealed)));
  byId("fix-causes").replaceChildren(...withCode(causes.join(" ")));
  byId("mend-said").textContent = said;
  showOnly("wrong-lines", "fix-rows", ...(isRevealed ? ["fix-causes", "mend-said", "apply-fix"] : ["show-fix"]));
  markLines(hunks.filter((hunk) => hunk.file === MAIN).flatMap((hunk) => hunk.lines));
  // The focus goes to the change and not to Apply, so that a key that is held down does not apply it unread.
  if (hadFocus) byId(isRevealed ? "wrong-lines" : "show-fix").focus({ preventScroll: true });
  announce(isRevealed ? byId("fix-causes").textContent : heading);
}

function headingFor(hunks, onlyPart) {
  const places = [...Map.groupBy(hunks, (hunk) => hunk.file)].map(([file, ofFile]) => {
    const lines = ofFile.flatMap((hunk) => hunk.lines).map(String);
    return `line${lines.length > 1 ? "s" : ""} ${listed.format(lines)}${file === MAIN ? "" : ` of ${file}`}`;
  });
  const isAdded = hunks.every((hunk) => hunk.rows.every(([sign]) => sign !== "-"));
  const where = `${isAdded ? "after" : "at"} ${places.join(", and ")}`;
  return `A change ${where} mends ${onlyPart ? `part ${onlyPart} only` : "it"}.`;
}

/** Return a hunk's rows, each with its whole line. */
const rowsOf = (hunk) => hunk.rows.map(([sign, number, pieces]) => ({ sign, number, pieces, line: pieces.join("") }));

/** Return a hunk's wrong lines, or all of its change. Indentation that they share is left out, to save width. */
function listing(hunk, isRevealed) {
  const isShown = ({ sign, number, line }) => (isRevealed ? sign !== " " || line.trim() : hunk.lines.includes(number));
  const rows = rowsOf(hunk).filter(isShown);
  const margin = Math.min(...rows.map(({ line }) => line.search(/\S/)).filter((width) => width >= 0));
  const lines = rows.map(({ sign, number, pieces, line }) => {
    const code = codeOf(isRevealed ? pieces : [line], margin);
    const row = element(isRevealed ? ROW_TAGS[sign] : "mark", {}, code);
    row.dataset.number = number ? `${number}${isRevealed && sign === "-" ? " −" : ""}` : "+";
    return row;
  });
  return element("div", { className: "hunk" }, ...lines);
}

/** Return a line in colour, without its margin. Every second piece is a change, and stands out. */
function codeOf(pieces, margin) {
  const [parts] = colouredLines(pieces.join(""), "python");
  // A change may begin or end within a colour, so the line is dealt out a character at a time.
  const characters = parts.flatMap((part) => {
    const { textContent, className } = typeof part === "string" ? { textContent: part, className: "" } : part;
    return [...textContent].map((character) => (className ? element("span", { className }, character) : character));
  });
  characters.fill("", 0, margin);
  const code = element("code");
  for (const [at, piece] of pieces.entries())
    if (piece) code.append(element(at % 2 ? "b" : "span", {}, ...characters.splice(0, [...piece].length)));
  return code;
}

/** Return a sentence's nodes. Code in it stands between backticks. */
const withCode = (text) => text.split("`").map((part, at) => (at % 2 ? element("code", {}, part) : part));

/**
 * Return a file's text with the fix in it. The text may have a margin or a fence that the mender was not given.
 * @param {string} text
 * @param {string} file
 * @param {MendOutcome} outcome
 */
export function withFix(text, file, { hunks }) {
  const lines = text.split("\n");
  const ofFile = hunks.filter((hunk) => hunk.file === file);
  for (const hunk of ofFile.toReversed()) {
    const old = rowsOf(hunk).filter(({ sign }) => sign !== "+");
    const sample = old.find(({ line }) => line.trim());
    const margin = lines[sample.number - 1].slice(0, -sample.line.length);
    const kept = rowsOf(hunk).filter(({ sign }) => sign !== "-");
    const fresh = kept.map(({ number, line }) => (number ? lines[number - 1] : margin + line));
    lines.splice(old[0].number - 1, old.length, ...fresh);
  }
  return lines.join("\n");
}

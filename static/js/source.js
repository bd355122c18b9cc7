// A program in the home box or in Check is known for one before anything is posted, and is offered the page that
// tests it. The patterns are those of app/mirrors/check/source.py, which does this without JavaScript.

import { announce, byId, handOn } from "./common.js";
import { gridIn } from "./embedded-grid.js";
import { element } from "./notice.js";

const BOXES = "#text, #output, #test-output";
const DECLARATION = /^\s*(?:const|let|var|val|my|local) /;

// The rules come with mirror grids. On a site without those, no text is taken for a program.
const dataset = byId("source-rules")?.dataset;
const rules = JSON.parse(dataset?.rules ?? "{}");
const [statement, expression, loop] = [rules.statement, rules.expression, rules.loop].map((each) => new RegExp(each));
const traceback = new RegExp(rules.traceback, "gm");

/** The text that the user has said to send, whatever it looks like. */
let allowed = null;

/** @returns {HTMLTextAreaElement | null} */
const boxOf = (form) => form.querySelector(BOXES);

/** The lines that make it source code, or none if it is not. It counts as `is_source_code` does. */
function statementsOf(text) {
  if (!dataset) return [];
  const most = rules.mostCharacters;
  const ends = text.length < 2 * most ? text : text.slice(0, most) + text.slice(-most);
  const lines = ends
    .replaceAll("\r", "")
    .replace(traceback, "")
    .split("\n")
    .filter((line) => line.trim());
  const statements = lines.filter((line) => statement.test(line));
  const code = lines.filter((line) => statement.test(line) || expression.test(line));
  return statements.length >= rules.enough || 2 * code.length >= lines.length ? statements : [];
}

/**
 * What the home page may send of a text unasked: all of it, only its grid, or, if that is null, nothing.
 * @param {string} text
 */
function puzzleIn(text) {
  const statements = statementsOf(text);
  if (!statements.length) return text;
  const grid = gridIn(text);
  if (grid) return `r"""\n${grid}\n"""`; // in quotes, so that the server notes that there was code round it
  // One or two values with names, such as a grid and its words, are a puzzle and no program.
  const isValues = statements.length < rules.enough && statements.every((line) => DECLARATION.test(line));
  return isValues && !loop.test(text) && !/\w\(/.test(text) ? text : null;
}

/** @param {HTMLTextAreaElement} box */
function toSend({ id, value }) {
  if (value === allowed) return id === "text" ? value : value + rules.vouched;
  // A traceback quotes the source, and holds no answer or puzzle.
  const text = value.replace(traceback, "");
  if (id === "text") return puzzleIn(text);
  return statementsOf(text).length ? null : text;
}

/**
 * Say that nothing was sent, and offer both ways on.
 * @param {HTMLFormElement} form
 * @param {{ submitter?: HTMLElement, file?: { name: string, text: string, put: () => void } }} how
 *   `file` is the program, if it is not in the box.
 */
function ask(form, { submitter, file }) {
  const box = boxOf(form);
  const isHome = box.id === "text";
  // Check's form knows which grid is showing, which the page may have changed since it came.
  const href = (byId("checking")?.dataset ?? dataset).programUrl;
  const link = element("a", { href, className: "button", textContent: "Test it in your browser" });
  const [question, label] = isHome
    ? ["Does it hold a puzzle? ", file ? "Put it in the box" : "Send it all"]
    : ["Not a program? ", "Check it anyway"];
  const anyway = element("button", { type: "button", className: "plain", textContent: label });
  const problem = element("div", { id: "problem", className: "problem stack tight" });
  const said = file
    ? `${file.name} looks like a program, so it was not sent, and the box is as it was.`
    : "This looks like a program, so it was not sent.";
  for (const parts of [[said], [link], [question, anyway]]) problem.appendChild(element("p", {})).append(...parts);
  link.addEventListener("click", () => handOn("text", file?.text ?? box.value));
  anyway.addEventListener("click", () => {
    if (file) return file.put();
    allowed = box.value;
    problem.remove();
    form.requestSubmit(submitter);
  });
  byId("problem")?.remove();
  if (isHome) byId("trouble").replaceChildren(problem);
  else form.prepend(problem);
  problem.scrollIntoView({ block: "nearest" });
  announce(problem.firstChild.textContent);
  link.focus({ preventScroll: true });
}

/** @param {File} file */
async function textOf(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  // Without its NULs and its mark, UTF-16 or UTF-32 is near enough to UTF-8.
  return new TextDecoder().decode(bytes.filter(Boolean)).replace(/^\ufffd+/, "");
}

/**
 * Resolves to the files as they may be sent. If one is a program, the user is asked, and this is null.
 * @param {HTMLFormElement} form
 * @param {File[]} files
 * @param {import("./draft.js").Draft} draft
 */
export async function withoutPrograms(form, files, draft) {
  const texts = await Promise.all(files.map(textOf));
  const puzzles = texts.map(puzzleIn);
  const at = puzzles.indexOf(null);
  if (at < 0)
    return files.map((file, each) => (puzzles[each] === texts[each] ? file : new File([puzzles[each]], file.name)));
  const [{ name }, text] = [files[at], texts[at]];
  const put = () => {
    draft.change({ text }, `Put ${name} in the box.`);
    ask(form, {});
  };
  if (boxOf(form).value.trim()) ask(form, { file: { name, text, put } });
  else put();
  return null;
}

// This comes before htmx's listener and the page's own, since it listens on the way down.
document.addEventListener(
  "submit",
  (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (!boxOf(form) || toSend(boxOf(form)) !== null) return;
    event.preventDefault();
    event.stopPropagation();
    ask(form, { submitter: event.submitter });
  },
  { capture: true },
);

// Every way of sending a form passes here, as when the box goes along with a file or a picture.
document.addEventListener(
  "formdata",
  (/** @type {FormDataEvent} */ { target, formData }) => {
    const box = boxOf(target);
    if (!box) return;
    const text = toSend(box) ?? "";
    formData.set(box.name, text);
    // The server must not take the box for empty, or join a file to only a part of it.
    if (box.id === "text" && text !== box.value) formData.set("withheld", "1");
  },
  { capture: true },
);

// Recognises a program in the home box or in Check before anything is posted, and offers the page that tests it.
// The patterns come from the server, which does the same for browsers without JavaScript.

import { announce, byId, handOn } from "./common.js";
import { element } from "./notice.js";

const BOXES = "#text, #output, #test-output";
const DECLARATION = /^\s*(?:const|let|var|val|my|local) /;
const FEWEST_ROWS = 3;
// A row is a run of tiles, alone on its line or in quotes, perhaps with the code that opens or closes the string.
const ROW = /^(?<opening>.{0,200}?["'`])?\s*(?<tiles>[./\\|-]{3,})\s*(?<closing>["'`][^]{0,200})?$/;
const TILE = /[./\\|-]/g;

// The rules come with mirror grids. On a site without those, no text is taken for a program.
const dataset = byId("source-rules")?.dataset;
const rules = JSON.parse(dataset?.rules ?? "{}");
const statement = new RegExp(rules.statement);
const expression = new RegExp(rules.expression);
const loop = new RegExp(rules.loop);
const traceback = new RegExp(rules.traceback, "gm");

/** The text that the user has said to send, whatever it looks like. */
let allowed = null;

/** @returns {HTMLTextAreaElement | null} */
const boxOf = (form) => form.querySelector(BOXES);

/** Return the text's statements if it is source code, and otherwise none. This follows `is_source_code`. */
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

/** Return the mirror grid in a program's source, or null unless there is just one grid and one way to read it. */
function gridIn(source) {
  // A `\n` ends a row, whether or not the line ends there too.
  const lines = source
    .replace(/\\n(?=["'`])/g, "")
    .split(/\\n\\?\r?\n|\\n|\r?\n/)
    .map((line) => line.trim());
  const matches = lines.map((line) => ROW.exec(line)?.groups);
  const blocks = [];
  for (let end = 0; end < lines.length; end++) {
    const start = end;
    while (matches[end]) end++;
    if (end - start >= FEWEST_ROWS) blocks.push({ start, end });
  }
  if (blocks.length !== 1) return null;
  const [{ start, end }] = blocks;
  const block = matches.slice(start, end);
  const written = block.map((row) => row.tiles);
  // Give up if nearby code looks like tiles: it may be a row with a stray character, or a second row on a line.
  const nearby = [lines[start - 1], lines[end], ...block.flatMap((row) => [row.opening, row.closing])];
  const tileCount = (text = "") => text.replace(/\.\w+\(/g, "").match(TILE)?.length ?? 0;
  if (nearby.some((text) => tileCount(text) >= written[0].length / 2)) return null;
  const unescaped = written.map((row) => row.replaceAll("\\\\", "\\"));
  const isRectangle = (rows) => rows.every((row) => row.length === rows[0].length);
  const readings = new Set([written, unescaped].filter(isRectangle).map((rows) => rows.join("\n")));
  return readings.size === 1 && written.some((row) => row.includes(".")) ? [...readings][0] : null;
}

/** Return what the home page may send of a text without asking: all of it, only its grid, or null for nothing. */
function puzzleIn(text) {
  const statements = statementsOf(text);
  if (!statements.length) return text;
  const grid = gridIn(text);
  // The quotes make the server note that there was code round the grid.
  if (grid) return `r"""\n${grid}\n"""`;
  // One or two named values, such as a grid and its words, are a puzzle rather than a program.
  const isValues = statements.length < rules.enough && statements.every((line) => DECLARATION.test(line));
  return isValues && !loop.test(text) && !/\w\(/.test(text) ? text : null;
}

/** Return what may be sent of a box's text, or null if the user must be asked first. */
function toSend({ id, value }) {
  if (value === allowed) return id === "text" ? value : value + rules.vouched;
  // A traceback quotes the source, and holds no answer or puzzle.
  const text = value.replace(traceback, "");
  if (id === "text") return puzzleIn(text);
  return statementsOf(text).length ? null : text;
}

/**
 * Say that nothing was sent, and offer to test the program or to send it anyway.
 * @param {HTMLFormElement} form
 * @param {{ submitter?: HTMLElement, file?: { name: string, text: string, put: () => void } }} how
 *   `file` is the program, if it is not in the box.
 */
function ask(form, { submitter, file }) {
  const box = boxOf(form);
  const isHome = box.id === "text";
  // Check's form knows which grid is showing, which may have changed since the page loaded.
  const href = (byId("checking")?.dataset ?? dataset).programUrl;
  const link = element("a", { href, className: "button", textContent: "Test it in your browser" });
  const question = isHome ? "Does it hold a puzzle? " : "Not a program? ";
  let label = "Check it anyway";
  if (isHome) label = file ? "Put it in the box" : "Send it all";
  const anyway = element("button", { type: "button", className: "plain" }, label);
  const said = file
    ? `${file.name} looks like a program, so it was not sent, and the box is as it was.`
    : "This looks like a program, so it was not sent.";
  const paragraphs = [element("p", {}, said), element("p", {}, link), element("p", {}, question, anyway)];
  const problem = element("div", { id: "problem", className: "problem stack tight" }, ...paragraphs);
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
  announce(said);
  link.focus({ preventScroll: true });
}

async function textOf(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  // Without its NULs and its byte order mark, UTF-16 or UTF-32 is near enough to UTF-8.
  return new TextDecoder().decode(bytes.filter(Boolean)).replace(/^\ufffd+/, "");
}

/** Resolve to the files as they may be sent. If one is a program, ask the user and resolve to null. */
export async function withoutPrograms(form, files, draft) {
  const texts = await Promise.all(files.map(textOf));
  const puzzles = texts.map(puzzleIn);
  const programAt = puzzles.indexOf(null);
  if (programAt < 0)
    return files.map((file, at) => (puzzles[at] === texts[at] ? file : new File([puzzles[at]], file.name)));
  const { name } = files[programAt];
  const text = texts[programAt];
  const put = () => {
    draft.change({ text }, `Put ${name} in the box.`);
    ask(form, {});
  };
  if (boxOf(form).value.trim()) ask(form, { file: { name, text, put } });
  else put();
  return null;
}

// Listen in the capture phase, to come before htmx's listener and the page's own.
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

// Every way of sending a form fires this event, as when the box goes along with a file or a picture.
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

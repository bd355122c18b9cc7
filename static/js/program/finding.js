// Shows how a test ended: the server's finding, or why the program cannot run here.

import { announce, byId } from "../common.js";
import { element } from "../notice.js";
import { box, markLines } from "./editor.js";

const STEP_MILLISECONDS = 350;
const LONGEST_MILLISECONDS = 5000;
const REST_MILLISECONDS = 2000;
const PACKAGES =
  /^(?:scipy|pandas|numba|networkx|sympy|matplotlib|PIL|rich|more_itertools|pytest|colorama|termcolor|requests|attrs?|click|pygame|parse|regex|sortedcontainers|icecream|dotenv)\b/;
const NO_BUG = "That is no bug of yours.";
const ADD_IT = "If that is a file of yours, add it and run again.";
// Why a program cannot run here, keyed by the reply's `cannot`: a heading and a sentence.
const REASONS = {
  translate: ["Your program has syntax that cannot run here.", "If it runs on your machine, that is no bug of yours."],
  call: ["Your program asks the system for something that a browser cannot do.", NO_BUG],
  connect: ["Your program needs the network, and has none here.", "Have it read its input from any file."],
  survive: ["Your program stopped the sandbox that runs it.", "That may be no bug of yours."],
  language: [
    "Only Python, JavaScript and TypeScript run here.",
    "This looks like another language. If it is not, choose its language under the box.",
  ],
  parse: [
    "Your program has a syntax error.",
    "If it is in another language than was detected, choose that under the box.",
  ],
  fork: ["Threads and processes cannot run here.", NO_BUG],
  send: ["Your program prints too much to test here.", "Take out its debugging lines, and run again."],
};

function fileOfModule(name, main) {
  if (main.endsWith(".py")) return `${name.split(".").pop()}.py`;
  return name.includes(".") ? name : `${name}.js`;
}

/** Return a heading and a sentence that say why the program cannot run here. */
function explain(cannot, name, main) {
  if (cannot === "open") return [`Your program needs ${name}.`, ADD_IT];
  if (cannot === "import" && !PACKAGES.test(name))
    return [`Your program needs ${fileOfModule(name, main)}.`, `${ADD_IT} If it is a package, it is not here.`];
  return REASONS[cannot] ?? [`${name} is not available here.`, NO_BUG];
}

const printed = (text) => element("pre", { className: "printed", textContent: text });

/**
 * @param {RunReply} reply
 * @param {string} main The name of the main file, whose ending gives the language.
 */
export function showNotRun(reply, main) {
  const [heading, sentence] = explain(String(reply.cannot), String(reply.name), main);
  const template = /** @type {HTMLTemplateElement} */ (byId("not-run"));
  const card = template.content.firstElementChild.cloneNode(true);
  card.querySelector("h2").textContent = heading;
  card.querySelector("p").textContent = sentence;
  // The heading says all that there is to say of a missing module or file.
  if (reply.trace && ["parse", "translate", "call", "connect", "survive"].includes(reply.cannot))
    card.querySelector("p").after(printed(reply.trace));
  if (reply.cannot === "parse") card.querySelector(".by-command").remove(); // the command would fail too
  byId("found").replaceChildren(card);
  reveal(card, reply.line, main);
}

/** Show the server's finding, with the trace and the notes that only the browser has. */
export function showFinding(markup, reply, notes, main) {
  byId("found").innerHTML = markup;
  const card = byId("program-finding");
  const error = card.querySelector("[data-error]");
  if (error && reply?.trace) error.textContent = reply.trace;
  else if (reply?.trace) card.append(printed(reply.trace));
  if (!main.endsWith(".py")) byId("literal")?.replaceChildren(`const ${byId("literal").textContent};`);
  byId("remarks")?.append(...notes.map((note) => ` ${note}`));
  animateBeam([...card.querySelectorAll("[data-step]")]);
  reveal(card, error ? reply?.line : null, main);
}

function reveal(card, faultyLine, main) {
  const command = card.querySelector(".by-command pre");
  if (command && main.endsWith(".js"))
    command.textContent = command.textContent.replace("python3 day16.py", "node day16.js");
  markLines(faultyLine > 0 ? [Number(faultyLine)] : []);
  byId("working").hidden = true;
  card.scrollIntoView({ block: "nearest" });
  if (document.activeElement !== box) card.focus({ preventScroll: true });
  announce(card.querySelector("h2").textContent);
}

/** Keep each energized tile covered until the beam reaches it, over and over. */
function animateBeam(covers) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const last = Math.max(...covers.map((cover) => cover.dataset.step));
  const step = Math.min(STEP_MILLISECONDS, LONGEST_MILLISECONDS / last);
  const duration = (last + 1) * step + REST_MILLISECONDS;
  for (const cover of covers) {
    const offset = (cover.dataset.step * step) / duration;
    cover.animate(
      { opacity: [1, 1, 0, 0], offset: [0, offset, offset + step / 2 / duration, 1] },
      { duration, iterations: Infinity },
    );
  }
}

// Showing how a run ended: the server's finding, or why the program cannot run here.

import { announce, byId } from "../common.js";
import { element } from "../notice.js";
import { mark } from "./editor.js";

const STEP_MILLISECONDS = 350;
const LONGEST_MILLISECONDS = 5000;
const REST_MILLISECONDS = 2000;
const PACKAGES =
  /^(?:numpy|scipy|pandas|numba|networkx|sympy|matplotlib|PIL|rich|more_itertools|pytest|colorama|termcolor|requests|attrs?|click|pygame|parse|regex|sortedcontainers|icecream|dotenv)\b/;
const NO_BUG = "That is no bug of yours.";

/**
 * A heading, a sentence, and whether the command would do better.
 * @returns {[string, string, boolean]}
 */
function reason({ cannot, name }, main) {
  const ending = main.endsWith(".py") ? ".py" : ".js";
  if (cannot === "import" && !PACKAGES.test(name)) {
    const file = ending === ".py" ? name.split(".").pop() + ending : name.includes(".") ? name : name + ending;
    return [
      `Your program needs ${file}.`,
      "If that is a file of yours, add it and run again. If it is a package, it is not here.",
      true,
    ];
  }
  return (
    {
      open: [`Your program needs ${name}.`, "If that is a file of yours, add it and run again.", true],
      translate: [
        "Your program has syntax that cannot run here.",
        "If it runs on your machine, that is no bug of yours.",
        true,
      ],
      call: ["Your program asks the system for something that a browser cannot do.", NO_BUG, true],
      connect: ["Your program needs the network, and has none here.", "Have it read its input from any file.", true],
      survive: ["Your program stopped the sandbox that runs it.", "That may be no bug of yours.", true],
      language: [
        "Only Python, JavaScript and TypeScript run here.",
        "This looks like another language. If it is not, choose its language under the box.",
        true,
      ],
      parse: [
        "Your program has a syntax error.",
        "If it is in another language than was detected, choose that under the box.",
        false,
      ],
      fork: ["Threads and processes cannot run here.", NO_BUG, true],
      send: ["Your program prints too much to test here.", "Take out its debugging lines, and run again.", true],
    }[cannot] ?? [`${name} is not available here.`, NO_BUG, true]
  );
}

const printed = (text) => element("pre", { className: "printed", textContent: text });

function nameTheCommand(card, main) {
  const command = card.querySelector(".by-command pre");
  if (command && main.endsWith(".js"))
    command.textContent = command.textContent.replace("python3 day16.py", "node day16.js");
}

/**
 * @param {RunReply} reply
 * @param {string} main
 */
export function showNotRun(reply, main) {
  const [heading, sentence, byCommand] = reason({ cannot: String(reply.cannot), name: String(reply.name) }, main);
  const template = /** @type {HTMLTemplateElement} */ (byId("not-run"));
  const card = template.content.firstElementChild.cloneNode(true);
  card.querySelector("h2").textContent = heading;
  card.querySelector("p").textContent = sentence;
  // The heading says all that there is to say of a missing module or file.
  if (reply.trace && ["parse", "translate", "call", "connect", "survive"].includes(reply.cannot))
    card.querySelector("p").after(printed(reply.trace));
  if (!byCommand) card.querySelector(".by-command").remove();
  nameTheCommand(card, main);
  byId("found").replaceChildren(card);
  reveal(card, reply);
}

/**
 * @param {string} markup
 * @param {RunReply | undefined} reply
 * @param {string[]} notes
 * @param {string} main
 */
export function showFinding(markup, reply, notes, main) {
  byId("found").innerHTML = markup;
  const card = byId("program-finding");
  const error = card.querySelector("[data-error]");
  if (error && reply?.trace) error.textContent = reply.trace;
  else if (reply?.trace) card.append(printed(reply.trace));
  nameTheCommand(card, main);
  if (!main.endsWith(".py")) byId("literal")?.replaceChildren(`const ${byId("literal").textContent};`);
  byId("remarks")?.append(...notes.map((note) => ` ${note}`));
  play([...card.querySelectorAll("[data-step]")]);
  reveal(card, error && reply);
}

function reveal(card, reply) {
  mark(Number(reply?.line));
  byId("working").hidden = true;
  card.scrollIntoView({ block: "nearest" });
  if (document.activeElement !== byId("program")) card.focus({ preventScroll: true });
  announce(card.querySelector("h2").textContent);
}

/** Each lit tile is covered until the beam reaches it. */
function play(covers) {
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

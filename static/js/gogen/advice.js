// Fetches and shows hints and checks, and shows the sign that says why a key or a tap did nothing.

import { announce, byId, isOtherRelease, UNREACHABLE, warn } from "../common.js";
import { element } from "../notice.js";
import { isAway, markAway } from "../offline/signal.js";
import { fragmentOf, keptAdvice } from "./kept-help.js";

/** @import { Question } from "./kept-help.js" */

const PATIENCE_MILLISECONDS = 2000;
const SIGN_MILLISECONDS = 2500;
let signTimer = 0;

/** Say on the board why nothing happened. With no text, remove the sign. */
export function sign(text = "") {
  clearTimeout(signTimer);
  Object.assign(byId("sign"), { textContent: text, hidden: !text });
  if (!text) return;
  announce(text);
  signTimer = setTimeout(sign, SIGN_MILLISECONDS);
}

/** @type {AbortController | null} */
let asking = null;
/** The board that the hint on show is about. The hint's last press may have added a letter since. */
let hintedBoard = "";

export function clearAdvice() {
  asking?.abort();
  byId("advice").replaceWith(element("div", { id: "advice" }));
  byId("reasoning").replaceChildren();
}

/**
 * Resolves to the advice, or to the words of a refusal.
 * @param {string} board
 * @param {Question} question
 * @param {AbortSignal} signal
 */
async function fromServer(board, question, signal) {
  const { action } = /** @type {HTMLFormElement} */ (byId("moves"));
  const url = `${action}?${new URLSearchParams({ board, ...question })}`;
  const response = await fetch(url, { headers: { "HX-Request-Type": "partial" }, signal }).catch(() => null);
  const markup = await response?.text().catch(() => null);
  if (!markup || (!response.ok && !response.headers.has("X-Release"))) return UNREACHABLE;
  if (isOtherRelease(response)) return "Gridlight has been updated. Reload the page to go on.";
  return response.ok ? fragmentOf(markup) : fragmentOf(markup).textContent.trim();
}

/**
 * Ask the server, and fall back on the kept help if the server is away, slow or refuses.
 * @param {string} board
 * @param {Question} question
 * @param {AbortSignal} signal
 * @returns {Promise<DocumentFragment | string>}
 */
async function fromEither(board, question, signal) {
  const kept = () => keptAdvice(board, question);
  const atOnce = isAway() && (await kept());
  if (atOnce) return atOnce;
  const reply = fromServer(board, question, signal);
  const early = await Promise.race([
    reply,
    new Promise((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS, UNREACHABLE)),
  ]);
  if (typeof early !== "string" || signal.aborted) return early;
  const late = await Promise.race([
    kept().then((advice) => advice ?? reply),
    reply.then(async (advice) => (typeof advice === "string" && (await kept())) || advice),
  ]);
  if (early === UNREACHABLE) markAway();
  return late;
}

/**
 * Put this button's question about this board, and show the answer. Resolves to whether an answer is now showing.
 * @param {HTMLButtonElement} button
 * @param {string[]} board
 */
export async function ask(button, board) {
  asking?.abort();
  const { signal } = (asking = new AbortController());
  if (button.name === "check" || (button.name === "hint" && button.value === "1")) hintedBoard = board.join("");
  button.classList.add("working");
  const advice = await fromEither(hintedBoard || board.join(""), { [button.name]: button.value }, signal);
  button.classList.remove("working");
  if (signal.aborted) return false;
  if (typeof advice === "string") {
    warn(advice);
    return false;
  }
  byId("alert").replaceChildren();
  for (const id of ["advice", "reasoning"]) byId(id).replaceWith(advice.getElementById(id));
  announce(byId("advice").querySelector(".said").innerText);
  return true;
}

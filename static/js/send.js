// Sends a form without leaving its page, so that a refusal or a dead server costs nothing that was typed.

import { announce, byId, UNREACHABLE, warn } from "./common.js";
import { buttonIn, element, lineUnder, tell } from "./notice.js";

/**
 * @typedef {object} Reply What the server says to a form that is sent in place.
 * @property {string} [location] The page to go to.
 * @property {string} [picture] The picture that was read, for that page to show.
 * @property {string} [error] A refusal, as text.
 * @property {string} [problem] The refusal, as markup.
 * @property {boolean} [isPassing] The server was away or busy, so the same request may work later.
 */

const PATIENCE_MILLISECONDS = 60_000;

const troubleSpot = () => byId("trouble") ?? byId("alert");

/**
 * Show a fault above the form, given as text or as the server's own markup.
 * @param {{ text?: string, problem?: string }} trouble
 */
export function showTrouble({ text, problem }) {
  if (problem) troubleSpot().innerHTML = problem;
  else troubleSpot().replaceChildren(element("p", { id: "problem", className: "problem", textContent: text }));
  troubleSpot().scrollIntoView({ block: "nearest" });
}

/**
 * Post the data, show any fault, and resolve to the reply. The caller follows the reply's `location`, if it has one.
 * @type {(form: HTMLFormElement, url: string, data: FormData, control: HTMLElement) => Promise<Reply>}
 */
export async function send(form, url, data, control) {
  if (form.ariaBusy === "true") return { isPassing: true };
  const showBusy = (busy) => {
    form.ariaBusy = String(busy);
    control.classList.toggle("working", busy);
  };
  showBusy(true);
  announce("Working…");
  const reply = await post(url, data);
  if (reply.location) {
    // The control looks busy until the next page shows, but must not look busy after Back.
    addEventListener("pagehide", () => showBusy(false), { once: true });
    form.ariaBusy = "false";
    troubleSpot().replaceChildren();
    return reply;
  }
  showBusy(false);
  announce("");
  if (reply.error && form.dataset.unreachable) warn(reply.problem ? reply.error : form.dataset.unreachable);
  else if (reply.error) showTrouble({ text: reply.error, problem: reply.problem });
  else troubleSpot().replaceChildren();
  return reply;
}

/** @returns {Promise<Reply>} */
async function post(url, body) {
  try {
    const signal = AbortSignal.timeout(PATIENCE_MILLISECONDS);
    const response = await fetch(url, { method: "POST", body, headers: { "X-In-Place": "1" }, signal });
    const reply = await response.json();
    if (response.ok || reply.problem) return { ...reply, isPassing: [429, 503].includes(response.status) };
  } catch {
    // There was no answer, or the answer was a proxy's error page.
  }
  return { error: `${UNREACHABLE} What you typed is still here.`, isPassing: true };
}

const filesLine = () => byId("of-files") ?? Object.assign(lineUnder(byId("trouble")), { id: "of-files" });

/** Say what is happening to the chosen files. This notice has its own line, which typing does not clear. */
export function tellOfFiles(text, ...controls) {
  tell(filesLine(), text, ...controls);
  if (text) filesLine().scrollIntoView({ block: "nearest" });
}

/** Offer to send files again, because a photo that was just taken exists nowhere else. */
export function holdFiles(what, sendAgain) {
  const button = buttonIn(filesLine(), "Send it again", sendAgain);
  tellOfFiles(`${what} was not read. It waits here while this page is open.`, button);
}

/** Cancel a submit event, and send the form in place instead. */
export function sendForm(form, event) {
  event.preventDefault();
  const button = event.submitter ?? form.querySelector(".primary");
  const data = new FormData(form);
  if (button.name) data.set(button.name, button.value);
  return send(form, form.action, data, button);
}

/**
 * Send the form in place whenever it is submitted. `refused` gets each reply that names no page to go to.
 * @type {(form: HTMLFormElement, draft: import("./draft.js").Draft, refused?: (reply: Reply) => void) => void}
 */
export function sendInPlace(form, draft, refused = () => {}) {
  form.addEventListener("submit", async (event) => {
    if (event.defaultPrevented) return;
    const reply = await sendForm(form, event);
    if (!reply.location) return refused(reply);
    draft.sent(reply.location);
    location.assign(reply.location);
  });
}

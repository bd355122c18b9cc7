// Sends a form without leaving its page, so that a refusal or a dead server costs nothing that was typed.

import { announce, byId, UNREACHABLE, warn } from "./common.js";
import { buttonIn, element, lineUnder, tell } from "./notice.js";

/**
 * @typedef {object} Reply What the server says to a form that is sent in place.
 * @property {string} [location] The page to go to.
 * @property {string} [picture] The picture that was read, for that page to show.
 * @property {string} [error] A refusal, as text.
 * @property {string} [problem] The same, as markup.
 * @property {boolean} [isPassing] The server was away or busy, so the same request may work later.
 */

const PATIENCE_MILLISECONDS = 60_000;

const troubleSpot = () => byId("trouble") ?? byId("alert");

/**
 * Show a fault above the form. It is text, or the server's own markup.
 * @param {{ text?: string, problem?: string }} trouble
 */
export function showTrouble({ text, problem }) {
  if (problem) troubleSpot().innerHTML = problem;
  else troubleSpot().replaceChildren(element("p", { id: "problem", className: "problem", textContent: text }));
  troubleSpot().scrollIntoView({ block: "nearest" });
}

/**
 * Resolves to the server's reply, once any fault in it is shown. The caller follows its `location`, if it has one.
 * @param {HTMLFormElement} form
 * @param {string} url
 * @param {FormData} data
 * @param {HTMLElement} control
 * @returns {Promise<Reply>}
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
    // It is still working until the next page shows, and Back must not find it so.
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
    // No answer, or a proxy's error page.
  }
  return { error: `${UNREACHABLE} What you typed is still here.`, isPassing: true };
}

const filesLine = () => byId("of-files") ?? Object.assign(lineUnder(byId("trouble")), { id: "of-files" });

/**
 * Say what is becoming of the files that were chosen. It has a line of its own, which typing does not clear.
 * @param {string} text
 * @param {...Node} more
 */
export function tellOfFiles(text, ...more) {
  tell(filesLine(), text, ...more);
  if (text) filesLine().scrollIntoView({ block: "nearest" });
}

/**
 * Hold on to files that could not be sent. A photo that was just taken is nowhere else.
 * @param {string} what
 * @param {() => void} sendAgain
 */
export function holdFiles(what, sendAgain) {
  const button = buttonIn(filesLine(), "Send it again", sendAgain);
  tellOfFiles(`${what} was not read. It waits here while this page is open.`, button);
}

/**
 * Takes over the form's submit event.
 * @param {HTMLFormElement} form
 * @param {SubmitEvent} event
 */
export function sendForm(form, event) {
  event.preventDefault();
  const button = /** @type {HTMLButtonElement} */ (event.submitter ?? form.querySelector(".primary"));
  const data = new FormData(form);
  if (button.name) data.set(button.name, button.value);
  return send(form, form.action, data, button);
}

/**
 * Send the form in place whenever it is submitted. `refused` gets each reply that leads nowhere.
 * @param {HTMLFormElement} form
 * @param {import("./draft.js").Draft} draft
 * @param {(reply: Reply) => void} [refused]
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

// Makes the offline copy of an answer page show what the address asks for. The copy is the same for every query.

import { address } from "../address.js";
import { byId, replaceQuery } from "../common.js";
import { chooseWord } from "../gogen/words.js";
import { offer } from "../notice.js";
import { isAway } from "./signal.js";

/** Return a notice if the address asks for something that only the server can show, and otherwise "". */
function signalNotice({ searchParams }) {
  if (searchParams.get("step")) return "The walk-through needs a signal, so this is the answer.";
  return Number(searchParams.get("solution")) > 1 ? "The other solutions need a signal, so this is the first." : "";
}

if (isAway()) {
  const asked = address();
  const toPlay = /** @type {HTMLAnchorElement | null} */ (byId("to-play"));
  for (const name of ["was", "mine"]) {
    const value = asked.searchParams.get(name);
    if (toPlay && value) toPlay.search += `${toPlay.search ? "&" : ""}${new URLSearchParams({ [name]: value })}`;
  }
  replaceQuery({ step: null, part: null, solution: null });
  const word = asked.searchParams.get("word")?.toUpperCase();
  if (word) chooseWord(byId(`word-${word}`) ? word : null);
  if (signalNotice(asked)) offer(byId("alert"), signalNotice(asked), "Try again", () => location.assign(asked));
}

// The worker serves only whole pages, so when htmx fails to swap in the answer, load the answer as a page.
document.addEventListener("htmx:error", async (event) => {
  const { ctx } = /** @type {CustomEvent} */ (event).detail;
  if (ctx?.request.method !== "GET" || !navigator.serviceWorker?.controller) return;
  const url = new URL(ctx.request.action, location.href);
  if (!signalNotice(url) && (await caches.match(url, { ignoreSearch: true }))) location.assign(url);
});

// Showing a word's path, and paging by arrow keys.

import { address } from "../address.js";
import { announce, byId, hasModifier, on, replaceQuery } from "../common.js";
import "../double-tap.js";

function showPath(word) {
  for (const path of document.querySelectorAll("[data-path]")) path.classList.toggle("shown", path.dataset.path === word);
}

const showChosen = () => showPath(document.querySelector("[data-word][aria-current]")?.dataset.word);

on("pointerover", "[data-word]", (event, link) => event.pointerType !== "touch" && showPath(link.dataset.word));
on("focusin", "[data-word]:focus-visible", (event, link) => showPath(link.dataset.word));
on("pointerout", "[data-word]", showChosen);
on("focusout", "[data-word]", showChosen);

// Every path is in the page already, so choosing a word needs no server.
export function chooseWord(word) {
  for (const each of document.querySelectorAll("a[data-word]")) each.ariaCurrent = each.dataset.word === word ? "true" : null;
  replaceQuery({ word, was: null, mine: null });
  for (const each of document.querySelectorAll("[data-with-word]")) {
    const query = address().searchParams;
    if (each.dataset.theme) query.set("theme", each.dataset.theme);
    each.search = query;
  }
  showChosen();
}

on("click", "a[data-word]", (event, link) => {
  if (hasModifier(event) || event.shiftKey) return;
  event.preventDefault();
  const word = link.ariaCurrent ? null : link.dataset.word;
  chooseWord(word);
  announce(word ? `${word} runs through ${link.dataset.cells}.` : "");
  if (word) byId("board").scrollIntoView({ block: "nearest" });
});

// The pager's links were made before the word was chosen.
on("htmx:config:request", "#verdict a", ({ detail: { ctx } }) => {
  const url = new URL(ctx.request.action, location);
  const word = address().searchParams.get("word");
  if (word) url.searchParams.set("word", word);
  else url.searchParams.delete("word");
  ctx.request.action = url.pathname + url.search;
});

document.addEventListener("keydown", (event) => {
  if (hasModifier(event) || event.target.matches("input")) return;
  const link = byId({ ArrowLeft: "previous", ArrowRight: "next" }[event.key]);
  if (!event.repeat) return link?.click();
  // A held key has one request out at a time, and leaves one entry in the history.
  if (link && !link.matches(".htmx-request")) htmx.ajax("GET", link.href, { source: link, push: "false", replace: "true" });
});

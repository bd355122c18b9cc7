// Previewing a word's path, and paging by arrow keys.

import { byId, hasModifier, on } from "../common.js";

function showPath(word) {
  for (const path of document.querySelectorAll("[data-path]")) path.classList.toggle("shown", path.dataset.path === word);
}

const showChosen = () => showPath(document.querySelector("[data-word][aria-current]")?.dataset.word);

on("pointerover", "[data-word]", (event, link) => event.pointerType !== "touch" && showPath(link.dataset.word));
on("focusin", "[data-word]:focus-visible", (event, link) => showPath(link.dataset.word));
on("pointerout", "[data-word]", showChosen);
on("focusout", "[data-word]", showChosen);

document.addEventListener("keydown", (event) => {
  if (hasModifier(event) || event.target.matches("input")) return;
  const link = byId({ ArrowLeft: "previous", ArrowRight: "next" }[event.key]);
  if (!event.repeat) return link?.click();
  // A held key has one request out at a time, and leaves one entry in the history.
  if (link && !link.matches(".htmx-request")) htmx.ajax("GET", link.href, { source: link, push: "false", replace: "true" });
});

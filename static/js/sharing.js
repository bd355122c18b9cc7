// The system's share sheet, beside each link, where there is one.

import { byId, on, warn } from "./common.js";

document.documentElement.classList.toggle("has-sheet", Boolean(navigator.share));

on("click", "[data-share]", async (event, button) => {
  try {
    await navigator.share({ title: document.title, url: byId(button.dataset.share).value });
  } catch (error) {
    if (error.name !== "AbortError") warn("The browser did not allow sharing. Copy the link instead.");
  }
});

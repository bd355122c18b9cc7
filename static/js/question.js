// The buttons of a question about a file or a picture, which the server asks above the form.

import { byId, on } from "./common.js";
import { send } from "./send.js";

/**
 * Send each answer in place. `took` gets the server's reply.
 * @param {HTMLFormElement} form
 * @param {(reply: import("./send.js").Reply) => void} took
 */
export function onAnswer(form, took) {
  on("click", "#trouble [name=take]", async (event, button) => {
    event.preventDefault();
    if (button.value === "nothing") {
      byId("trouble").replaceChildren();
      return form.querySelector("textarea").focus();
    }
    const [data, question] = [new FormData(form), button.closest(".asking")];
    data.set("take", button.value);
    const reply = await send(form, form.dataset.filesUrl ?? form.action, data, button);
    // The question holds all that is left of the file, so it stays until an answer has got through.
    if (reply.isPassing) byId("trouble").append(Object.assign(question, { id: "" }));
    took(reply);
  });
}

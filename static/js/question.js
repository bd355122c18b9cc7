// Sends the answer to a question that the server asks, above the form, about a file or a picture.

import { byId, on } from "./common.js";
import { send } from "./send.js";

/** Send each answer without leaving the page, and pass the server's reply to `takeReply`. */
export function onAnswer(form, takeReply) {
  on("click", "#trouble [name=take]", async (event, button) => {
    event.preventDefault();
    if (button.value === "nothing") {
      byId("trouble").replaceChildren();
      return form.querySelector("textarea").focus();
    }
    const question = button.closest(".asking");
    const data = new FormData(form);
    data.set("take", button.value);
    const reply = await send(form, form.dataset.filesUrl ?? form.action, data, button);
    // The question holds all that is left of the file, so it stays until an answer has got through.
    if (reply.isPassing) byId("trouble").append(Object.assign(question, { id: "" }));
    takeReply(reply);
  });
}

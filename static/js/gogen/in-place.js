// Sends a fix, or a request for a puzzle, without leaving the page, so that a dead server leaves the page as it is.

import { byId, on } from "../common.js";
import "../double-tap.js";
import { keepDraftOf } from "../draft.js";
import { element, tell } from "../notice.js";
import { sendForm } from "../send.js";

const drafted = document.querySelector("form[data-drafted]");
const draft = drafted && keepDraftOf(drafted);

on("submit", "[data-in-place]", async (event, form) => {
  if (form.ariaBusy === "true") return event.preventDefault();
  const { working } = form.dataset;
  if (working) tell(byId("said"), working, element("progress"));
  const { location: link } = await sendForm(form, event);
  if (working) tell(byId("said"), "");
  if (!link) return;
  if (form === drafted) draft.sent(link);
  location.assign(link);
});

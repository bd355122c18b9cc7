// A fix is sent in place, so that a dead server leaves the page as it is.

import { on } from "../common.js";
import { sendForm } from "../send.js";

on("submit", "#fixes form", async (event, form) => {
  const { location: link } = await sendForm(form, event);
  if (link) location.assign(link);
});

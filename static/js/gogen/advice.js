// Hints and checks, which come from the server, and the sign that a key or a tap did nothing.

import { announce, byId, withQuery } from "../common.js";

const SIGN_MILLISECONDS = 2500;
let signTimer = 0;

/** Say on the board why nothing happened. With no text, the sign goes. */
export function sign(text = "") {
  clearTimeout(signTimer);
  Object.assign(byId("sign"), { textContent: text, hidden: !text });
  if (!text) return;
  announce(text);
  signTimer = setTimeout(sign, SIGN_MILLISECONDS);
}

export function clearAdvice() {
  htmx.trigger(byId("keys"), "htmx:abort");
  byId("advice").replaceWith(Object.assign(document.createElement("div"), { id: "advice" }));
  byId("reasoning").replaceChildren();
}

/** Ask what this button asks, about this board. Resolves to whether an answer is now showing. */
export async function ask(button, board) {
  const before = byId("advice");
  const url = withQuery(location.pathname, { board: board.join(""), [button.name]: button.value });
  button.classList.add("working");
  try {
    await htmx.ajax("GET", url, { source: "#keys", target: "#advice", swap: "outerHTML" });
  } finally {
    button.classList.remove("working");
  }
  return byId("advice") !== before && byId("advice").hasChildNodes();
}

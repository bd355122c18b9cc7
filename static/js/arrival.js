// A draft that was sent is deleted only when the page that it led to has arrived. Every page runs this.

import { handOn, takeHandedOn } from "./common.js";
import { drafts } from "./kept.js";

/**
 * @typedef {object} Sent
 * @property {string} name The draft's.
 * @property {number} at When it was saved. A later one is not the one that was sent.
 * @property {string} path Of the page that it leads to.
 * @property {import("./draft.js").Undo[]} undos Texts that it replaced, which were never sent, and so stay.
 */

/** @param {Sent} sent */
export function deleteOnArrival(sent) {
  handOn("sent", JSON.stringify(sent));
}

// The service worker marks the pages that it gives in the server's place, and our error page is a dead end.
// A proxy's error page runs none of our scripts.
if (!document.querySelector("html[data-offline], .dead-end")) {
  /** @type {Sent | null} */
  const sent = JSON.parse(takeHandedOn("sent") || "null");
  if (sent?.path === location.pathname && drafts.get(sent.name)?.at === sent.at) {
    if (sent.undos.length) drafts.set(sent.name, { undos: sent.undos });
    else drafts.remove(sent.name);
  }
}

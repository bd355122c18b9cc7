// A sheet to print, and the form that asks for one.

import { byId, on } from "../common.js";
import { recentPuzzles } from "../kept.js";
import { element } from "../notice.js";
import { captionQuery, titleOf, withEditNote } from "../wording.js";

const MOST_LISTED = 12;

on("click", "#print", () => print());
on("change", "#layout", (event, form) => form.requestSubmit());
addEventListener("pageshow", () => /** @type {HTMLFormElement} */ (byId("layout"))?.reset());

/**
 * Offer the recent Gogens as boxes to tick. They come and go between visits, so the form's draft cannot hold them.
 * It holds the field `ticked` instead, which has their ids.
 * @param {HTMLInputElement} ticked
 */
function offerRecent(ticked) {
  const recent = recentPuzzles().filter(({ id }) => id.startsWith("gogen/"));
  const latest = recent.filter(({ play }) => !play?.edited).slice(0, MOST_LISTED);
  /** @type {Map<string, HTMLInputElement>} */
  const boxes = new Map();

  /** @param {import("../kept.js").ListedPuzzle} puzzle */
  function addBox(puzzle) {
    const value = `/${puzzle.id}${captionQuery(puzzle)}`;
    // The browser would put ticks back by their place in the list, which may have changed.
    const box = element("input", { type: "checkbox", name: "links", value, autocomplete: "off" });
    const label = element("label", {});
    label.append(box, withEditNote(titleOf(puzzle), puzzle.isBeforeEdit));
    byId("own-puzzles").append(label);
    boxes.set(puzzle.id, box);
  }

  function showTicks() {
    const ids = ticked.value.split(" ");
    recent.filter(({ id }) => ids.includes(id) && !boxes.has(id)).forEach(addBox);
    for (const [id, box] of boxes) box.checked = ids.includes(id);
  }

  latest.forEach(addBox);
  showTicks();
  ticked.form.addEventListener("drafted", showTicks);
  byId("own-puzzles").addEventListener("input", () => {
    ticked.value = [...boxes.keys()].filter((id) => boxes.get(id).checked).join(" ");
  });
}

// The form is `novalidate`, since a browser will not send one that has a bad value in a hidden field. Enter in a field
// also clicks the button, so this has the browser check the count whenever it is in view.
on("click", ".order .primary", (event, button) => (button.form.noValidate = !byId("count").offsetParent));

if (byId("ticked")) offerRecent(/** @type {HTMLInputElement} */ (byId("ticked")));

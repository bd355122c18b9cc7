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
 * Offer the recent Gogens as boxes to tick. The list changes between visits, so the form's draft cannot hold the boxes.
 * The draft holds the field `ticked` instead, which lists the ticked puzzles' ids.
 */
function offerRecent(ticked) {
  const recent = recentPuzzles().filter(({ id }) => id.startsWith("gogen/"));
  const latest = recent.filter(({ play }) => !play?.edited).slice(0, MOST_LISTED);
  /** @type {Map<string, HTMLInputElement>} */
  const boxes = new Map();

  function addBox(puzzle) {
    const value = `/${puzzle.id}${captionQuery(puzzle)}`;
    // With autocomplete, the browser would restore ticks by their place in the list, which may have changed.
    const box = element("input", { type: "checkbox", name: "links", value, autocomplete: "off" });
    byId("own-puzzles").append(element("label", {}, box, withEditNote(titleOf(puzzle), puzzle.isBeforeEdit)));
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

// The form is `novalidate`, because a browser will not send a form that has a bad value in a hidden field. Turn
// validation on whenever the count is in view. Enter in a field also clicks this button.
on("click", ".order .primary", (event, button) => (button.form.noValidate = !byId("count").offsetParent));

if (byId("ticked")) offerRecent(byId("ticked"));

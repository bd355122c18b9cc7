// A sheet to print, and the form that asks for one.

import { byId, on } from "../common.js";
import { recentPuzzles } from "../kept.js";
import { captionQuery, titleOf } from "../wording.js";

const MOST_LISTED = 12;

on("click", "#print", () => print());
on("change", "#layout", (event, form) => form.requestSubmit());
addEventListener("pageshow", () => /** @type {HTMLFormElement} */ (byId("layout"))?.reset());

const recent = recentPuzzles().filter(({ id, play }) => id.startsWith("gogen/") && !play?.edited);
byId("own-puzzles")?.append(
  ...recent.slice(0, MOST_LISTED).map((puzzle) => {
    const box = Object.assign(document.createElement("input"), {
      type: "checkbox",
      name: "links",
      value: `/${puzzle.id}${captionQuery(puzzle)}`,
    });
    const label = document.createElement("label");
    label.append(box, titleOf(puzzle));
    return label;
  }),
);

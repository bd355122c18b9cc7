// On the page for an unknown link, offers to store the puzzle again if this browser has its text.

import { byId, on, UNREACHABLE, warn } from "../common.js";
import { puzzles } from "../kept.js";
import { sendText } from "./texts.js";

const path = location.pathname.slice(document.documentElement.dataset.root.length);
const id = path.split("/").slice(1, 3).join("/");
const puzzle = puzzles.get(id);

// It takes a tap, so that a puzzle which the host has removed does not come back by itself.
byId("kept-copy").hidden = !puzzle?.text;

on("click", "#kept-copy button", async () => {
  const response = await sendText(id, puzzle, puzzle.text);
  if (response?.ok) location.reload();
  else warn((await response?.json().catch(() => null))?.error ?? UNREACHABLE);
});

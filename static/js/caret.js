// Moves the caret of a text box to a fault, and scrolls it into view.

import { element } from "./notice.js";

/** Select the character at this place. Lines and columns count from 1, in code points, as the server's do. */
export function showPlace(box, line, column) {
  const lines = box.value.split("\n");
  const characters = [...(lines[line - 1] ?? "")];
  const before = characters.slice(0, column - 1).join("");
  const at = lines.slice(0, line - 1).reduce((length, text) => length + text.length + 1, before.length);
  box.focus({ preventScroll: true });
  // Select nothing at the end of a line, so that typing does not replace the line break.
  box.setSelectionRange(at, at + (characters[column - 1]?.length ?? 0));
  box.scrollTop = ((line - 0.5) / lines.length) * box.scrollHeight - box.clientHeight / 2;
  box.scrollLeft = widthOf(before, box) - box.clientWidth / 2;
}

function widthOf(text, box) {
  const ruler = element("span", {}, text);
  const { fontFamily, fontSize } = getComputedStyle(box);
  ruler.style.cssText = "position: fixed; white-space: pre; font-variant-ligatures: none";
  Object.assign(ruler.style, { fontFamily, fontSize });
  document.body.append(ruler);
  const { width } = ruler.getBoundingClientRect();
  ruler.remove();
  return width;
}

// Takes the caret of a text box to a fault, and brings it into view.

/**
 * Lines and columns count from 1, and in code points, as the server's do.
 * @param {HTMLTextAreaElement} box
 * @param {number} line
 * @param {number} column
 */
export function showPlace(box, line, column) {
  const lines = box.value.split("\n");
  const characters = [...(lines[line - 1] ?? "")];
  const before = characters.slice(0, column - 1).join("");
  const at = lines.slice(0, line - 1).reduce((length, text) => length + text.length + 1, before.length);
  box.focus({ preventScroll: true });
  // At the end of a line nothing is selected, or typing would take the line break's place.
  box.setSelectionRange(at, at + (characters[column - 1]?.length ?? 0));
  box.scrollTop = ((line - 0.5) / lines.length) * box.scrollHeight - box.clientHeight / 2;
  box.scrollLeft = widthOf(before, box) - box.clientWidth / 2;
}

function widthOf(text, box) {
  const ruler = Object.assign(document.createElement("span"), { textContent: text });
  const { fontFamily, fontSize } = getComputedStyle(box);
  Object.assign(ruler.style, {
    position: "fixed",
    whiteSpace: "pre",
    fontVariantLigatures: "none",
    fontFamily,
    fontSize,
  });
  document.body.append(ruler);
  const { width } = ruler.getBoundingClientRect();
  ruler.remove();
  return width;
}

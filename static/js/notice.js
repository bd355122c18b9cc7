// A line that says what the page has done for the user, with a way to take it back.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 */
export const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

/**
 * With no text, the notice goes.
 * @param {HTMLElement} place
 * @param {string} text
 * @param {...Node} more
 */
export function tell(place, text, ...more) {
  const line = element("span", { className: "told" });
  line.append(element("span", { textContent: text }), ...more);
  place.replaceChildren(...(text ? [line] : []));
}

/**
 * A second line under a notice, for what must outlast the first one's changes.
 * @param {HTMLElement} place
 */
export function lineUnder(place) {
  const line = element("p", { className: "notice", role: "status" });
  place.after(line);
  return line;
}

/**
 * A button for a notice, which goes when it is pressed.
 * @param {HTMLElement} place
 * @param {string} label
 * @param {() => void} action
 */
export function buttonIn(place, label, action) {
  const button = element("button", { type: "button", className: "plain", textContent: label });
  button.addEventListener("click", (event) => {
    event.stopPropagation();
    tell(place, "");
    action();
  });
  return button;
}

/**
 * Returns the button.
 * @param {HTMLElement} place
 * @param {string} text
 * @param {string} label
 * @param {() => void} action
 */
export function offer(place, text, label, action) {
  const button = buttonIn(place, label, action);
  tell(place, text, button);
  return button;
}

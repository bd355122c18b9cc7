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
 * Returns the button.
 * @param {HTMLElement} place
 * @param {string} text
 * @param {string} label
 * @param {() => void} action
 */
export function offer(place, text, label, action) {
  const button = element("button", { type: "button", className: "plain", textContent: label });
  button.addEventListener("click", (event) => {
    event.stopPropagation();
    tell(place, "");
    action();
  });
  tell(place, text, button);
  return button;
}

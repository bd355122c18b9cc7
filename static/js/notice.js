// Notices: lines that say what the page has done for the user, often with a button that takes it back.

/**
 * Create an element with these properties and children.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {...(Node | string)} children
 */
export function element(tag, properties, ...children) {
  const created = Object.assign(document.createElement(tag), properties);
  created.append(...children);
  return created;
}

/** Show a notice in `place`, followed by any controls. An empty text clears the notice. */
export function tell(place, text, ...controls) {
  if (text) place.replaceChildren(element("span", { className: "told" }, element("span", {}, text), ...controls));
  else place.replaceChildren();
}

/** Add a second place for notices under `place`, for a notice that must outlast changes to the first. */
export function lineUnder(place) {
  const line = element("p", { className: "notice", role: "status" });
  place.after(line);
  return line;
}

/** Create a button that clears the notice in `place`, and then runs the action. */
export function buttonIn(place, label, action) {
  const button = element("button", { type: "button", className: "plain" }, label);
  button.addEventListener("click", (event) => {
    event.stopPropagation();
    tell(place, "");
    action();
  });
  return button;
}

/** Show a notice with one button, and return the button. */
export function offer(place, text, label, action) {
  const button = buttonIn(place, label, action);
  tell(place, text, button);
  return button;
}

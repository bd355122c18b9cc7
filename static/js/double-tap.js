// A double tap or a double click is one press when its first half has put another button under the pointer.
// A button that stays as it was, such as Undo, can be pressed as fast as anyone likes.

import { element } from "./notice.js";

const DOUBLE_TAP_MILLISECONDS = 400;

/**
 * A swap makes new elements of the same buttons, so they are told apart by id and label.
 * @param {Element | null} target
 */
function buttonAt(target) {
  const button = target?.closest("button, a, summary");
  return button ? `${button.id} ${button.textContent}` : null;
}

/**
 * Not every phone's browser counts taps. So if the button changes, a shield covers that spot until a second tap is
 * overdue. It is a popover, which puts it above any other that the first tap has opened.
 * @param {MouseEvent} tap
 * @param {string} button
 */
function awaitSecondTap({ clientX, clientY }, button) {
  const shield = element("div", { className: "tap-shield", popover: "manual" });
  Object.assign(shield.style, { left: `${clientX}px`, top: `${clientY}px` });
  const look = () => {
    if (shield.isConnected || buttonAt(document.elementFromPoint(clientX, clientY)) === button) return;
    document.body.append(shield);
    shield.showPopover?.();
  };
  const changes = new MutationObserver(look);
  changes.observe(document.body, { subtree: true, childList: true, attributes: true });
  // A popover opens and closes with no change to the document.
  addEventListener("toggle", look, { capture: true });
  const timer = new Animation(new KeyframeEffect(shield, null, DOUBLE_TAP_MILLISECONDS));
  timer.addEventListener("finish", () => {
    changes.disconnect();
    removeEventListener("toggle", look, { capture: true });
    shield.remove();
  });
  timer.play();
}

let isFinger = false;
/** @type {string | null} */
let pressed = null;

addEventListener("pointerdown", (event) => (isFinger = event.pointerType !== "mouse"), { capture: true });

addEventListener(
  "click",
  (event) => {
    // A click that a key or a script made has a count of 0.
    if (!event.detail) return;
    const button = buttonAt(/** @type {Element} */ (event.target));
    const isSecondClick = !isFinger && event.detail === 2;
    if (isSecondClick && pressed && button !== pressed) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
    if (isFinger && button) awaitSecondTap(event, button);
    pressed = button;
  },
  { capture: true },
);

// Ignores the second half of a double tap or click when the first half has put another button under the pointer.
// A button that stays as it was, such as Undo, can be pressed as fast as anyone likes.

import { element } from "./notice.js";

const DOUBLE_TAP_MILLISECONDS = 400;

/** Identify a button by its id and label, because a swap replaces the element even when the button is the same. */
function buttonAt(target) {
  const button = target?.closest("button, a, summary");
  return button ? `${button.id} ${button.textContent}` : null;
}

/**
 * If the tapped button changes, cover that spot with a shield until a second tap is overdue, because not every phone's
 * browser counts taps. The shield is a popover, so that it lies above any popover that the first tap has opened.
 */
function awaitSecondTap({ clientX, clientY }, button) {
  const shield = element("div", { className: "tap-shield", popover: "manual" });
  Object.assign(shield.style, { left: `${clientX}px`, top: `${clientY}px` });
  const shieldIfChanged = () => {
    if (shield.isConnected || buttonAt(document.elementFromPoint(clientX, clientY)) === button) return;
    document.body.append(shield);
    shield.showPopover?.();
  };
  const changes = new MutationObserver(shieldIfChanged);
  changes.observe(document.body, { subtree: true, childList: true, attributes: true });
  // A popover opens and closes with no change to the document.
  addEventListener("toggle", shieldIfChanged, { capture: true });
  const timer = new Animation(new KeyframeEffect(shield, null, DOUBLE_TAP_MILLISECONDS));
  timer.addEventListener("finish", () => {
    changes.disconnect();
    removeEventListener("toggle", shieldIfChanged, { capture: true });
    shield.remove();
  });
  timer.play();
}

let isFinger = false;
let pressed = null;

addEventListener("pointerdown", (event) => (isFinger = event.pointerType !== "mouse"), { capture: true });

addEventListener(
  "click",
  (event) => {
    // A click that a key or a script made has a count of 0.
    if (!event.detail) return;
    const button = buttonAt(event.target);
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

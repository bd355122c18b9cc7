// The page's address, and every write to the history, htmx's included.
// WebKit throws after 100 writes in 10 s, so the address bar may lag. Build on address(), not on location.

// These allow at most 40 + 10 + 4 × 10 = 90 writes in any 10 s.
const BURST = 40;
const RESERVE = 10;
const MILLISECONDS_A_WRITE = 250;
const RETRY_MILLISECONDS = 1000;
// A key that has stopped repeating is up, even if its keyup went to another window.
const REPEAT_MILLISECONDS = 600;
const MODIFIERS = ["Shift", "Control", "Alt", "Meta"];
// Going Back, htmx restores only the entries that have this state.
const STATE = { htmx: true, kept: history.state?.kept };

let shown = location.href;
// The addresses that wait to be written, in this order. A newer address replaces an older one.
const unwritten = { replaceState: null, pushState: null };
const allowance = { writes: BURST, at: performance.now() };
let isKeyHeld = false;
let writeTimer = 0;
let holdTimer = 0;

/** Return the address of what the page shows. */
export const address = () => new URL(shown);

/** @param {string | URL} url */
export const replaceAddress = (url) => change(unwritten.pushState ? "pushState" : "replaceState", url);

/** Return what the page keeps in its history entry. A reload and Back find it, but it is no part of any link. */
export const keptInEntry = () => STATE.kept;

export function keepInEntry(kept) {
  STATE.kept = kept;
  replaceAddress(shown);
}

function change(method, url) {
  shown = unwritten[method] = new URL(url, shown).href;
  if (!isKeyHeld) write();
}

function write(overdraft = 0) {
  clearTimeout(writeTimer);
  const now = performance.now();
  allowance.writes = Math.min(allowance.writes + (now - allowance.at) / MILLISECONDS_A_WRITE, BURST);
  allowance.at = now;
  for (const [method, url] of Object.entries(unwritten)) {
    if (!url) continue;
    if (allowance.writes + overdraft < 1) return writeAfter((1 - allowance.writes) * MILLISECONDS_A_WRITE);
    allowance.writes -= 1;
    try {
      History.prototype[method].call(history, STATE, "", url);
    } catch {
      return writeAfter(RETRY_MILLISECONDS);
    }
    unwritten[method] = null;
  }
}

function writeAfter(milliseconds) {
  writeTimer = setTimeout(() => isKeyHeld || write(), milliseconds);
}

function release(overdraft = 0) {
  clearTimeout(holdTimer);
  isKeyHeld = false;
  write(overdraft);
}

addEventListener(
  "keydown",
  (event) => {
    if (!event.repeat || MODIFIERS.includes(event.key)) return release();
    isKeyHeld = true;
    clearTimeout(holdTimer);
    holdTimer = setTimeout(() => release(), REPEAT_MILLISECONDS);
  },
  { capture: true },
);
addEventListener("keyup", () => release(), { capture: true });

// Write at once when the address may be copied or the page left, because a timer would come too late.
for (const type of ["blur", "visibilitychange", "beforeunload", "pagehide"])
  addEventListener(type, () => release(RESERVE));

// After Back, drop the waiting writes: they were meant for the entry that was left.
addEventListener("popstate", () => Object.assign(unwritten, { replaceState: null, pushState: null }));
document.addEventListener("htmx:before:swap", (event) => {
  if (isRestoring(event.detail.ctx)) shown = location.href;
});

/** Return whether an htmx request is for Back or Forward. */
export const isRestoring = (ctx) => "HX-History-Restore-Request" in ctx.request.headers;

// Route htmx's writes through here too: a throw would break off its swap, and not every write has an event to cancel.
// htmx passes location.href only to give the first entry its state.
history.pushState = (state, unused, url) => change("pushState", url);
history.replaceState = (state, unused, url) => replaceAddress(url === location.href ? shown : url);

// The page's address, and every write to the history, htmx's included.
// WebKit throws after 100 writes in 10 s, so the address bar may lag. Build on address(), not on location.

// At most 40 + 10 + 4 × 10 = 90 writes in any 10 s.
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
// What the current entry is to become, and then the entry to add. A newer address takes an older one's place.
const unwritten = { replaceState: null, pushState: null };
const allowance = { writes: BURST, at: performance.now() };
let held = false;
let writeTimer = 0;
let holdTimer = 0;

/** The address of what the page shows. */
export const address = () => new URL(shown);

/** @param {string | URL} url */
export function replaceAddress(url) {
  change(unwritten.pushState ? "pushState" : "replaceState", url);
}

/** What a page keeps with its history entry. A reload and Back find it, and no link holds it. */
export const keptInEntry = () => STATE.kept;

/** @param {object | null} kept */
export function keepInEntry(kept) {
  STATE.kept = kept;
  replaceAddress(shown);
}

/**
 * @param {"pushState" | "replaceState"} method
 * @param {string | URL} url
 */
function change(method, url) {
  shown = unwritten[method] = new URL(url, shown).href;
  if (!held) write();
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
  writeTimer = setTimeout(() => held || write(), milliseconds);
}

function release(overdraft = 0) {
  clearTimeout(holdTimer);
  held = false;
  write(overdraft);
}

addEventListener(
  "keydown",
  (event) => {
    if (!event.repeat || MODIFIERS.includes(event.key)) return release();
    held = true;
    clearTimeout(holdTimer);
    holdTimer = setTimeout(() => release(), REPEAT_MILLISECONDS);
  },
  { capture: true },
);
addEventListener("keyup", () => release(), { capture: true });

// The address is about to be copied or left, and a timer would come too late.
for (const type of ["blur", "visibilitychange", "beforeunload", "pagehide"])
  addEventListener(type, () => release(RESERVE));

// What was meant for the entry that Back has left must not land on this one.
addEventListener("popstate", () => Object.assign(unwritten, { replaceState: null, pushState: null }));
document.addEventListener("htmx:before:swap", (event) => {
  if (isRestoring(event.detail.ctx)) shown = location.href;
});

/**
 * Whether an htmx request is for Back or Forward.
 * @param {import("htmx.org").HtmxRequestCtx} ctx
 */
export const isRestoring = (ctx) => "HX-History-Restore-Request" in ctx.request.headers;

// htmx writes in the middle of a swap, which a throw would end, and not every write has an event to cancel.
// It passes location.href only to give the first entry its state.
history.pushState = (state, unused, url) => change("pushState", url);
history.replaceState = (state, unused, url) => replaceAddress(url === location.href ? shown : url);

// Tracks whether the server is away, which the masthead shows. A "signal" event fires when the server is back.

const RETRY_MILLISECONDS = 8000;
const page = document.documentElement;
let timer = 0;

export const isAway = () => page.hasAttribute("data-offline");

export function markAway() {
  page.toggleAttribute("data-offline", true);
  clearTimeout(timer);
  timer = setTimeout(tryAgain, RETRY_MILLISECONDS);
}

async function tryAgain() {
  if (!isAway()) return;
  const signal = AbortSignal.timeout(RETRY_MILLISECONDS);
  const reply = document.hidden ? null : await fetch(`${page.dataset.root}/healthz`, { signal }).catch(() => null);
  if (!reply?.ok) return markAway();
  page.removeAttribute("data-offline");
  dispatchEvent(new Event("signal"));
}

addEventListener("online", tryAgain);
addEventListener("offline", markAway);
if (isAway()) markAway();

// Downloads that show that they are working, and say why when they fail. A browser's own do neither.

import { announce, byId, hasModifier, on, onRender, UNREACHABLE, warn } from "./common.js";

const PATIENCE_MILLISECONDS = 60_000;
const KEPT_MILLISECONDS = 60_000; // a phone asks before it saves

function save(blob, name) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MILLISECONDS);
}

/**
 * Resolves to the reason, if it fails.
 * @param {HTMLAnchorElement} link
 * @returns {Promise<string | undefined>}
 */
async function download({ href, download: name }) {
  try {
    const response = await fetch(href, {
      headers: { "X-In-Place": "1" },
      signal: AbortSignal.timeout(PATIENCE_MILLISECONDS),
    });
    if (!response.ok) return (await response.json()).error ?? UNREACHABLE;
    const named = response.headers.get("Content-Disposition")?.match(/filename=([\w.-]+)/);
    save(await response.blob(), named?.[1] ?? name);
  } catch (error) {
    // Otherwise there was no answer, or a proxy's error page.
    return error.name === "TimeoutError" ? "The server took over a minute. Try again later." : UNREACHABLE;
  }
}

// By name, since a swap may replace the links meanwhile.
const working = new Set();

function showWork() {
  for (const link of document.querySelectorAll("a[download]"))
    link.classList.toggle("working", working.has(link.download));
}

onRender(showWork);

on("click", "a[download]", async (event, link) => {
  if (hasModifier(event) || event.shiftKey) return;
  event.preventDefault();
  const name = link.download;
  if (working.has(name)) return;
  working.add(name);
  showWork();
  if (byId("alert").textContent.startsWith(name)) byId("alert").replaceChildren();
  announce(`Making ${name}…`);
  const reason = await download(link);
  working.delete(name);
  showWork();
  announce(reason ? "" : `${name} is ready.`);
  if (!reason) return;
  warn(`${name} was not saved. ${reason}`);
  link.scrollIntoView({ block: "center" }); // from under the alert
});

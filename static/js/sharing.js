// The ways to take something away from a page: Share buttons, and download links.

import { announce, byId, hasModifier, on, onRender, UNREACHABLE, warn } from "./common.js";
import { element } from "./notice.js";

const CONFIRMED_MILLISECONDS = 1800;
const PATIENCE_MILLISECONDS = 60_000;
// A phone asks before it saves a file, so the file must stay available for a while.
const FILE_LIFE_MILLISECONDS = 60_000;

// A Share button opens the system's share sheet where there is one, and otherwise uses the clipboard.
on("click", "[data-share]", async (event, button) => {
  /** @type {HTMLElement & { value?: string }} */
  const field = byId(button.dataset.share);
  const text = field.value ?? field.textContent;
  try {
    if (navigator.share)
      return await navigator.share(field.matches("input") ? { title: document.title, url: text } : { text });
    await navigator.clipboard.writeText(text);
    showCopied(button.querySelector("span"));
  } catch (error) {
    if (error.name !== "AbortError") selectAndCopy(field);
  }
});

const timers = new WeakMap();

function showCopied(label) {
  label.dataset.label ??= label.textContent;
  label.textContent = "Copied";
  announce("Copied.");
  clearTimeout(timers.get(label));
  const timer = setTimeout(() => (label.textContent = label.dataset.label), CONFIRMED_MILLISECONDS);
  timers.set(label, timer);
}

/** Copy in the old way, for a browser that has refused, or for plain HTTP, which has no share sheet or clipboard. */
function selectAndCopy(field) {
  field.closest(".address")?.classList.add("shown");
  if (field.select) field.select();
  else getSelection().selectAllChildren(field);
  announce(document.execCommand("copy") ? "Copied." : "It is selected, for you to copy.");
}

// Downloads in progress are known by file name, because a swap may replace their links.
const downloading = new Set();

function markBusyLinks() {
  for (const link of document.querySelectorAll("a[download]"))
    link.classList.toggle("working", downloading.has(link.download));
}

onRender(markBusyLinks);

// A download is fetched here, because a browser's own download neither shows that it is working nor says why it failed.
on("click", "a[download]", async (event, link) => {
  if (hasModifier(event) || event.shiftKey) return;
  event.preventDefault();
  const name = link.download;
  if (downloading.has(name)) return;
  downloading.add(name);
  markBusyLinks();
  if (byId("alert").textContent.startsWith(name)) byId("alert").replaceChildren();
  announce(`Making ${name}…`);
  const failure = await download(link.href, name);
  downloading.delete(name);
  markBusyLinks();
  announce(failure ? "" : `${name} is ready.`);
  if (!failure) return;
  warn(`${name} was not saved. ${failure}`);
  link.scrollIntoView({ block: "center" }); // The alert may be covering the link.
});

/** @param {File} file */
export function saveFile(file) {
  const href = URL.createObjectURL(file);
  element("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), FILE_LIFE_MILLISECONDS);
}

/** Fetch a file and save it. If that fails, resolve to the reason. */
async function download(url, defaultName) {
  try {
    const signal = AbortSignal.timeout(PATIENCE_MILLISECONDS);
    const response = await fetch(url, { headers: { "X-In-Place": "1" }, signal });
    if (!response.ok) return (await response.json()).error ?? UNREACHABLE;
    const name = response.headers.get("Content-Disposition")?.match(/filename=([\w.-]+)/)?.[1] ?? defaultName;
    saveFile(new File([await response.blob()], name, { type: response.headers.get("Content-Type") }));
  } catch (error) {
    // Any other error means that there was no answer, or that the answer was a proxy's error page.
    return error.name === "TimeoutError" ? "The server took over a minute. Try again later." : UNREACHABLE;
  }
}

// What every page does: copy buttons, alerts, and telling screen readers what changed.

import { address, isRestoring, replaceAddress } from "./address.js";

export const byId = (id) => document.getElementById(id);

/** Listen on the document, so that the listener outlives every swap. */
export function on(type, selector, listener, options) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) listener(event, element);
  }, options);
}

/** Run now, and after every swap. Going Back is a swap too. */
export function onRender(listener) {
  listener();
  document.addEventListener("htmx:after:swap", listener);
}

export const hasModifier = (event) => event.ctrlKey || event.metaKey || event.altKey;

export function announce(message) {
  byId("announcer").textContent = message;
}

export function warn(message) {
  const problem = Object.assign(document.createElement("p"), { className: "problem", textContent: message });
  byId("alert").replaceChildren(problem);
}

export const UNREACHABLE = "The server cannot be reached. Check your connection, and try again.";

/** Change the query of the current history entry. An empty value removes its name. */
export function replaceQuery(changes) {
  replaceAddress(withQuery(address().pathname, changes));
  byId("link").value = address().href;
}

export function withQuery(path, changes) {
  const query = address().searchParams;
  for (const [name, value] of Object.entries(changes)) {
    if (value === null || value === "") query.delete(name);
    else query.set(name, value);
  }
  return String(query) ? `${path}?${query}` : path;
}

async function copy(source) {
  if (navigator.clipboard) return navigator.clipboard.writeText(source.value ?? source.textContent);
  // Plain HTTP from another machine has no clipboard API.
  if (source.select) source.select();
  else getSelection().selectAllChildren(source);
  if (!document.execCommand("copy")) throw new Error("not copied");
}

on("click", "[data-copy]", async (event, button) => {
  try {
    await copy(byId(button.dataset.copy));
  } catch {
    return warn("The browser did not allow copying. Select the text and copy it yourself.");
  }
  announce("Copied.");
  button.classList.add("done");
  setTimeout(() => button.classList.remove("done"), 1500);
});

/** Leave a text in the tab's storage for the next page. */
export function handOn(name, text) {
  try {
    sessionStorage.setItem(`gridlight.${name}`, text);
  } catch {
    // The next page does without it.
  }
}

export function takeHandedOn(name) {
  try {
    const text = sessionStorage.getItem(`gridlight.${name}`);
    sessionStorage.removeItem(`gridlight.${name}`);
    return text;
  } catch {
    return null;
  }
}

// A text that was refused goes with the link to a page that has a use for it.
on("click", "[data-carry]", () => handOn("text", document.querySelector("#output, #text").value));

on("click", "#alert", (event, alert) => getSelection().isCollapsed && alert.replaceChildren());
document.addEventListener("keydown", (event) => event.key === "Escape" && byId("alert").replaceChildren());

// A part of the page that fetches itself shows its own failure, and its success says nothing of any other alert.
const isUnasked = (ctx) => ctx?.sourceEvent?.type === "load";
document.addEventListener("htmx:error", (event) => isUnasked(event.detail.ctx) || warn(UNREACHABLE));

export const isOtherRelease = ({ headers }) => ![null, document.documentElement.dataset.release].includes(headers.get("X-Release"));

// A proxy's error page is not ours to swap in.
document.addEventListener("htmx:after:request", (event) => {
  const { response, hx, text } = event.detail.ctx;
  if (response.status < 400 && isOtherRelease(response) && event.detail.ctx.request.method === "GET") {
    event.preventDefault();
    return location.assign(event.detail.ctx.request.action);
  }
  if (response.status < 400) return isUnasked(event.detail.ctx) || byId("alert").replaceChildren();
  if (hx.retarget) return;
  event.preventDefault();
  // Our own error page has none of what this page's scripts draw on, so it is loaded whole.
  if (isRestoring(event.detail.ctx) && text.includes("hx-history-elt")) location.reload();
  else if (!isUnasked(event.detail.ctx)) warn(UNREACHABLE);
});

// htmx gives focus back by id. When the focused control is gone, the keyboard carries on from the result.
let hadFocus = false;
document.addEventListener("htmx:before:swap", () => (hadFocus = document.activeElement !== document.body));
document.addEventListener("htmx:after:swap", () => {
  if (hadFocus && document.activeElement === document.body) {
    document.querySelector("[data-refocus]")?.focus({ preventScroll: true });
  }
});

// What was said of a later page could give away answers that an earlier one hides.
document.addEventListener("htmx:before:swap", (event) => isRestoring(event.detail.ctx) && announce(""));

const announced = new WeakSet(document.querySelectorAll("[data-announce]"));
document.addEventListener("htmx:after:swap", () => {
  const fresh = [...document.querySelectorAll("[data-announce]")].filter((element) => !announced.has(element));
  fresh.forEach((element) => announced.add(element));
  if (fresh.length) announce(fresh.map((element) => element.dataset.announce || element.innerText).join(" "));
});

// A browser opens a file or a folder that is dropped where nothing takes it, and so leaves the page.
for (const type of ["dragover", "drop"]) {
  addEventListener(type, (event) => {
    if (event.defaultPrevented || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (type === "drop") warn("This page takes no files. Drop it on the home page.");
  });
}

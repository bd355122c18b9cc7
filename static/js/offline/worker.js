// The service worker. It keeps one release's pages and files, and gives them when the server is away.
// The server puts SITE before this: the release, the path of the site's root, and the shell that every page needs.
/* global SITE */

const PREFIX = `gridlight ${SITE.root}/ `;
const CACHE = PREFIX + SITE.release;
// The queries that name each kind of daily puzzle.
const STYLES = ["", "?style=uber", "?style=ultra"];
// During an upgrade two releases are kept, and together they stay under 10 MB.
const MOST_BYTES = 4_500_000;
const PATIENCE_MILLISECONDS = 2000;
const AWAY_MILLISECONDS = 10_000;
const KEEPING_MILLISECONDS = 30_000;

const pathOf = (url) => new URL(url, location.href).pathname.slice(SITE.root.length);
const isAsset = (url) => pathOf(url).startsWith("/static/");
const after = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

// Keeping

/**
 * What a Gogen needs, to be opened and played.
 * @param {{ id: string, query: string }} puzzle
 */
function filesOf({ id, query }) {
  const link = `${SITE.root}/${id}`;
  return [`${link}/play${query}`, `${link}/help.json`, `${link}/thumbnail.svg`, link + query];
}

/**
 * Fetch a file, and keep it compressed. Resolves to its size, which is 0 if the server no longer has it.
 * @param {Cache} cache
 * @param {string} url
 */
async function download(cache, url) {
  const response = await fetch(url, { signal: AbortSignal.timeout(KEEPING_MILLISECONDS) });
  if (response.headers.get("X-Release") !== SITE.release) throw new Error(`${url} is not from this release`);
  if ([400, 404].includes(response.status)) return 0;
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  const headers = new Headers(response.headers);
  const isPage = headers.get("Content-Type").startsWith("text/html");
  const body = isPage
    ? new Response((await response.text()).replace("<html ", "<html data-offline ")).body
    : response.body;
  const packed = await new Response(body.pipeThrough(new CompressionStream("gzip"))).blob();
  for (const name of ["Content-Encoding", "Content-Length", "Vary"]) headers.delete(name);
  headers.set("X-Kept-Bytes", String(packed.size));
  await cache.put(url, new Response(packed, { headers }));
  return packed.size;
}

/**
 * @param {string} url
 * @param {CacheQueryOptions} [options]
 * @returns {Promise<Response | undefined>}
 */
async function kept(url, options) {
  const packed = await caches.match(url, { cacheName: CACHE, ...options }).catch(() => null);
  return packed && new Response(packed.body.pipeThrough(new DecompressionStream("gzip")), { headers: packed.headers });
}

/**
 * Keep the shell, the calendars, the week's puzzles, and as many of these files as fit. Nothing else stays.
 * @param {string[]} files
 * @param {string[]} [stylesToFetch]
 */
async function keep(files, stylesToFetch = STYLES.slice(0, 1)) {
  const cache = await caches.open(CACHE);
  const weeks = [];
  for (const style of STYLES) {
    const [week, calendar] = ["week.json", "days"].map((name) => `${SITE.root}/gogen/${name}${style}`);
    if (stylesToFetch.includes(style)) for (const url of [calendar, week]) await download(cache, url).catch(() => {});
    const days = (await (await kept(week))?.json())?.days ?? [];
    weeks.push(
      ...(days.length ? [week, calendar] : []),
      ...days.flatMap(({ id, query }) => filesOf({ id: `gogen/${id}`, query })),
    );
  }
  const wanted = new Set([...SITE.shell, ...weeks, ...files].map((url) => new URL(url, location.href).href));
  for (const { url } of await cache.keys()) {
    if (!wanted.has(url)) await cache.delete(url);
  }
  let bytes = 0;
  for (const url of wanted) {
    if (bytes <= MOST_BYTES)
      bytes += Number((await cache.match(url))?.headers.get("X-Kept-Bytes") ?? (await download(cache, url)));
    if (bytes > MOST_BYTES) await cache.delete(url);
  }
}

let queue = Promise.resolve();

function inTurn(job) {
  const done = queue.then(job);
  queue = done.catch(() => {});
  return done;
}

const olderCaches = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);

// If this fails, the release before stays in service, whole.
async function install() {
  const older = await Promise.all((await olderCaches()).map(async (name) => (await caches.open(name)).keys()));
  await keep(
    older
      .flat()
      .map(({ url }) => url)
      .filter((url) => !isAsset(url)),
  );
}

addEventListener("install", (event) =>
  event.waitUntil(
    inTurn(install)
      .then(() => queue)
      .then(() => skipWaiting()),
  ),
);
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

// Each page says which Gogens are recent. The release before goes once a page of this one has loaded.
addEventListener("message", (event) => {
  const { release, recent } = event.data;
  if (release !== SITE.release) return;
  const isInService = !registration.installing && !registration.waiting;
  event.waitUntil(
    inTurn(async () => {
      if (isInService) for (const name of await olderCaches()) await caches.delete(name);
      await keep(recent.flatMap(filesOf));
      // The harder kinds take the server longer, so they hold nothing else up.
      if (isInService) await keep(recent.flatMap(filesOf), STYLES.slice(1));
    }).catch(() => {}),
  );
});

// Answering

let awayUntil = 0;

/**
 * Resolves to null if the server is away. A proxy's error page has no release.
 * @param {Request | string} request
 * @param {RequestInit} [options]
 * @returns {Promise<Response | null>}
 */
async function fromServer(request, options) {
  const response = await fetch(request, options).catch(() => null);
  const isAway = !response || (response.status >= 500 && !response.headers.has("X-Release"));
  if (!isAway) awayUntil = 0;
  return isAway ? null : response;
}

/** The reply if it comes soon, and otherwise the copy. After one stall, the next requests do not wait. */
async function soonOr(reply, copy) {
  const response = await Promise.race([
    reply,
    after(Date.now() < awayUntil ? PATIENCE_MILLISECONDS / 8 : PATIENCE_MILLISECONDS),
  ]);
  if (!response) awayUntil = Date.now() + AWAY_MILLISECONDS;
  return response && response.status < 500 ? response : copy;
}

/** A large grid is slow too, so a page with no copy is given up only if the server answers nothing at all. */
async function unlessStalled(reply) {
  const early = await Promise.race([reply, after(PATIENCE_MILLISECONDS)]);
  if (early !== undefined) return early;
  const probe = fromServer(`${SITE.root}/healthz`, { signal: AbortSignal.timeout(PATIENCE_MILLISECONDS) });
  return Promise.race([reply, probe.then((alive) => alive && reply)]);
}

const list = () => kept(`${SITE.root}/offline`);

/**
 * The kept page for an address. Its scripts show what they can of the query, and say what needs the server.
 * @param {URL} url
 */
async function copyOf(url) {
  const path = pathOf(url);
  // The list leads on to the puzzle of the player's date.
  if (path === "/gogen/today") return list();
  if (path === "/gogen/days") {
    const style = url.searchParams.get("style") || "classic";
    return kept(url.pathname + (style === "classic" ? "" : `?style=${style}`));
  }
  const readsQuery = /^\/(gogen\/\w+(\/play)?)?$/.test(path);
  return (await kept(url.href)) ?? kept(url.href, { ignoreSearch: readsQuery });
}

/** @param {Request} request */
async function page(request) {
  const reply = fromServer(request);
  const url = new URL(request.url);
  const copy = await copyOf(url);
  // No copy can show these, so a server that is only slow is worth waiting for.
  const needsServer = ["step", "solution", "month"].some((name) => url.searchParams.get(name));
  if (copy && !needsServer) return soonOr(reply, copy);
  return (await unlessStalled(reply)) ?? copy ?? (await list()) ?? Response.error();
}

/** @param {Request} request */
async function file(request) {
  const copy = await kept(request.url);
  if (!copy) return fetch(request);
  return isAsset(request.url) ? copy : soonOr(fromServer(request), copy);
}

/** A reply that came after the tunnel would take the player away from the game that they had gone back to. */
const newPuzzle = async (request) => (await unlessStalled(fromServer(request))) ?? Response.error();

addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.headers.has("X-In-Place") && pathOf(request.url) === "/gogen/new")
    return event.respondWith(newPuzzle(request));
  if (request.method !== "GET") return;
  if (request.destination === "document") event.respondWith(page(request));
  else if (/^\/static\/|\.(json|svg)$/.test(pathOf(request.url))) event.respondWith(file(request));
});

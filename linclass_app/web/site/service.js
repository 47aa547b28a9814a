/**
 * The service worker, which lets the site open with no network. publish/site.py puts SITE before
 * it.
 */

/* global SITE */
const worker = /** @type {any} */ (self);
/** @type {{version: string, pages: string[], files: string[]}} */
// @ts-expect-error: see above
const { version, pages, files } = SITE;
const FAMILY = `linclass ${worker.registration.scope} `;
const PATIENCE_MS = 3000;

/**
 * All of a publication or none of it: one failed file fails the installation, and the old one
 * stays.
 */
async function install() {
  const cache = await caches.open(FAMILY + version);
  const fresh = pages.map((page) => new Request(`./${page}`, { cache: "no-cache" }));
  await cache.addAll([...files, ...fresh]);
  await worker.skipWaiting();
}

/** The publication before this one stays, for tabs that are still open on it. */
async function activate() {
  const older = (await caches.keys()).filter(
    (name) => name.startsWith(FAMILY) && name !== FAMILY + version,
  );
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * A page comes from the network if that answers, so that a new publication shows at once.
 * @param {Request} request
 */
async function page(request) {
  const address = new URL(request.url);
  const kept = await caches.match(address.pathname.replace(/(\/index\.html|\/)?$/, "/"), {
    cacheName: FAMILY + version,
  });
  if (!kept) return asset(request);
  const fromNetwork = fetch(request, { cache: "no-cache" }).catch(() => null);
  const response = await Promise.race([
    fromNetwork,
    new Promise((resolve) => setTimeout(resolve, PATIENCE_MS)),
  ]);
  if (response && response.status < 400) return response;
  return /\/(index\.html)?$/.test(address.pathname)
    ? kept
    : Response.redirect(`${address.pathname}/${address.search}`);
}

/** @param {Request} request */
async function asset(request) {
  return (await caches.match(request)) ?? fetch(request);
}

worker.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(install()));
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { request } = event;
  if (request.method === "GET") {
    event.respondWith(request.mode === "navigate" ? page(request) : asset(request));
  }
});

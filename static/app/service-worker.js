// Keeps a built site working offline. The build puts `RELEASE` above this line and the result at the site's root.
// It becomes active only with every file stored, so `navigator.serviceWorker.ready` means ready for offline use.
const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// Sites under one origin share their caches, so ours are named after our folder.
const prefix = `mazesolver ${scope.registration.scope} `;
const current = prefix + RELEASE.name;

/** @param {string} file @param {string} integrity Empty for a page, which must name this release instead. */
async function verified(file, integrity) {
  /** @param {RequestCache} cache */
  async function get(cache) {
    const response = await fetch(file, { integrity, cache, priority: "low" });
    if (!response.ok) throw new Error(`${file} gave HTTP ${response.status}`);
    return response;
  }
  // What the page has just downloaded is in the browser's own cache, and the hash tells whether it will do.
  if (integrity) return get("force-cache").catch(() => get("reload"));
  const page = await (await get("no-cache")).text();
  if (!(file + page).includes(RELEASE.name)) throw new Error(`${file} belongs to another release`);
  // Made afresh, since a navigation refuses a response that a host has redirected.
  return new Response(page, { headers: { "Content-Type": "text/html; charset=utf-8" } });
}

/** Takes the whole release or none of it: a file from another release fails its hash. */
async function install() {
  const cache = await caches.open(current);
  try {
    const files = Object.entries(RELEASE.files);
    await Promise.all(files.map(async ([file, integrity]) => cache.put(file, await verified(file, integrity))));
  } catch (error) {
    await caches.delete(current);
    throw error;
  }
  await scope.skipWaiting();
}

/** The release before this one stays, for the tabs that are still running it. */
async function activate() {
  const older = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== current);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await scope.clients.claim();
}

/** A browser can clear the cache and keep the worker, which is never installed a second time. */
async function refillIfCleared() {
  const stored = await (await caches.open(current)).keys();
  if (stored.length < Object.keys(RELEASE.files).length) await install();
}

/** @param {Request} request */
async function respond(request) {
  const file = new URL(request.url).pathname.slice(new URL(scope.registration.scope).pathname.length);
  const cached = await caches.match(file || "index.html", { cacheName: current });
  return cached ?? (await caches.match(request)) ?? fetch(request);
}

scope.addEventListener("install", (event) => event.waitUntil(install()));
scope.addEventListener("activate", (event) => event.waitUntil(activate()));
scope.addEventListener("fetch", (event) => {
  if (!event.request.url.startsWith(scope.registration.scope)) return;
  event.respondWith(respond(event.request));
  if (event.request.destination === "document") event.waitUntil(refillIfCleared());
});

// Keeps a built site working offline. The build puts `RELEASE` above this line and the result at the site's root.
const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// Sites under one origin share their caches, so ours are named after our folder.
const prefix = `mazesolver ${scope.registration.scope} `;
const current = prefix + RELEASE.name;

/** Takes the whole release or none of it: a file from another release fails its hash. */
async function install() {
  const cache = await caches.open(current);
  try {
    const files = Object.entries(RELEASE.files);
    await cache.addAll(files.map(([file, integrity]) => new Request(file, { integrity, cache: "no-cache" })));
    const page = await (await cache.match("index.html"))?.text();
    if (!page?.includes(RELEASE.name)) throw new Error("index.html belongs to another release");
    // Stored afresh, since a navigation refuses a response that a host has redirected.
    await cache.put("index.html", new Response(page, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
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

/** @param {Request} request */
async function respond(request) {
  const file = new URL(request.url).pathname.slice(new URL(scope.registration.scope).pathname.length);
  const cached = await caches.match(file || "index.html", { cacheName: current });
  return cached ?? (await caches.match(request)) ?? fetch(request);
}

scope.addEventListener("install", (event) => event.waitUntil(install()));
scope.addEventListener("activate", (event) => event.waitUntil(activate()));
scope.addEventListener("fetch", (event) => {
  if (event.request.url.startsWith(scope.registration.scope)) event.respondWith(respond(event.request));
});

// Keeps one version of the web package in the browser, so that it works without a network.

// tools/package fills these in. A new digest changes this file, which is what makes a browser update.
const DIGEST = "@DIGEST@";
const FILES = "@FILES@".split(" ");

const worker = /** @type {any} */ (self);
// Other folders of the site may hold other copies.
const prefix = `outflank ${worker.registration.scope} `;

async function install() {
  const cache = await caches.open(prefix + DIGEST);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: "reload" })));
  await worker.skipWaiting();
}

async function activate() {
  const older = (await caches.keys()).filter(
    (name) => name.startsWith(prefix) && name !== prefix + DIGEST,
  );
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const kept = await caches.match(request, {
    cacheName: prefix + DIGEST,
    ignoreSearch: true,
    ignoreVary: true,
  });
  // A host may send index.html on to "./", and a browser refuses such an answer to a navigation.
  return kept ? new Response(kept.body, kept) : fetch(request);
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(install());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(activate());
worker.onfetch = (/** @type {any} */ event) => event.respondWith(answer(event.request));

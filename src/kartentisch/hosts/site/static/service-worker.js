// Keeps one release whole, or not at all. The build puts RELEASE and FILES, with their hashes, above.

const prefix = `${self.registration.scope} `;
const cache = () => caches.open(prefix + RELEASE);

// A release's own files never change, so the browser's copies of those will do.
// A newcomer's first card comes before the home-computer look, which few will want.
async function fill({ withLook }) {
  const kept = await cache();
  const known = new Set((await kept.keys()).map(({ url }) => url.slice(self.registration.scope.length)));
  const wanted = Object.keys(FILES).filter((name) => !known.has(name) && (withLook || !name.includes("/original")));
  const request = (name) =>
    new Request(name, { integrity: FILES[name], cache: name.startsWith(RELEASE) ? "default" : "reload" });
  await kept.addAll(wanted.map(request));
}

// Some hosts redirect x.html to x, and a browser refuses a kept redirect for a page.
const direct = (response) => response.redirected ? new Response(response.body, response) : response;

self.addEventListener("install", (event) => event.waitUntil(fill({ withLook: self.registration.active })));

self.addEventListener("message", (event) => {
  // Another application on this origin may have deleted the cache.
  if (event.data.fill) return event.waitUntil(fill(event.data.fill).catch(() => {}));
  const tabs = self.clients.matchAll({ includeUncontrolled: true }).then((all) =>
    all.filter(({ frameType, url }) => frameType !== "nested" && url.startsWith(self.registration.scope))
  );
  event.waitUntil(tabs.then(({ length }) => length <= 1 && self.skipWaiting()));
});

self.addEventListener("activate", (event) => {
  const isOlder = (name) => name.startsWith(prefix) && name !== prefix + RELEASE;
  const cleared = caches.keys().then((names) => Promise.all(names.filter(isOlder).map((name) => caches.delete(name))));
  event.waitUntil(cleared.then(() => self.clients.claim()));
});

self.addEventListener("fetch", (event) => {
  const address = event.request.url.split(/[?#]/)[0];
  const wanted = address === self.registration.scope ? "index.html" : address;
  const found = cache().then((kept) => kept.match(wanted, { ignoreVary: true }));
  event.respondWith(found.then((response) => response ? direct(response) : fetch(event.request)));
});

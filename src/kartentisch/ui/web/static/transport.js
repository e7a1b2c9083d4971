// How a page fetches, connects and goes somewhere. Addresses are the application's, such as "/odds".
// Inside the site's shell, that lends its own; see hosts/site/static/pages.js.

const root = new URL("..", import.meta.url).pathname.slice(0, -1); // a proxy's path, if any
const RETRY_MS = 1000;

const overTheNetwork = {
  isNear: false,
  path: () => (location.pathname.startsWith(`${root}/`) ? location.pathname.slice(root.length) : location.pathname),
  fetch: (address, options) => fetch(root + address, options),
  connect: (address) => new WebSocket(location.origin.replace("http", "ws") + root + address),
  go: (address) => location.assign(root + address),
  link: (address) => location.origin + root + address,
  reload: () => location.reload(),
  setQuery: (query = location.search) => history.replaceState(null, "", location.pathname + query),
};
const own = frameElement?.transport ?? overTheNetwork;
let retry = 0;

// Safari throws once the address has been replaced 100 times in 10 seconds.
function setQuery(query) {
  clearTimeout(retry);
  try {
    own.setQuery(query);
  } catch (_tooOften) {
    retry = setTimeout(setQuery, RETRY_MS, query);
  }
}

// The language has been remembered. Left in the address, Back would change it again.
const query = new URLSearchParams(location.search);
if (query.has("lang")) {
  query.delete("lang");
  setQuery(`?${query}`.replace(/^\?$/, ""));
}

export const transport = { ...own, setQuery };

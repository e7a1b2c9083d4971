// Shows each page in a fresh frame, so that its scripts start and end as they do with a server.
import { keepUpdate } from "./last_page.js";
import { settings } from "./notes.js";
import { keepLookAfterFirstCard } from "./offline.js";
import * as python from "./python.js";

const container = document.getElementById("pages");
let shown = null;
let spare = blankFrame();

// A real document, since only those are sure to be served by the service worker.
function blankFrame() {
  const frame = Object.assign(document.createElement("iframe"), { title: "Kartentisch", inert: true });
  frame.src = `${settings.release}/shell/blank.html`;
  return new Promise((resolve) => {
    frame.onload = () => setTimeout(resolve, 0, frame); // a page written during this event would get none
    container.append(frame);
  });
}

export const here = () => location.hash.slice(1).replace(/^(?!\/)/, "/");
export const shownDocument = () => shown?.contentDocument;
const path = () => here().split("?")[0];

// `go` is the shell's way to another page. False if the page could not be shown, or is no longer wanted.
// One that `isEarly` is shown before Python runs; if it is a table's, with its last `update`.
export async function show(html, go, isWanted, { isEarly = false, update = null } = {}) {
  const coming = spare;
  spare = blankFrame();
  const frame = await coming;
  const page = frame.contentDocument;
  if (!page?.querySelector("meta[http-equiv]")) return void python.missFile({ isNeeded: true });
  frame.sockets = [];
  const markEarly = (on) => {
    frame.classList.toggle("waiting", on);
    page.documentElement.classList.toggle("still", on); // or an old fanfare would be repeated
  };
  const connect = (address) => {
    const socket = python.connect(address, (text) => {
      markEarly(isEarly = false);
      keepUpdate(address, text);
      keepLookAfterFirstCard(text);
    });
    if (update && !frame.sockets.length) queueMicrotask(() => socket.onmessage({ data: update }));
    frame.sockets.push(socket);
    return socket;
  };
  frame.transport = {
    isNear: true,
    path,
    go,
    fetch: python.request,
    connect,
    link: (address) => `${location.origin}${location.pathname}#${address}`,
    reload: () => go(here(), { isNew: false }),
    setQuery: (query) => query && history.replaceState(null, "", `#${path()}${query}`),
  };
  frame.inert = false;
  await new Promise((resolve) => {
    frame.onload = resolve;
    page.open();
    page.write(html);
    followLinksAndForms(frame.contentWindow, go);
    const onError = ({ target }) => target.tagName && python.missFile({ isNeeded: false });
    frame.contentWindow.addEventListener("error", onError, true);
    page.close();
  });
  if (!isWanted()) return discard(frame);
  discard(shown);
  markEarly(isEarly);
  (shown = frame).classList.add("shown");
  frame.contentWindow.focus();
  const copyTitle = () => (document.title = frame.title = page.title);
  new MutationObserver(copyTitle).observe(page.querySelector("title"), { childList: true });
  copyTitle();
  return true;
}

function discard(frame) {
  frame?.sockets.forEach((socket) => socket.close());
  frame?.remove();
}

function followLinksAndForms(view, go) {
  const address = (written) => written.startsWith("?") ? path() + written : written.replace(/^#/, "");
  view.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(address(link.getAttribute("href")));
  });
  view.addEventListener("submit", (event) => {
    if (event.defaultPrevented) return;
    event.preventDefault();
    const { target: form, submitter: button } = event;
    const given = (name) => button?.getAttribute(`form${name}`) ?? form.getAttribute(name);
    const fields = new URLSearchParams([...new FormData(form), ...(button?.name ? [[button.name, button.value]] : [])]);
    const action = address(given("action") ?? here());
    if (given("method") === "post") go(action, { method: "POST", body: String(fields) });
    else go(`${action.split("?")[0]}?${fields}`);
  });
}

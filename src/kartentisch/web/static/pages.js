// For the pages around the tables.
import { dropSlips } from "./slips.js";

dropSlips();
// A reload then asks for the page again, rather than sending its form a second time.
history.replaceState(null, "", location.href);

if (document.getElementById("rules")) {
  import("./rules.js").then(({ dialogue, open }) => {
    dialogue.addEventListener("close", () => (history.length > 1 ? history.back() : location.assign("/")));
    open();
  });
}

// A phone whose table is closed goes back to it once its evening is continued.
if (document.querySelector("[data-awaits-table]")) {
  setInterval(async () => {
    const answer = await fetch(location.pathname, { method: "HEAD" }).catch(() => ({}));
    if (answer.ok) location.reload();
  }, 2000);
}

// For the pages around the tables.
import "./menu.js";
import "./midnight.js";
import { remembered } from "./settings.js";
import "./slips.js";
import { transport } from "./transport.js";

// A reload then asks for the page again, rather than sending its form a second time.
transport.setQuery();

// A phone whose table is closed goes back to it once its evening is continued.
if (document.querySelector("[data-awaits-table]")) {
  setInterval(async () => {
    const answer = await transport.fetch(transport.path(), { method: "HEAD" }).catch(() => ({}));
    if (answer.ok) transport.reload();
  }, 2000);
}

// A guest may sit at several tables; this tab knows which one it came from.
for (const link of document.querySelectorAll("[data-to-table]")) link.href = remembered("table") || link.href;

// Whoever comes to a table by Tab and Enter is led on there; see attention.js.
document.addEventListener("keydown", ({ key }) => key === "Tab" && remembered("tabbing", "yes"));
document.addEventListener("pointerdown", () => remembered("tabbing", "no"));

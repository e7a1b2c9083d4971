// Counts down to the next puzzle. A page that shows today's is loaded again once the day is over.
import { transport } from "./transport.js";

const ends = new WeakMap();

function tick() {
  for (const count of document.querySelectorAll("[data-seconds]")) {
    const { seconds, reloads } = count.dataset;
    if (ends.get(count)?.seconds !== seconds) ends.set(count, { seconds, at: Date.now() + 1000 * seconds });
    const minutes = Math.max(0, Math.ceil((ends.get(count).at - Date.now()) / 60_000));
    count.querySelector("time").textContent = `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, "0")}`;
    if (!minutes && reloads !== undefined && !document.hidden) transport.reload();
  }
}

tick();
setInterval(tick, 20_000);
document.addEventListener("visibilitychange", tick);
addEventListener("pageshow", tick);

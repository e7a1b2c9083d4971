// What the home-computer look needs besides its styles: sounds, a second of loading, and typing.
import { remembered, table } from "./settings.js";
import { voice } from "./sound.js";

const page = document.documentElement;
const isReduced = matchMedia("(prefers-reduced-motion: reduce)");
let typed = "";

// A game's sheet sets these, if it wants the effect.
const milliseconds = (token) => Number(getComputedStyle(page).getPropertyValue(token));

// One voice cannot hold a chord, so it runs through the notes.
const run = (notes, length) => notes.map((hertz, place) => [hertz, place * length, 1.5 * length]);
Object.assign(voice, { wave: "square", loudness: 0.03 });
Object.assign(voice.tunes, {
  card: run([1319, 988], 0.03),
  fanfare: run([1, 1, 4 / 3, 4 / 3, 3 / 2, 3 / 2, 2, 2].flatMap((key) => [523 * key, 659 * key, 784 * key]), 0.05),
  lose: run([392, 330, 262, 196], 0.09),
  bust: run([880, 698, 554, 440, 349, 277, 220, 175, 139, 110], 0.05),
});

// The key that ends it still does what it would have done; a tap does not, since it saw no button.
function load() {
  const end = () => page.classList.remove("loading");
  remembered("loaded", "yes");
  page.classList.add("loading");
  setTimeout(end, milliseconds("--loading"));
  for (const kind of ["keydown", "click"]) addEventListener(kind, end, { capture: true, once: true });
}

function type() {
  const line = table.querySelector(".caption b");
  if (!line || typed === (typed = line.textContent) || !typed || isReduced.matches) return;
  const duration = milliseconds("--letter") * typed.length;
  if (duration) line.animate({ maskSize: ["0% 100%", "100% 100%"] }, { duration, easing: `steps(${typed.length})` });
}

if (table) {
  if (milliseconds("--loading") && !remembered("loaded")) load();
  new MutationObserver(type).observe(table, { subtree: true, childList: true, characterData: true });
}

// Turns the rules pages.
import { settings } from "./settings.js";
import * as word from "./words.js";

export const dialogue = document.getElementById("rules");
const hasKeys = settings.role !== "phone" && matchMedia("(any-hover: hover), (any-pointer: fine)").matches;
const device = hasKeys && dialogue.querySelector("[data-device=browser]") ? "browser" : "touch";
const sheet = document.getElementById("rules-pages");
// In heights of the sheet.
const SCROLLING = { up: -.15, down: .15, pageup: -.85, pagedown: .85, home: -99, end: 99 };
let current = 0;

function show(number) {
  const pages = Array.from(dialogue.querySelectorAll(`[data-device=${device}]`));
  if (number >= pages.length) return dialogue.close();
  current = Math.max(0, number);
  pages.forEach((page, index) => (page.hidden = index !== current));
  sheet.scrollTop = 0;
}

export function open() {
  sheet.innerHTML = sheet.dataset.html;
  show(0);
  dialogue.showModal();
}

dialogue.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-page]");
  if (button) show(button.dataset.page === "close" ? Infinity : current + Number(button.dataset.page));
});

addEventListener("keydown", (event) => {
  if (!dialogue.open || event.ctrlKey || event.metaKey || event.altKey || event.key === "Shift") return;
  const key = event.key.toLowerCase().replace("arrow", "");
  if (word.passes(event.key, event.timeStamp).length) {
    const hasMore = sheet.scrollTop + sheet.clientHeight < sheet.scrollHeight - 2;
    const scrolled = SCROLLING[key === " " && hasMore ? "pagedown" : key];
    if (scrolled) sheet.scrollTop += scrolled * sheet.clientHeight;
    else if (key in settings.pageKeys) show(current + settings.pageKeys[key]);
    else if (settings.closingKeys.includes(key)) {
      dialogue.close();
      word.begin(key, settings.closingWords, event.timeStamp);
    } else return;
  }
  event.preventDefault();
  event.stopPropagation();
}, true);

// Firefox presses a focused button when Space comes up.
addEventListener("keyup", (event) => dialogue.open && event.key === " " && event.preventDefault(), true);

// Opens and closes the bar's menu, and shows the names of keys once a keyboard has been used.

import { remembered } from "./settings.js";

const menu = () => document.getElementById("menu");

document.addEventListener("click", ({ target, detail, clientX, clientY }) => {
  if (target.closest("#tool-menu")) return menu().showModal();
  const { left, bottom } = target === menu() ? target.getBoundingClientRect() : {};
  // Not the second half of the double tap that has opened it.
  const isBeside = detail === 1 && (clientX < left || clientY > bottom);
  if (isBeside || target.closest("#menu-close, #menu a")) menu().close();
});

const showKeys = () => document.documentElement.classList.add("keyboard");
if (remembered("keyboard")) showKeys();
// A phone's own keyboard only ever types into fields.
document.addEventListener("keydown", ({ key, target }) => {
  if (key === "Tab" || !target.matches("input")) showKeys(remembered("keyboard", "yes"));
}, true);

// What unfolds may lie below the edge.
document.addEventListener("click", ({ target }) => {
  const part = target.closest("summary")?.parentElement;
  if (part) setTimeout(() => part.open && part.scrollIntoView({ block: "nearest" }));
});

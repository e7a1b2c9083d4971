// Steps through an evening. Only the latest wish is fetched, so the slider never lags behind.
import { fitCards } from "./fit.js";
import "./menu.js";
import { morph } from "./morph.js";
import { withMotion } from "./motion.js";
import { transport } from "./transport.js";

const element = (id) => document.getElementById(id);
const slider = element("slider");
const roundStarts = JSON.parse(element("steps").dataset.roundStarts);
const { which } = element("steps").dataset; // evening, beyond its number
const mistakes = Array.from(document.querySelectorAll("[data-mistake]"), ({ dataset }) => Number(dataset.mistake));
const last = Number(slider.max);
const STEPS = {
  "previous": (at) => at - 1,
  "next": (at) => at + 1,
  "previous-round": (at) => Math.max(0, ...roundStarts.filter((start) => start < at)),
  "next-round": (at) => Math.min(last, ...roundStarts.filter((start) => start > at)),
  "mistake": (at) => mistakes.find((move) => move > at) ?? mistakes[0] ?? at,
  "first": () => 0,
  "last": () => last,
};
const KEYS = {
  ArrowLeft: "previous",
  Backspace: "previous",
  ArrowRight: "next",
  " ": "next",
  Enter: "next",
  ArrowUp: "previous-round",
  PageUp: "previous-round",
  ArrowDown: "next-round",
  PageDown: "next-round",
  l: "mistake",
  L: "mistake",
  Home: "first",
  End: "last",
};
let shown = slider.valueAsNumber;
let isFetching = false;
let nextFrame = 0;

// One step on brings the frames that play showed. Any other step cuts them short.
function play(frames, isNext) {
  const [[html, seconds], ...later] = frames;
  const change = () => {
    morph(element("main"), html);
    fitCards();
  };
  if (isNext) withMotion(change);
  else change();
  clearTimeout(nextFrame);
  if (later.length) nextFrame = setTimeout(play, 1000 * seconds, later, true);
}

function show({ move, html, leading, heading, position, say }) {
  play([...(move === shown + 1 ? leading : []), [html]], move === shown + 1);
  document.querySelector("h1").textContent = heading;
  element("position").textContent = position;
  element("spoken").textContent = say || position;
  element("offline").textContent = "";
  transport.setQuery(`?move=${move}&${which}`);
  for (const link of document.querySelectorAll("a[lang]")) link.href = `?move=${move}&${which}&lang=${link.lang}`;
}

async function catchUp() {
  if (isFetching) return;
  isFetching = true;
  try {
    for (let wanted; (wanted = slider.valueAsNumber) !== shown; shown = wanted) {
      const picture = await fetchMove(wanted).catch(() => null);
      if (!picture) return giveUp();
      show(picture);
    }
  } finally {
    isFetching = false;
  }
}

async function fetchMove(move) {
  const answer = await transport.fetch(`${transport.path()}/${move}?${which}`);
  if (!answer.ok) await new Promise(() => transport.go(`${transport.path()}?${which}`)); // the page says why
  return answer.json();
}

function giveUp() {
  slider.value = shown;
  element("offline").textContent = element("offline").dataset.lost;
}

function step(name) {
  slider.value = STEPS[name](slider.valueAsNumber);
  catchUp();
}

fitCards();
slider.addEventListener("input", catchUp);
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-step]");
  if (button) step(button.dataset.step);
});
document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.altKey || event.metaKey || element("menu").open) return;
  if (event.key === "Escape") return element("tool-back").click();
  const pressesIt = [" ", "Enter"].includes(event.key) && event.target.closest("button, a");
  if (!KEYS[event.key] || pressesIt) return;
  event.preventDefault();
  step(KEYS[event.key]);
});

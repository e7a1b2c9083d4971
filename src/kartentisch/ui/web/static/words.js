// A key answers at once, but people type "Nein" and Enter. vocabulary/spelling_out.py has the reasons.
import { settings } from "./settings.js";

const { atOnce, letter, digit } = settings.wordSeconds;
const END = "e";
let acted = false;
let words = [];
let typed = "";
let held = "";
let at = -Infinity;

export const isGoingOn = (time) => typed !== "" && time - at <= letter * 1000;

const beginsWord = (letters) => words.some((word) => word.startsWith(letters));

export function begin(key, known, time) {
  [words, at] = [known, time];
  typed = key.length === 1 && beginsWord(key.toLowerCase()) ? key.toLowerCase() : "";
}

// The keys that should act now.
export function passes(key, time, intoField = false) {
  const [sofar, waiting, pause, wasGoingOn] = [typed, held, (time - at) / 1000, isGoingOn(time)];
  [typed, held, at] = ["", "", time];
  if (!wasGoingOn) return [key];
  if (key === "Enter") return sofar.length > 1 || pause < (/\d/.test(sofar) ? digit : atOnce) ? [] : [key];
  const [longer, isLate] = [sofar + key.toLowerCase(), pause >= atOnce];
  if (!beginsWord(longer) || (sofar.length === 1 && isLate && intoField)) return [...waiting, key];
  typed = longer;
  if (sofar.length > 1) return sofar.length === 2 && acted ? [sofar[0] === END ? END : "Escape"] : [];
  acted = longer.includes(END) && words.includes(END) && beginsWord(key.toLowerCase()) && (isLate || sofar === END);
  held = acted || words.includes(longer) ? "" : key;
  return acted ? [key] : [];
}

// After a click, a key is no longer the rest of a word.
document.addEventListener("pointerdown", () => (typed = held = ""), true);

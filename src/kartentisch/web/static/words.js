// A key answers at once, but people type "Nein" and Enter. text/spelling_out.py has the reasons.
import { settings } from "./settings.js";

const { atOnce, letter, digit } = settings.wordSeconds;
let words = [];
let typed = "";
let held = "";
let at = -Infinity;

export const isGoingOn = (time) => typed !== "" && time - at <= letter * 1000;

export function begin(key, known, time) {
  words = known;
  typed = words.some((word) => word.startsWith(key.toLowerCase())) ? key.toLowerCase() : "";
  at = time;
}

// The keys that should act now.
export function passes(key, time) {
  const [sofar, waiting, pause, wasGoingOn] = [typed, held, (time - at) / 1000, isGoingOn(time)];
  [typed, held, at] = ["", "", time];
  if (!wasGoingOn) return [key];
  if (key === "Enter") return sofar.length > 1 || pause < (/\d/.test(sofar) ? digit : atOnce) ? [] : [key];
  if (!words.some((word) => word.startsWith(sofar + key.toLowerCase()))) return [...waiting, key];
  typed = sofar + key.toLowerCase();
  if (sofar.length > 1 || pause < atOnce) {
    held = sofar.length === 1 && !words.includes(typed) ? key : "";
    return [];
  }
  return key.toLowerCase() === "e" ? [key] : [];
}

// Silently drops clicks that nobody meant: a double click's second half, even on the next page, and
// one on a final control that has only just come under the pointer.
import { remembered, settings } from "./settings.js";

const NEAR_PIXELS = 16;
let last = JSON.parse(remembered("click") || "null");

const controlOf = (element) => element && element.closest("button, a, summary");
const meaningOf = (control) => (control ? control.id || `${control.name}=${control.value || control.href}` : "");
const isNear = ({ clientX, clientY }) => Math.hypot(clientX - last.x, clientY - last.y) < NEAR_PIXELS;

function isSlip(event, control, now) {
  const seconds = Math.abs(now - last.time) / 1000;
  if (meaningOf(control) === last.meaning) {
    return !control.matches(".each-click") && seconds < settings.doubleClickSeconds;
  }
  const wasSwapped = isNear(event) && meaningOf(controlOf(document.elementFromPoint(last.x, last.y))) !== last.meaning;
  return wasSwapped && seconds < (control.matches(".final") ? settings.swapSeconds : settings.doubleClickSeconds);
}

// Its second half would select a word of whatever the first has opened.
document.addEventListener("mousedown", (event) => {
  if (event.detail > 1 && last && last.meaning && !event.target.closest("input, select")) event.preventDefault();
});

document.addEventListener("click", (event) => {
  if (event.detail === 0) return; // by a key, or by a screen reader
  const [control, now] = [controlOf(event.target), performance.timeOrigin + event.timeStamp];
  if (control && last && isSlip(event, control, now)) {
    event.preventDefault();
    return event.stopPropagation();
  }
  last = { time: now, x: event.clientX, y: event.clientY, meaning: meaningOf(control) };
  remembered("click", JSON.stringify(last));
}, true);

// Turns clicks, taps and sent forms into input.
import { leaveUnwantedField } from "./fields.js";
import { settings } from "./settings.js";

const DOUBLE_CLICK_PIXELS = 12;
let last = { timeStamp: -Infinity };

// The second half of a double click must not press whatever has taken the first button's place.
function dropStrayClick(event) {
  const button = event.detail > 0 && event.target.closest("button");
  if (!button) return;
  const { timeStamp, clientX: x, clientY: y } = event;
  const soon = timeStamp - last.timeStamp < settings.doubleClickSeconds * 1000;
  if (soon && Math.hypot(x - last.x, y - last.y) < DOUBLE_CLICK_PIXELS && button.id !== last.id) {
    event.preventDefault();
    event.stopPropagation();
  } else last = { timeStamp, x, y, id: button.id };
}

export function listenToPointer({ accept, performHere }) {
  // A clicked button takes no focus, or an Enter from habit would press it again.
  document.addEventListener("mousedown", (event) => {
    if (!event.target.closest("button[data-do]")) return;
    event.preventDefault();
    leaveUnwantedField();
  });
  document.addEventListener("click", dropStrayClick, true);
  document.addEventListener("click", ({ target }) => {
    sound.unlock();
    const button = target.closest("button[data-do]");
    if (!button) return;
    const { do: action, value = "" } = button.dataset;
    if (!performHere(action, value)) accept({ do: action, value, repeats: button.matches(".repeats") });
  });
  document.addEventListener("submit", (event) => {
    event.preventDefault();
    accept({ do: event.target.dataset.do, value: event.target.querySelector("input").value });
  });
}

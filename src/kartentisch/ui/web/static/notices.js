// What the page says beside the picture: problems, and a lost connection.
import { settings, table } from "./settings.js";

const PROBLEM_MS = 6000;
let problemTimer = 0;

export function showNote(text) {
  showProblem(text, true);
}

export function showProblem(text, isHarmless = false) {
  // An open dialogue lies above everything else, and silences it.
  const toast = document.getElementById("problem");
  const place = table.querySelector("dialog[open] .problem") || toast;
  for (const each of [toast, ...table.querySelectorAll("dialog .problem")]) {
    each.textContent = each === place ? text : "";
  }
  place.classList.toggle("harmless", isHarmless);
  clearTimeout(problemTimer);
  if (text) problemTimer = setTimeout(showProblem, PROBLEM_MS, "");
}

export function showConnected() {
  document.getElementById("offline").textContent = "";
}

// The next picture undoes the dimming.
export function showLost(openWish, refused) {
  const notice = document.getElementById("offline");
  const text = refused || [settings.texts.lost, openWish ? settings.texts.waiting : ""].join(" ").trim();
  if (notice.textContent !== text) notice.textContent = text;
  showProblem("");
  for (const button of table.querySelectorAll("#main button:not([data-do=close]), #tool-coach")) {
    const { do: action, value = "" } = button.type === "submit" ? button.form.dataset : button.dataset;
    button.setAttribute("aria-disabled", "true");
    const isOpen = openWish && action === openWish.do && (button.type === "submit" || value === openWish.value);
    button.classList.toggle("waiting", Boolean(isOpen));
  }
}

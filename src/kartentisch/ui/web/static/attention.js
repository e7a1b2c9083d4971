// Owns the focus, and all that a screen reader is told.
import { amountField, openDialogue, wantedField } from "./fields.js";
import { remembered, table } from "./settings.js";

const USABLE = ":not([aria-disabled])";
const SPOKEN_KEPT = 8;
const ARMING_MS = 500;

// Only those who move by Tab are led from button to button. For everyone else no button has the
// focus, because an Enter from habit would press it.
let isTabbing = remembered("tabbing") === "yes";
let awaitsOwnMove = false;
let beforeQuestion = null;
let ledAt = -Infinity;
let said = null;

const question = () => table.querySelector("#doubt [aria-modal]");

function setTabbing(on) {
  isTabbing = on;
  remembered("tabbing", on ? "yes" : "no");
}

// After a shortcut, an Enter is the table's again.
export function leaveButtons() {
  setTabbing(false);
  if (document.activeElement.matches("button, a, summary")) document.activeElement.blur();
}

export const expectOwnMove = () => (awaitsOwnMove = true);
// A second Enter must not make a move with a button that has only just got the focus.
export const isArming = (element) => element.matches("#main *") && performance.now() - ledAt < ARMING_MS;

export function leaveUnwantedField(selector = "input") {
  if (document.activeElement.matches(`${selector}:not([data-wanted])`)) document.activeElement.blur();
}

export function afterUpdate({ say, busy, waiting }) {
  announce(say);
  if (!openDialogue()) placeFocus(busy || waiting);
}

export function afterDialogue() {
  if (!openDialogue()) placeFocus(false);
}

function placeFocus(isUnsettled) {
  const asked = question();
  if (asked) {
    if (asked.contains(document.activeElement)) return;
    beforeQuestion = beforeQuestion || document.activeElement;
    return asked.querySelector("[data-do=no]").focus(); // which an Enter from habit may press
  }
  if (beforeQuestion && beforeQuestion.isConnected) beforeQuestion.focus();
  beforeQuestion = null;
  const focused = document.activeElement;
  const isLost = focused === document.body || focused.matches("[tabindex='-1']") ||
    (isTabbing && !focused.getClientRects().length);
  const isSpent = (awaitsOwnMove || isTabbing) && focused.matches("[aria-disabled]");
  if (wantedField() && (isLost || isSpent || (awaitsOwnMove && !isTabbing))) wantedField().focus();
  else if (isTabbing && (isLost || (isSpent && !isUnsettled))) lead();
  else if (isLost && table.querySelector("#keys")) table.querySelector("#keys").focus({ preventScroll: true });
  if (!isUnsettled) awaitsOwnMove = false;
}

// Never to a purchase: Enter may be pressed on and on.
function lead() {
  const first = (selector) => table.querySelector(`#main ${selector}${USABLE}`);
  const next = first("#adding input") || amountField() || first("#keys .primary:not(.final)") ||
    first("#keys button:not(.final)") || table.querySelector("#keys button:not(.final)") ||
    table.querySelector("#tool-menu");
  next.focus();
  ledAt = performance.now();
}

// Besides the server's sentences, whatever is marked data-say is told when it is new.
function announce(sentences) {
  const shown = table.querySelectorAll("[data-say]:not(#teaching), .learning :not(.coached) > * > #teaching");
  const marked = Array.from(shown, ({ dataset }) => dataset.say);
  const text = [sentences, ...(said ? marked.filter((each) => !said.includes(each)) : [])].join(" ").trim();
  said = marked;
  if (!text) return;
  const log = document.getElementById("spoken");
  log.appendChild(document.createElement("p")).textContent = text;
  if (log.children.length > SPOKEN_KEPT) log.firstChild.remove();
}

document.addEventListener("pointerdown", () => setTabbing(false), true);
document.addEventListener("keydown", (event) => {
  if (event.key !== "Tab") return;
  setTabbing(true);
  if (!question() || openDialogue()) return;
  event.preventDefault();
  const buttons = Array.from(question().querySelectorAll("button"));
  const place = buttons.indexOf(document.activeElement);
  buttons[event.shiftKey ? (Math.max(place, 0) || buttons.length) - 1 : (place + 1) % buttons.length].focus();
});

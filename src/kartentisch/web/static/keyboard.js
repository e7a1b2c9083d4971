// Decides which key presses are the table's, and which the browser's or a field's.
import { focusedField, openDialogue } from "./fields.js";

export function listenToKeyboard({ accept, isShortcut, isWaiting }) {
  document.addEventListener("keydown", (event) => {
    const { key = "", target } = event;
    sound.unlock();
    if (key === "F1" || key === "F2") event.preventDefault(); // not the browser's help
    // AltGr, which Windows reports as Ctrl and Alt, types characters.
    if (event.metaKey || event.ctrlKey !== event.altKey || event.isComposing) return;
    if (openDialogue() || !(key.length === 1 || /^(F1|F2|Enter|Escape|Backspace)$/.test(key))) return;
    const activates = (key === "Enter" || key === " ") && target.closest("button, a");
    if (activates && !event.repeat) return;
    if (focusedField() && key !== "Enter" && !isShortcut(key) && !isWaiting()) return; // it edits
    if (key === " " && !focusedField() && !activates && !isWaiting()) return; // it scrolls
    event.preventDefault();
    if (!event.repeat) accept({ key, repeats: true });
  });

  // Text that comes without a key, from a dead key or a paste, has to keep its place in line too.
  document.addEventListener("beforeinput", (event) => {
    if (!isWaiting() || !event.cancelable || !event.data) return;
    event.preventDefault();
    accept({ text: event.data });
  });
}

// Decides which key presses are the table's, and which the browser's or a field's.
import { isArming } from "./attention.js";
import { focusedField, openDialogue, takesLetters } from "./fields.js";
import * as sound from "./sound.js";
import * as word from "./words.js";

// On a Russian or Greek keyboard a shortcut is the Latin letter on the same key.
function latin({ key = "", code = "" }) {
  const isForeign = /^\p{L}$/u.test(key) && !/\p{Script=Latin}/u.test(key) && /^Key[A-Z]$/.test(code);
  return isForeign && !takesLetters(focusedField()) ? code.slice(-1).toLowerCase() : key;
}

export function listenToKeyboard({ accept, isShortcut, isWaiting }) {
  document.addEventListener("keydown", (event) => {
    const { target, timeStamp: time } = event;
    const key = latin(event);
    sound.unlock(event);
    if (key === "F1" || key === "F2") event.preventDefault(); // not the browser's help
    // AltGr, which Windows reports as Ctrl and Alt, types characters.
    if (event.metaKey || event.ctrlKey !== event.altKey || event.isComposing) return;
    if (openDialogue() || !(key.length === 1 || /^(F1|F2|Enter|Escape|Backspace)$/.test(key))) return;
    if ((key === "Enter" || key === " ") && target.closest("button, a, summary")) {
      if (event.repeat || isArming(target) || !word.passes(key, time).length) event.preventDefault();
      return;
    }
    const mustQueue = isWaiting() || word.isGoingOn(time);
    if (focusedField() && key !== "Enter" && !isShortcut(key) && !mustQueue) return; // it edits
    if (key === " " && !focusedField() && !mustQueue && !document.querySelector(".moment")) return; // it scrolls
    event.preventDefault();
    if (!event.repeat) accept({ key, time, repeats: true });
  });

  // Text that comes without a key, from a dead key or a paste, has to keep its place in line too.
  document.addEventListener("beforeinput", (event) => {
    if (!isWaiting() || !event.cancelable || !event.data) return;
    event.preventDefault();
    accept({ text: event.data });
  });
}

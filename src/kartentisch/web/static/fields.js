// The text fields: which one has the focus, and typing into it.
import { table } from "./settings.js";

const OPEN = "input:not([readonly])";

export const focusedField = () => (document.activeElement.matches(OPEN) ? document.activeElement : null);
export const wantedField = () => table.querySelector(`${OPEN}[data-wanted]`);
export const amountField = () => table.querySelector(`.amount ${OPEN}`);
export const openDialogue = () => document.querySelector("dialog[open]");

// In a text field no letter is a shortcut. An amount's field becomes one with its first character.
export const takesLetters = (field) => field && (!field.closest(".amount") || field.value !== "");

export function type(field, key) {
  field.focus();
  const { selectionStart: start, selectionEnd: end } = field;
  if (key !== "Backspace") field.setRangeText(key, start, end, "end");
  else field.setRangeText("", start === end ? Math.max(0, start - 1) : start, end, "end");
}

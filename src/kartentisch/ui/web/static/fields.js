// The text fields: which one has the focus, and typing into it.
import { remembered, settings, table } from "./settings.js";

const OPEN = "input:not([readonly])";

export const focusedField = () => (document.activeElement.matches(OPEN) ? document.activeElement : null);
// There the chips are tapped, and a focused amount would bring up a keyboard over the cards.
const isTouchOnly = matchMedia("(any-hover: none) and (any-pointer: coarse)");
export const wantedField = () =>
  table.querySelector(`${isTouchOnly.matches ? "form:not(.amount) " : ""}${OPEN}[data-wanted]`);
export const amountField = () => table.querySelector(`.amount ${OPEN}`);
export const openDialogue = () => document.querySelector("dialog[open]");

// In a text field no letter is a shortcut. An amount's field becomes one with its first character.
export const takesLetters = (field) => field && (!field.closest(".amount") || field.value !== "");

export function type(field, key) {
  field.focus();
  const { selectionStart: start, selectionEnd: end } = field;
  if (key !== "Backspace") field.setRangeText(key, start, end, "end");
  else field.setRangeText("", start === end ? Math.max(0, start - 1) : start, end, "end");
  if (field === amountField()) keepAmount();
}

const chipsField = () => table.querySelector(`#stakes ~ form ${OPEN}`);

// Adds to what is in the field, however that was written. Gives the reason if it cannot.
export function addChip(chip) {
  const field = chipsField();
  if (!field) return "";
  const { highest, tooMuch } = document.getElementById("stakes").dataset;
  const [whole] = field.value.match(/^\s*\d+([.,'\s]\d{3})*/) || [""];
  const sum = Number(whole.replace(/\D/g, "")) + chip;
  if (sum > Number(highest)) return tooMuch;
  field.value = sum;
  keepAmount();
  return "";
}

export function takeChipsBack() {
  if (chipsField()) chipsField().value = "";
  keepAmount();
}

// An amount outlasts a reload, and a turn that comes between, until its own turn is over.
const purpose = (field) => `${settings.socket} ${table.dataset.turn?.split(".")[0]} ${field.dataset.reset}\n`;

const keepAmount = (field = amountField()) => field && remembered("amount", purpose(field) + field.value);
export const forgetAmount = () => remembered("amount", "none");

export function recallAmount() {
  const [field, kept] = [amountField(), remembered("amount")];
  if (field && !field.value && kept.startsWith(purpose(field))) field.value = kept.slice(purpose(field).length);
}

document.addEventListener("input", ({ target }) => target === amountField() && keepAmount());

export const wishOf = (form) => ({
  do: form.dataset.do,
  value: (form.dataset.value || "") + form.querySelector("input").value,
});

// A phone offers the name under which it last sat down; typing replaces it.
export function recallName() {
  const field = table.querySelector("#field-join");
  if (!field || field.value) return;
  field.value = remembered("name", "", true);
  field.addEventListener("focus", () => field.select(), { once: true });
}

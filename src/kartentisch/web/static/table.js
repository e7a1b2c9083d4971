// Shows the server's updates, and turns input into wishes, one at a time.
import * as fields from "./fields.js";
import { listenToKeyboard } from "./keyboard.js";
import { showConnection, showProblem, speak } from "./notices.js";
import { listenToPointer } from "./pointer.js";
import { choice, isAudible, markSound, settings, table } from "./settings.js";

let shown = { turn: null, keys: {}, hurrying: [], coach: false };
// Keys and taps that came while a wish was open. Each is read once the table has answered.
const backlog = [];

const link = openLink({
  address: () =>
    `ws://${location.host}${settings.socket}?coach=${choice("coach")}&lang=${document.documentElement.lang}`,
  heartbeatSeconds: settings.heartbeatSeconds,
  onStatus: showConnection,
  onUpdate(update) {
    for (const input of backlog) input.turn = input.turn || update.turn;
    const movedOn = update.turn !== shown.turn;
    shown = update;
    morph(table, update.html);
    // Guests have filled the seats: the next digit answers the next question, and is no name.
    if (movedOn && !document.activeElement.value) fields.leaveUnwantedField("#field-name");
    table.dataset.turn = update.turn;
    markSound();
    if (update.say) speak(update.say);
    if (isAudible()) update.sounds.forEach(sound.play);
  },
  onAnswer(wish, receipt) {
    if (wish) answered(wish, receipt);
    if (wish || document.activeElement === document.body) fields.focusWantedField();
    while (backlog.length && !link.isWaiting()) read(backlog.shift());
  },
});

function answered(wish, receipt) {
  showProblem(receipt.problem);
  if (receipt.problem && fields.focusedField()) fields.focusedField().select();
  else if (receipt.turn !== wish.turn) fields.leaveUnwantedField();
  // The banker's own quick keys follow one another through the turns; a phone's taps never do.
  if (settings.role !== "board" || !receipt.turn) return;
  for (const input of backlog) if (input.turn === wish.turn && input.repeats) input.turn = receipt.turn;
}

function accept(input) {
  input.turn = shown.turn;
  if (link.isWaiting()) backlog.push(input);
  else read(input);
}

function read(input) {
  if (input.key) readKey(input);
  else if (input.do) perform(input.do, input.value, input.turn);
  else if (fields.focusedField()) fields.type(fields.focusedField(), input.text);
}

const shortcut = (key) =>
  !(key.length === 1 && fields.takesLetters(fields.focusedField())) && shown.keys[key.toLowerCase()];

function readKey(input) {
  if (fields.openDialogue()) return;
  const { key, turn } = input;
  const order = shortcut(key);
  const field = fields.focusedField() || table.querySelector("[data-wanted], .amount input");
  if (order) perform(order[0], order[1], turn);
  else if (field && key === "Enter") perform(field.form.dataset.do, field.value, turn);
  else if (field && (key.length === 1 || key === "Backspace")) fields.type(field, key);
  else if (shown.hurrying.includes(key.toLowerCase())) {
    backlog.unshift(input);
    perform("cancel", "", turn);
  }
}

function perform(action, value, turn) {
  if (action === "coach") value = choice("coach", shown.coach ? "off" : "on");
  if (action === "answer-and-read") rules.open();
  if (!performHere(action, value)) link.send({ do: action, value, turn });
}

function performHere(action, value) {
  if (action === "fill") table.querySelector("input").value = value;
  else if (action === "rules") rules.open();
  else if (action === "phones") document.getElementById("phones").showModal();
  else if (action === "close") fields.openDialogue().close();
  else if (action === "sound") choice("sound", isAudible() ? "off" : "on");
  else return false;
  markSound();
  return true;
}

listenToKeyboard({ accept, isShortcut: shortcut, isWaiting: link.isWaiting });
listenToPointer({ accept, performHere });
markSound();

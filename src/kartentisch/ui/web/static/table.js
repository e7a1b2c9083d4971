// Shows the server's updates, and turns input into wishes, one at a time.
import * as attention from "./attention.js";
import * as fields from "./fields.js";
import { fitCards } from "./fit.js";
import { listenToKeyboard } from "./keyboard.js";
import { followLearning } from "./learning.js";
import { openLink } from "./link.js";
import "./menu.js";
import "./midnight.js";
import { forgetParts, morph } from "./morph.js";
import { afterPaint, withMotion } from "./motion.js";
import { showConnected, showLost, showNote, showProblem } from "./notices.js";
import { listenToPointer } from "./pointer.js";
import { preparePictures } from "./pictures.js";
import { sharePicture } from "./result_picture.js";
import * as rules from "./rules.js";
import { choice, remembered, settings, table } from "./settings.js";
import { share } from "./share.js";
import * as sound from "./sound.js";
import { transport } from "./transport.js";
import * as word from "./words.js";

let shown = { turn: null, keys: {}, words: [], hurrying: [], coach: "off" };
// Keys and taps that came while a wish was open. Each is read once the table has answered.
let backlog = [];
// Somebody else has ended the turn for which an amount was being typed, and so emptied its field.
// The Enter that follows was meant for that turn, not for the next player's last bet.
let overtaken = null;
const OVERTAKEN_MS = 5000;
const BUZZ_MS = [120, 60, 240];
const DIALOGUES = ["players", "packs", "seats"];

const link = openLink({
  address: () =>
    `${settings.socket}?coach=${choice("coach")}&lang=${document.documentElement.lang}` +
    `&edition=${settings.edition}`,
  heartbeatSeconds: settings.heartbeatSeconds,
  onLost(openWish, refused) {
    backlog = []; // by the time they could be carried out, nobody would mean them any more
    showLost(openWish, refused);
    forgetParts();
  },
  onUpdate(update, wish, receipt) {
    for (const input of backlog) input.turn = input.turn || update.turn;
    const [typed, turn] = [fields.amountField()?.value, shown.turn];
    show(update);
    if (typed && !wish && !table.querySelector(".amount input")?.value) overtaken = { turn, at: performance.now() };
    if (wish) answered(wish, receipt);
    fields.recallAmount();
    attention.afterUpdate({ say: update.say, busy: update.busy, waiting: link.isWaiting() });
    while (backlog.length && !link.isWaiting()) read(backlog.shift());
  },
});

function show(update) {
  const movedOn = update.turn !== shown.turn;
  const change = () => {
    morph(table, update.html);
    followLearning();
    fitCards();
  };
  if (shown.turn === null) change();
  else withMotion(change);
  shown = update;
  document.title = `${update.title} – Kartentisch`;
  if (update.book) {
    settings.edition = update.edition;
    [document.documentElement.dataset.game, document.documentElement.dataset.pack] = update.edition.split("-");
    rules.dialogue.close();
    document.getElementById("rules-pages").dataset.html = update.book;
    document.getElementById("pack").href = update.pack;
  }
  document.getElementById("rules-holder").textContent = update.holder || "";
  showConnected();
  // Guests have filled the seats: the next digit answers the next question, and is no name.
  if (movedOn && !document.activeElement.value) attention.leaveUnwantedField("#field-name");
  table.dataset.turn = update.turn;
  preparePictures();
  sound.mark();
  afterPaint(() => sound.play(update.sound));
  // A browser allows it only once the page has been tapped.
  if (update.buzz && navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(BUZZ_MS);
}

function answered(wish, receipt) {
  showProblem(receipt.problem);
  if (receipt.turn && (receipt.turn !== wish.turn || wish.do === "ready")) fields.forgetAmount();
  const newcomer = table.querySelector("#newcomer input");
  if (!receipt.problem && newcomer?.form.dataset.do === wish.do && newcomer.value === wish.value) newcomer.value = "";
  if (!receipt.problem) table.querySelector(`form.closing[data-do="${wish.do}"]`)?.closest("dialog").close();
  if (!receipt.problem && wish.do === "join") remembered("name", wish.value, true);
  if (receipt.problem && showSeatCalled(wish.value)) return;
  if (receipt.problem && fields.focusedField()) fields.focusedField().select();
  else if (receipt.turn !== wish.turn) attention.leaveUnwantedField();
  // The banker's own quick keys follow one another through the turns; a phone's taps never do.
  if (settings.role !== "board" || !receipt.turn) return;
  for (const input of backlog) if (input.turn === wish.turn && input.repeats) input.turn = receipt.turn;
}

// Whoever types a name that is at the table probably wants that seat back.
function showSeatCalled(name) {
  const seats = Array.from(table.querySelectorAll("#seats [data-do=ask]"));
  const own = seats.find(({ dataset }) => dataset.value.toLowerCase() === name.trim().toLowerCase());
  own?.closest("dialog").showModal();
  own?.focus();
  return own;
}

function accept(input) {
  const handsIn = input.key === "Enter" || input.isForm;
  input.turn = handsIn && overtaken && performance.now() - overtaken.at < OVERTAKEN_MS ? overtaken.turn : shown.turn;
  if (input.do || input.key === "Enter") overtaken = null;
  if (link.isWaiting()) backlog.push(input);
  else read(input);
}

function read(input) {
  if (input.key) readKey(input);
  else if (input.hurries) shown.hurrying.length && perform({ ...input, do: settings.wishes.hurry, value: "" });
  else if (input.do) perform(input);
  else if (fields.focusedField()) fields.type(fields.focusedField(), input.text);
}

const shortcut = (key) =>
  !(key.length === 1 && fields.takesLetters(fields.focusedField())) && shown.keys[key.toLowerCase()];

function readKey(input) {
  const isText = Boolean(fields.takesLetters(fields.focusedField() || fields.wantedField()));
  const [key, later] = input.isWhole ? [input.key] : word.passes(input.key, input.time, isText);
  if (!key || fields.openDialogue()) return;
  const { turn } = input;
  const order = shortcut(key);
  const forName = /^\p{L}$/u.test(key) && table.querySelector("#field-name:not([readonly])");
  const field = fields.focusedField() || fields.wantedField() || forName || fields.amountField();
  if (!isText && !word.isGoingOn(input.time)) word.begin(key, shown.words, input.time);
  if (order) {
    attention.leaveButtons();
    perform({ do: order[0], value: order[1], turn });
  } else if (field && key === "Enter") perform({ ...fields.wishOf(field.form), turn });
  else if (field && (key.length === 1 || key === "Backspace")) fields.type(field, key);
  else if (!input.hurried && shown.hurrying.includes(key.toLowerCase())) {
    backlog.unshift({ ...input, key, isWhole: true, hurried: true });
    perform({ do: settings.wishes.hurry, value: "", turn });
  } else if (!input.hurried) read({ hurries: true, turn });
  if (later && link.isWaiting()) backlog.unshift({ ...input, key: later, isWhole: true });
  else if (later) readKey({ ...input, key: later, isWhole: true });
}

function perform({ do: action, value, turn, dimmed = false }) {
  if (performHere(action, value) || link.isLost()) return;
  attention.expectOwnMove();
  if (action === "coach" || action === "lessons") {
    const next = action === "coach" ? (shown.coach === "off" ? "on" : "off") : shown.coach === "after" ? "on" : "after";
    return link.send({ do: "coach", value: choice("coach", next), turn });
  }
  if (action === settings.wishes.read) rules.open();
  const typed = table.querySelector(`#field-name:not([readonly])${action === "back" ? "[data-wanted]" : ""}`)?.value;
  link.send({ do: action, value, typed, turn, dimmed });
}

// These concern the page, and are no wishes.
function performHere(action, value) {
  if (action === "fill") showProblem(fields.addChip(Number(value)));
  else if (action === "unfill") fields.takeChipsBack();
  else if (action === "rules") rules.open();
  else if (DIALOGUES.includes(action)) document.getElementById(action)?.showModal();
  else if (action === "open") document.getElementById(value).showModal();
  else if (action === "share") passOn(`${document.getElementById("shared").dataset.text}\n${transport.link(value)}`);
  else if (action === "picture") sharePicture();
  else if (action === "invite") passOn(value);
  else if (action === "close") fields.openDialogue()?.close();
  else if (action === "sound") sound.toggle();
  else return false;
  return true;
}

async function passOn(text) {
  const how = await share(text);
  if (how) showNote(how === "copied" ? settings.texts.copied : text);
}

// A correction that was not sent must not look like the name next time.
document.addEventListener("close", ({ target }) => {
  for (const field of target.querySelectorAll("input[data-reset]")) field.value = field.defaultValue;
  attention.afterDialogue();
}, true);
listenToKeyboard({ accept, isShortcut: shortcut, isWaiting: link.isWaiting });
listenToPointer({ accept, performHere });
remembered("table", location.pathname);
fields.recallName();
followLearning();
fitCards();
sound.mark();

// Shows the server's updates, and turns keys and taps into wishes.
"use strict";

(() => {
  const table = document.getElementById("table");
  const role = table.dataset.role;
  const PROBLEM_MS = 6000;
  const DOUBLE_CLICK_MS = 400;
  const DOUBLE_CLICK_PIXELS = 12;
  const SPOKEN_KEPT = 8;
  const TOOL_KEYS = { "?": "rules", h: "coach" };
  let shown = { turn: null, keys: {}, busy: false, coach: false };
  let problemTimer = 0;
  // Keys and taps that came while a wish was open. Each is read once the table has answered.
  const backlog = [];

  // Private windows may refuse storage; the setting then lasts as long as the page.
  const settings = {};
  function setting(name, value) {
    const key = `${role}-${name}`;
    if (value) settings[name] = value;
    try {
      const storage = name === "sound" ? localStorage : sessionStorage;
      if (value) storage.setItem(key, value);
      return storage.getItem(key) || "";
    } catch (refused) {
      return settings[name] || "";
    }
  }

  // Eight phones chiming at once would be no pleasure, so they start muted.
  const isAudible = () => (setting("sound") || (role === "phone" ? "off" : "on")) === "on";
  const markSound = () => document.getElementById("tool-sound").setAttribute("aria-pressed", isAudible());

  const link = openLink({
    address: () => `ws://${location.host}${table.dataset.socket}?coach=${setting("coach")}&lang=${document.documentElement.lang}`,
    onStatus(connected, refused) {
      const notice = document.getElementById("offline");
      const text = connected ? "" : refused || notice.dataset.text;
      if (notice.textContent !== text) notice.textContent = text;
    },
    onUpdate(update) {
      for (const input of backlog) input.turn = input.turn || update.turn;
      const movedOn = update.turn !== shown.turn;
      shown = update;
      morph(table, update.html);
      // Guests have filled the seats: the next digit is the stake, not a name.
      const field = focusedField();
      if (movedOn && field && field.matches("#field-name:not([data-wanted])") && !field.value) field.blur();
      table.dataset.turn = update.turn;
      markSound();
      if (update.say) speak(update.say);
      if (isAudible()) update.sounds.forEach(sound.play);
    },
    onAnswer(wish, receipt) {
      if (wish) answered(wish, receipt);
      const wanted = table.querySelector("[data-wanted]");
      if (wanted && (wish || document.activeElement === document.body)) focusUnlessInDialogue(wanted);
      while (backlog.length && !link.isWaiting()) read(backlog.shift());
    },
  });

  function answered(wish, receipt) {
    showProblem(receipt.problem);
    const field = document.activeElement;
    if (field.matches("input")) {
      if (receipt.problem) field.select();
      else if (!field.matches("[data-wanted]") && receipt.turn !== wish.turn) field.blur();
    }
    // The banker's own quick keys follow one another through the turns; a phone's taps never do.
    if (role !== "board" || !receipt.turn) return;
    for (const input of backlog) {
      if (input.turn === wish.turn && (input.key || input.do === "f1" || input.do === "pass")) input.turn = receipt.turn;
    }
  }

  function focusUnlessInDialogue(field) {
    if (!document.querySelector("dialog[open]")) field.focus();
  }

  function showProblem(text) {
    const toast = document.getElementById("problem");
    toast.textContent = text;
    clearTimeout(problemTimer);
    if (text) problemTimer = setTimeout(showProblem, PROBLEM_MS, "");
  }

  function speak(text) {
    const log = document.getElementById("spoken");
    log.appendChild(document.createElement("p")).textContent = text;
    if (log.children.length > SPOKEN_KEPT) log.firstChild.remove();
  }

  function accept(input) {
    input.turn = shown.turn;
    if (link.isWaiting()) backlog.push(input);
    else read(input);
  }

  function read(input) {
    if (input.key) readKey(input.key, input.turn);
    else if (input.text) focusedField() && type(focusedField(), input.text);
    else perform(input.do, input.value, input.turn);
  }

  function perform(action, value, turn) {
    if (action === "coach") value = setting("coach", shown.coach ? "off" : "on");
    if (action === "answer-and-read") rules.open();
    if (!performHere(action, value)) link.send({ do: action === "answer-and-read" ? "answer" : action, value, turn });
  }

  function performHere(action, value) {
    if (action === "fill") table.querySelector("input").value = value;
    else if (action === "rules") rules.open();
    else if (action === "phones") document.getElementById("phones").showModal();
    else if (action === "close") document.querySelector("dialog[open]").close();
    else if (action === "sound") setting("sound", isAudible() ? "off" : "on");
    else return false;
    markSound();
    return true;
  }

  function shortcut(key, field) {
    const name = key.toLowerCase();
    // In a text field no letter is a shortcut. The bet's field becomes one with its first character.
    const typing = field && (field.id !== "field-bet" || field.value !== "");
    if (typing && key.length === 1) return null;
    return TOOL_KEYS[name] ? [TOOL_KEYS[name], ""] : shown.keys[name];
  }

  const focusedField = () => (document.activeElement.matches("input") ? document.activeElement : null);

  function readKey(key, turn) {
    if (document.querySelector("dialog[open]")) return;
    const order = shortcut(key, focusedField());
    const field = focusedField() || table.querySelector("[data-wanted], #field-bet");
    if (order) return perform(order[0], order[1], turn);
    if (field && key === "Enter") return perform(field.form.dataset.do, field.value, turn);
    if (field && (key.length === 1 || key === "Backspace")) return type(field, key);
    if (shown.busy && shown.keys.escape && /^(\d|Enter)$/.test(key)) {
      // The next bet need not wait for the bank's cards.
      backlog.unshift({ key, turn });
      perform("cancel", "", turn);
    }
  }

  function type(field, key) {
    field.focus();
    const { selectionStart: start, selectionEnd: end } = field;
    if (key === "Backspace") field.setRangeText("", start === end ? Math.max(0, start - 1) : start, end, "end");
    else field.setRangeText(key, start, end, "end");
  }

  document.addEventListener("keydown", (event) => {
    const { key = "", target } = event;
    sound.unlock();
    if (key === "F1" || key === "F2") event.preventDefault(); // not the browser's help
    // AltGr, which Windows reports as Ctrl and Alt, types characters.
    if (event.metaKey || event.ctrlKey !== event.altKey || event.isComposing) return;
    if (document.querySelector("dialog[open]") || !(key.length === 1 || /^(F1|F2|Enter|Escape|Backspace)$/.test(key))) return;
    const activates = (key === "Enter" || key === " ") && target.closest("button, a");
    if (activates && !event.repeat) return;
    const edits = focusedField() && key !== "Enter" && !shortcut(key, focusedField());
    if (edits && !link.isWaiting()) return;
    if (key === " " && !focusedField() && !activates && !link.isWaiting()) return; // it scrolls
    event.preventDefault();
    if (!event.repeat) accept({ key });
  });

  // Text that comes without a key, from a dead key or a paste, has to keep its place in line too.
  document.addEventListener("beforeinput", (event) => {
    if (!link.isWaiting() || !event.cancelable || !event.data) return;
    event.preventDefault();
    backlog.push({ text: event.data });
  });

  // A clicked button takes no focus, or an Enter from habit would press it again.
  document.addEventListener("mousedown", (event) => {
    if (!event.target.closest("button[data-do]")) return;
    event.preventDefault();
    if (focusedField() && !focusedField().matches("[data-wanted]")) focusedField().blur();
  });

  // The second half of a double click must not press whatever has taken the first button's place.
  let lastClick = { timeStamp: -Infinity };
  document.addEventListener("click", (event) => {
    const button = event.detail > 0 && event.target.closest("button");
    if (!button) return;
    const { timeStamp, clientX: x, clientY: y } = event;
    const sameSpot = Math.hypot(x - lastClick.x, y - lastClick.y) < DOUBLE_CLICK_PIXELS;
    if (sameSpot && timeStamp - lastClick.timeStamp < DOUBLE_CLICK_MS && button.id !== lastClick.id) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      lastClick = { timeStamp, x, y, id: button.id };
    }
  }, true);

  document.addEventListener("click", ({ target }) => {
    sound.unlock();
    const button = target.closest("button[data-do]");
    if (!button) return;
    const { do: action, value = "" } = button.dataset;
    if (!performHere(action, value)) accept({ do: action, value });
  });

  document.addEventListener("submit", (event) => {
    event.preventDefault();
    accept({ do: event.target.dataset.do, value: event.target.querySelector("input").value });
  });

  markSound();
})();

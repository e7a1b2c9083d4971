// The socket to the server. It holds at most one open wish, and sends it again after every
// reconnect until it is answered; the server recognises it by its id.
"use strict";

function openLink({ address, heartbeatSeconds, onUpdate, onAnswer, onStatus }) {
  const ANSWER_MS = 4000;
  const SILENCE_MS = 2.3 * heartbeatSeconds * 1000;
  const RETRY_MS = 700;
  const page = Array.from(crypto.getRandomValues(new Uint32Array(3)), (n) => n.toString(36)).join("");
  let sent = 0;
  let socket = null;
  let open = null;
  let inStep = false;
  let watchdog = 0;

  function reconnectIn(milliseconds) {
    clearTimeout(watchdog);
    watchdog = setTimeout(connect, milliseconds);
  }

  function connect() {
    if (socket) {
      socket.onmessage = socket.onclose = null;
      socket.close();
    }
    inStep = false;
    let refused = "";
    socket = new WebSocket(address());
    reconnectIn(ANSWER_MS);
    socket.onmessage = (message) => {
      const update = JSON.parse(message.data);
      refused = update.refused;
      if (update.html) receive(update);
      reconnectIn(open ? ANSWER_MS : SILENCE_MS);
    };
    socket.onclose = () => {
      onStatus(false, refused);
      if (!inStep && !refused) reloadIfTurnedAway();
      inStep = false;
      reconnectIn(refused ? ANSWER_MS : RETRY_MS);
    };
  }

  function receive(update) {
    const receipt = open && update.receipts.find(({ id }) => id === open.id);
    const answered = receipt && open;
    if (answered) open = null;
    if (!inStep && open) socket.send(JSON.stringify(open));
    inStep = true;
    onStatus(true);
    onUpdate(update);
    onAnswer(answered, receipt);
  }

  // A socket cannot say why it was refused; the page can.
  function reloadIfTurnedAway() {
    fetch(location.pathname, { method: "HEAD" })
      .then(({ status }) => [403, 404].includes(status) && location.reload())
      .catch(() => {});
  }

  // An iPhone drops a socket in its sleep without a word.
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  window.addEventListener("online", connect);
  connect();

  return {
    isWaiting: () => open !== null || sent + inStep === 0,
    send(wish) {
      open = Object.assign({ id: `${page}-${++sent}` }, wish);
      if (!inStep) return;
      socket.send(JSON.stringify(open));
      reconnectIn(ANSWER_MS);
    },
  };
}

// Cards come from the pile, chips change hands, balances count up and rankings slide. The page already
// holds the final state, so nothing waits for any of it. Only transform and opacity move: the browser
// animates those without the page's own thread.

const DEAL_MS = 380;
const CHIPS_MS = 650;
const COUNT_MS = 700;
const COUNT_STEPS = 10;
const SLIDE_MS = 600;
const TURNED_MS = 700; // until a row's second card lies open
const CONFETTI_MS = 2200;
const MOST_CHIPS = 7;
const MOST_DEALT = 12;
const isReduced = matchMedia("(prefers-reduced-motion: reduce)");

const all = (selector) => Array.from(document.querySelectorAll(selector));

function centre(element) {
  const box = element && element.getBoundingClientRect();
  return box && box.width ? { x: box.left + box.width / 2, y: box.top + box.height / 2 } : null;
}

// For what must not hold up a new card. A hidden page paints nothing.
export const afterPaint = (work) => (document.hidden ? work() : requestAnimationFrame(() => setTimeout(work)));

export function withMotion(change) {
  if (isReduced.matches || document.hidden) return change();
  const known = new Set(all("[data-dealt], [data-cheer], .turned").map(({ id }) => id));
  const balances = new Map(all("[data-of]").map(({ dataset }) => [dataset.of, Number(dataset.chips)]));
  const places = new Map(all("[data-slides]").map((row) => [row.id, centre(row)]));
  change();
  const fresh = (selector) => all(selector).filter(({ id }) => !known.has(id));
  const dealt = fresh("[data-dealt]");
  if (dealt.length <= MOST_DEALT) dealt.forEach(deal);
  all("[data-slides]").forEach((row) => slide(row, places.get(row.id)));
  const [cheered, delay] = [fresh("[data-cheer]"), fresh(".row .turned").length ? TURNED_MS : 0];
  afterPaint(() => {
    cheered.forEach(({ dataset }) => throwConfetti(Number(dataset.cheer)));
    moveChips(balances, delay, !dealt.length || cheered.length);
  });
}

function moveChips(balances, delay, countsUp) {
  const bank = !document.querySelector(".moment") && document.querySelector("[data-bank]");
  for (const figure of all("[data-of]")) {
    const [before, now] = [balances.get(figure.dataset.of), Number(figure.dataset.chips)];
    if (before === undefined || before === now) continue;
    if (countsUp) count(figure, before, now, delay);
    if (!bank || bank.contains(figure)) continue;
    const hit = figure.closest("section")?.querySelector("[class*=hit-]");
    pay(...(now > before ? [bank, hit || figure] : [figure, bank]), Math.abs(now - before), delay);
  }
}

function slide(row, from) {
  const to = centre(row);
  if (!from || !to || from.x !== to.x || from.y === to.y) return; // sideways it would cross others
  const start = `translateY(${from.y - to.y}px)`;
  row.animate([{ transform: start }, { transform: "none" }], { duration: SLIDE_MS, easing: "ease-in-out" });
}

function deal(card, place) {
  const to = centre(card);
  if (!to) return;
  const from = centre(document.getElementById("pile")) || { x: innerWidth / 2, y: -60 };
  const start = `translate(${from.x - to.x}px, ${from.y - to.y}px) rotate(-14deg) scale(.7)`;
  const timing = { duration: DEAL_MS, delay: 60 * place, easing: "cubic-bezier(.2, .7, .3, 1)", fill: "backwards" };
  card.animate([{ transform: start }, { transform: "none" }], timing);
}

// Pieces that are gone once they have flown. `flight` gives each one's class, frames and timing.
function scatter(pieces, flight) {
  const layer = Object.assign(document.createElement("div"), { className: "flying" });
  document.body.append(layer);
  const flights = Array.from({ length: pieces }, (_, place) => {
    const [className, frames, timing] = flight(place);
    return Object.assign(layer.appendChild(document.createElement("i")), { className }).animate(frames, timing);
  });
  Promise.allSettled(flights.map(({ finished }) => finished)).then(() => layer.remove());
}

function pay(payer, payee, amount, delay) {
  const [from, to] = [centre(payer), centre(payee)];
  if (!from || !to) return;
  const at = ({ x, y }, opacity) => ({ transform: `translate(${x}px, ${y}px)`, opacity });
  scatter(Math.min(MOST_CHIPS, Math.ceil(Math.sqrt(amount / 2))), (place) => [
    `chip chip-${1 + place % 3}`,
    [at(from, 1), { opacity: 1, offset: .85 }, at(to, 0)],
    { duration: CHIPS_MS, delay: delay + 70 * place, easing: "ease-in-out" },
  ]);
}

function throwConfetti(pieces) {
  const [width, height] = [innerWidth, innerHeight];
  scatter(pieces, (place) => {
    const [x, drift, turns] = [Math.random() * width, (Math.random() - .5) * width / 3, Math.random() * 6 - 3];
    const end = `translate(${x + drift}px, ${height}px) rotate(${turns}turn)`;
    return [
      `confetti colour-${place % 8}`,
      [{ transform: `translate(${x}px, -20px) rotate(0)`, opacity: 1 }, { transform: end, opacity: .6 }],
      {
        duration: CONFETTI_MS * (.7 + .6 * Math.random()),
        delay: 700 * Math.random(),
        easing: "cubic-bezier(.3, .2, .7, .8)",
      },
    ];
  });
}

// The running figure is painted over the true one, which a screen reader gets at once.
function count(figure, before, now, delay, step = 0) {
  if (Number(figure.dataset.chips) !== now) return; // a later change has taken over
  if (step === COUNT_STEPS) return figure.removeAttribute("data-counting");
  const value = Math.round(before + (now - before) * (1 - (1 - step / COUNT_STEPS) ** 2));
  figure.dataset.counting = (value > 0 ? "+" : value ? "−" : "") +
    Math.abs(value).toLocaleString(document.documentElement.lang);
  setTimeout(count, delay + COUNT_MS / COUNT_STEPS, figure, before, now, 0, step + 1);
}

// Any key or tap ends the podium's ceremony.
for (const kind of ["keydown", "pointerdown"]) {
  document.addEventListener(
    kind,
    () => all(".ceremony").forEach((part) => part.getAnimations({ subtree: true }).forEach((each) => each.finish())),
  );
}

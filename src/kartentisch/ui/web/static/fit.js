// Makes the cards of each hand as large as its place allows, with every rank, suit and tag in sight.

// In card widths. cards.css and card.svg have the same proportions.
const APART = 1.08;
const NEAREST = { fine: .62, coarse: .78 };
const TAG_FROM = 1.26;
const TAG_FONT = .19;
const SMALLEST_TAG_REM = .7;
const TAG_EM = { height: 1.35, figure: .56, margin: .75 };
const SMALLEST_PX = { fine: 46, coarse: 25 };
const WORTH_OVERLAPPING = 1.35; // if the cards get so much larger by it

const places = new WeakMap();
const observer = new ResizeObserver((entries) => measure(entries.map(({ target }) => target)));

export function fitCards() {
  const hands = Array.from(document.querySelectorAll("#main :is(.hand, [data-measured])"));
  const fresh = hands.filter((hand) => !places.has(hand));
  if (fresh.length) measure(fresh);
  fresh.forEach((hand) => observer.observe(hand));
  hands.forEach(lay);
}

function measure(hands) {
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  for (const hand of hands) {
    places.set(hand, { width: hand.clientWidth, height: hand.clientHeight, rem });
    if (!hand.isConnected) observer.unobserve(hand);
  }
  hands.forEach(lay);
}

function lay(hand) {
  const place = places.get(hand);
  // Styles do the rest; not all our browsers have container queries.
  if (hand.matches("[data-measured]")) return hand.style.setProperty("--height", `${place.height}px`);
  const tags = Array.from(hand.children, ({ textContent }) => textContent.length);
  if (place.tags === (place.tags = tags.join()) || !tags.length || !place.width) return;
  const needs = (card, step) => heightFor(place, tags, card, step);
  const nearest = (card) => NEAREST[card < SMALLEST_PX.fine ? "coarse" : "fine"];
  // So that the first cards keep their size, a place says for how many it keeps room.
  const widest = Math.floor(Math.min(place.width / APART / (hand.dataset.room ?? 4), place.height / 1.4));
  const largest = (stepFor) => {
    let card = widest;
    while (card > SMALLEST_PX.coarse && needs(card, stepFor(card)) > place.height) card--;
    return Math.max(card, SMALLEST_PX.coarse);
  };
  const [apart, tight] = [largest(() => APART), largest(nearest)];
  const card = apart < SMALLEST_PX.fine || tight > WORTH_OVERLAPPING * apart ? tight : apart;
  let step = APART;
  while (step > nearest(card) && needs(card, step) > needs(card, nearest(card))) {
    step = Math.max(nearest(card), step - .02);
  }
  const values = {
    card: `${card}px`,
    scale: card / 100,
    step: `${step * card}px`,
    print: card < SMALLEST_PX.fine ? "right" : "left",
    least: `${Math.ceil(needs(SMALLEST_PX.coarse, NEAREST.coarse))}px`,
  };
  for (const [name, value] of Object.entries(values)) hand.style.setProperty(`--${name}`, value);
}

// As the browser will wrap them.
function heightFor({ width, rem }, tags, card, step) {
  const font = Math.max(SMALLEST_TAG_REM * rem, TAG_FONT * card);
  const room = width - Math.max(0, 1 - step) * card - 1;
  let [rows, used] = [1, 0];
  for (const figures of tags) {
    const wide = Math.max(step * card, font * (TAG_EM.figure * figures + TAG_EM.margin));
    if ((used += wide) > room) [rows, used] = [rows + 1, wide];
  }
  return rows * (TAG_FROM * card + TAG_EM.height * font);
}

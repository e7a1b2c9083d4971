// Shows a shuffle of 51 swaps, from the same random numbers every time or from new ones.

const SWAP_MS = 160;
const [pack, swaps, dealt] = ["shuffled", "swaps", "dealt"].map((id) => document.getElementById(id));
const sorted = Array.from(pack.children);
const isReduced = matchMedia("(prefers-reduced-motion: reduce)");
let timer = 0;

// Park and Miller's generator: each number follows from the one before, and so all from the seed.
const numbersFrom = (seed) => (choices) => (seed = seed * 48271 % 2147483647) % choices;

function slide(card, from) {
  const to = card.getBoundingClientRect();
  const start = `translate(${from.x - to.x}px, ${from.y - to.y}px) scale(1.3)`;
  card.animate({ transform: [start, "none"], zIndex: [1, 1] }, 2 * SWAP_MS);
}

function swap(cards, last, pick) {
  const other = pick(last + 1);
  const moved = [cards[last], cards[other]].map((card) => [card, card.getBoundingClientRect()]);
  [cards[last], cards[other]] = [cards[other], cards[last]];
  pack.replaceChildren(...cards);
  if (!isReduced.matches) moved.forEach(([card, from]) => slide(card, from));
  swaps.textContent = swaps.dataset.told.replace("{number}", cards.length - last);
  if (last > 1) return void (timer = setTimeout(swap, isReduced.matches ? 0 : SWAP_MS, cards, last - 1, pick));
  const top = cards.slice(0, 3).map((card) => card.getAttribute("aria-label"));
  dealt.textContent = dealt.dataset.told.replace("{cards}", top.join(", "));
}

function shuffle(seed) {
  clearTimeout(timer);
  dealt.textContent = "";
  pack.replaceChildren(...sorted);
  swap([...sorted], sorted.length - 1, numbersFrom(seed));
}

document.getElementById("same-seed").addEventListener("click", () => shuffle(1));
document.getElementById("new-seed").addEventListener("click", () => shuffle(1 + Math.floor(Math.random() * 2 ** 30)));

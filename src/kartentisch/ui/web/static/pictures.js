// Has the browser read each card's picture ahead of time, which is a quarter of a purchase's delay.

const PAUSE_MS = 80;
const sample = document.body.appendChild(document.createElement("span"));
let [prepared, timer] = ["", 0];

export function preparePictures() {
  const lowest = Number(document.querySelector("[data-lowest-rank]")?.dataset.lowestRank);
  const wanted = `${lowest} ${document.getElementById("pack").href}`;
  if (!lowest || wanted === prepared) return;
  prepared = wanted;
  clearInterval(timer);
  let card = 4 * lowest;
  timer = setInterval(() => {
    sample.className = `card unseen sample c${Math.floor(card / 4)}-${card % 4}`;
    if (++card === 4 * 15) clearInterval(timer);
  }, PAUSE_MS);
}

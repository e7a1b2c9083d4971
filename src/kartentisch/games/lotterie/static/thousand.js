// Plays a thousand rounds on the odds page, each drawn from the exact chances of a round's results.

const ROUNDS = 1000;
const ROUNDS_A_FRAME = 5;
const RUNS_KEPT = 10;
const form = document.getElementById("odds");
let frame = 0;

function result(chances) {
  let left = Math.random();
  return (chances.find(([, chance]) => (left -= chance) < 0) ?? chances[0])[0];
}

function play() {
  cancelAnimationFrame(frame);
  const [picture, told] = ["thousand", "so-far"].map((id) => document.getElementById(id));
  const chances = JSON.parse(picture.dataset.chances);
  if (!chances.length) return;
  const runs = picture.querySelectorAll("polyline");
  if (runs.length === RUNS_KEPT) runs[0].remove();
  const line = picture.appendChild(document.createElementNS(picture.namespaceURI, "polyline"));
  const pace = matchMedia("(prefers-reduced-motion: reduce)").matches ? ROUNDS : ROUNDS_A_FRAME;
  const written = new Intl.NumberFormat(document.documentElement.lang, { signDisplay: "exceptZero" });
  const points = ["0,0"];
  let balance = 0;
  (function goOn() {
    for (let each = 0; each < pace; each++) points.push(`${points.length},${-(balance += result(chances))}`);
    line.setAttribute("points", points.join(" "));
    const round = written.format(points.length - 1).slice(1);
    told.textContent = told.dataset.told.replace("{round}", round)
      .replace("{balance}", written.format(balance).replace("-", "−"));
    if (points.length <= ROUNDS) frame = requestAnimationFrame(goOn);
  })();
}

form.addEventListener("change", play);
form.addEventListener("click", ({ target }) => target.id === "again" && play());
play();

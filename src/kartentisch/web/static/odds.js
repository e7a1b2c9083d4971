// Sends the odds page's buttons one after another, so that quick taps all count.
import { morph } from "./morph.js";

const form = document.getElementById("odds");
let queue = Promise.resolve();

const state = () => new URLSearchParams(new FormData(form));

async function press(name, value) {
  const query = state();
  query.set(name, value);
  const answer = await fetch(`${form.action}?${query}`);
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  if (!page.getElementById("odds")) return tell(page.querySelector("main p").textContent);
  morph(form, page.getElementById("odds").innerHTML);
  history.replaceState(null, "", `?${state()}`);
  for (const link of document.querySelectorAll("nav a[lang]")) link.search = `${state()}&lang=${link.lang}`;
  if (document.activeElement === document.body && name === "drop") form.querySelector("#clear").focus();
}

function tell(problem) {
  const line = Object.assign(document.createElement("p"), { className: "problem", textContent: problem });
  document.getElementById("verdict").replaceChildren(line);
}

form.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button) return;
  event.preventDefault();
  if (button.hasAttribute("aria-disabled")) return;
  const { name, value } = button;
  queue = queue.then(() => press(name, value)).catch(() => tell(form.dataset.lost));
});

// Sends the odds page's buttons one after another, so that quick taps all count.
import { morph } from "./morph.js";
import { transport } from "./transport.js";

const form = document.getElementById("odds");
let queue = Promise.resolve();

const state = () => new URLSearchParams(new FormData(form));

async function press(name, value) {
  const query = state();
  query.set(name, value);
  const html = await transport.fetch(`${transport.path()}?${query}`).then((answer) => answer.text()).catch(() => "");
  const page = new DOMParser().parseFromString(html, "text/html");
  if (!page.getElementById("odds")) return tell(page.querySelector("main p")?.textContent ?? form.dataset.lost);
  morph(form, page.getElementById("odds").innerHTML);
  form.dispatchEvent(new Event("change"));
  transport.setQuery(`?${state()}`);
  for (const link of document.querySelectorAll("nav a[href^='?']")) {
    link.href = `?${state()}&${link.getAttribute("href").split(/[?&]/).pop()}`;
  }
  if (document.activeElement === document.body && name === "drop") form.querySelector("#clear").focus();
}

function tell(problem) {
  const line = Object.assign(document.createElement("p"), { className: "problem", textContent: problem });
  document.getElementById("answer").replaceChildren(line);
}

form.addEventListener("click", (event) => {
  const button = event.target.closest("button[name]");
  if (!button) return;
  event.preventDefault();
  if (button.hasAttribute("aria-disabled")) return;
  const { name, value } = button;
  queue = queue.then(() => press(name, value)).catch(console.error);
});

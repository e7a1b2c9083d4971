// Turns clicks, taps and sent forms into input.
import { leaveUnwantedField } from "./attention.js";
import { wishOf } from "./fields.js";
import "./slips.js";
import * as sound from "./sound.js";

const isDimmed = (button) => button.hasAttribute("aria-disabled");

export function listenToPointer({ accept, performHere }) {
  // A clicked button takes no focus, or an Enter from habit would press it again.
  document.addEventListener("mousedown", (event) => {
    if (!event.target.closest("#table button")) return;
    event.preventDefault();
    if (event.target.closest("[data-do]:not(form)")) leaveUnwantedField();
  });
  document.addEventListener("click", (event) => {
    sound.unlock(event);
    const button = event.target.closest("button[data-do]");
    if (event.target.closest(".play") && !event.target.closest("#keys, button, a, input, dialog")) {
      accept({ hurries: true });
    }
    if (!button) return;
    const { do: action, value = "" } = button.dataset;
    if (button.matches(".closing")) button.closest("dialog").close();
    if (performHere(action, value)) return;
    accept({ do: action, value, dimmed: isDimmed(button), repeats: button.matches(".repeats") });
  });
  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (!form.dataset.do) return; // it leads to another page
    event.preventDefault();
    accept({ ...wishOf(form), isForm: true, dimmed: isDimmed(form.querySelector("button")) });
  });
}

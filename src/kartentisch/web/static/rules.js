// Turns the rules pages.
"use strict";

const rules = (() => {
  const dialogue = document.getElementById("rules");
  const pages = Array.from(dialogue.querySelectorAll("section"));
  const { pageKeys, closingKeys } = JSON.parse(document.getElementById("table").dataset.settings);
  let current = 0;

  function show(number) {
    if (number >= pages.length) return dialogue.close();
    current = Math.max(0, number);
    pages.forEach((page, index) => (page.hidden = index !== current));
    document.getElementById("rules-pages").scrollTop = 0;
    const onward = document.getElementById("rules-onward");
    onward.textContent = onward.dataset[current + 1 < pages.length ? "more" : "last"];
  }

  dialogue.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-page]");
    if (button) show(current + Number(button.dataset.page));
  });
  dialogue.addEventListener("keydown", (event) => {
    // On a button, Space is that button's.
    if (event.key === " " && event.target.closest("button:not([autofocus])")) return;
    const key = event.key.toLowerCase().replace("arrow", "");
    if (key in pageKeys) show(current + pageKeys[key]);
    else if (closingKeys.includes(key)) dialogue.close();
    else return;
    event.preventDefault();
    event.stopPropagation();
  });

  return {
    open() {
      show(0);
      dialogue.showModal();
    },
  };
})();

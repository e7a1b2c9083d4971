// What the server has set for this page, and what this browser has chosen.

export const table = document.getElementById("table");
export const settings = JSON.parse(table.dataset.settings);

// Private windows may refuse storage; a choice then lasts as long as the page.
const unstored = {};

export function choice(name, value) {
  const key = `${settings.role}-${name}`;
  if (value) unstored[name] = value;
  try {
    const storage = name === "sound" ? localStorage : sessionStorage;
    if (value) storage.setItem(key, value);
    return storage.getItem(key) || "";
  } catch (_refused) {
    return unstored[name] || "";
  }
}

// Eight phones chiming at once would be no pleasure, so they start muted.
export const isAudible = () => (choice("sound") || (settings.role === "phone" ? "off" : "on")) === "on";
export const markSound = () => document.getElementById("tool-sound").setAttribute("aria-pressed", isAudible());

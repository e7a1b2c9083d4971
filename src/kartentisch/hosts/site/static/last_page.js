// What this browser showed last. A returning visitor sees it while Python starts.
import { remembered, settings } from "./notes.js";

export function keepPage(address, html) {
  remembered("page", JSON.stringify({ release: settings.release, address, html }));
  if (!remembered("update")?.startsWith(`${address}\n`)) remembered("update", "none"); // its evening may be deleted
}

// A table's page is older than its picture, which comes over its socket.
export function keepUpdate(socket, text) {
  if (text.includes('"html"')) setTimeout(remembered, 0, "update", `${socket.split("/live")[0]}\n${text}`);
}

// Null unless it is of this release, whose files it names.
export function recall() {
  try {
    const { release, address, html } = JSON.parse(remembered("page"));
    const [table, text] = (remembered("update") ?? "").split("\n");
    const quiet = { sound: "", say: "", receipts: [] }; // it has all been heard
    const update = table === address ? JSON.stringify({ ...JSON.parse(text), ...quiet }) : null;
    return release === settings.release ? { address, html, update } : null;
  } catch (_noneOrDamaged) {
    return null;
  }
}

export const isReturning = () => Boolean(remembered("page") || remembered("played"));

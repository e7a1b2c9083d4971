// Keeps the evenings from being cleared by the browser, and hands out files.
import { remembered, say, saying } from "./notes.js";

const DAY_MS = 24 * 60 * 60 * 1000;
const ASKING_DAYS = 7; // Firefox asks the visitor each time
const ADVISING_DAYS = 30;
const isInstalled = navigator.standalone || matchMedia("(display-mode: standalone)").matches;
// Only Safari clears a site after a week, and gives the Home Screen a storage of its own.
const isSafari = "standalone" in navigator || navigator.vendor.startsWith("Apple");

const isDue = (what, days) => Math.abs(Date.now() - Number(remembered(what) ?? 0)) > days * DAY_MS;
const isLasting = () => navigator.storage?.persisted?.().catch(() => false);

// Installing makes a browser likelier to agree, so that is asked apart.
async function askForLastingStorage(what = isInstalled ? "asked installed" : "asked") {
  if (!isDue(what, ASKING_DAYS) || await isLasting()) return;
  remembered(what, Date.now());
  navigator.storage?.persist?.();
}

addEventListener("appinstalled", () => askForLastingStorage("asked installed"));
if (isInstalled) askForLastingStorage();

export function watchTable(page) {
  if (saying() === "damaged") say(null); // a table needs the room
  remembered("played", "yes");
  askForLastingStorage();
  const main = page.getElementById("main");
  const atSettlement = () => main.matches(".ending") && askForLastingStorage();
  new MutationObserver(atSettlement).observe(main, { attributes: true });
}

export function adviseOnStartPage(page, go) {
  const isEmpty = Boolean(page.querySelector("[data-nothing-stored]"));
  const advice = isInstalled ? isEmpty && "carryOver" : !isEmpty && "keep";
  if (!isSafari || !advice || !isDue(advice, ADVISING_DAYS)) return;
  const dismiss = () => remembered(advice, Date.now());
  say(advice, { button: "toBackup", action: () => go("/backup"), dismiss });
}

export const withdrawAdvice = () => ["keep", "carryOver", "fileReady"].includes(saying()) && say(null);

export async function handOut(answer) {
  const [, name] = answer.headers.get("content-disposition").match(/filename="(.*)"/);
  const file = new File([await answer.blob()], name, { type: answer.headers.get("content-type").split(";")[0] });
  // On an iPhone's Home Screen a download may do nothing.
  if (navigator.standalone && navigator.canShare?.({ files: [file] })) share(file);
  else download(file);
}

function share(file, isByTap = false) {
  navigator.share({ files: [file] }).catch(({ name }) => {
    if (name === "AbortError") return;
    if (isByTap) return download(file);
    // Making the file took so long that the tap no longer counts.
    const action = () => {
      say(null);
      share(file, true);
    };
    say("fileReady", { button: "save", action, dismiss() {} });
  });
}

function download(file) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

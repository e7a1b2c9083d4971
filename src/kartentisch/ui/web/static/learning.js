// A game teaches itself until this browser has seen a round of it from start to end.
import { remembered } from "./settings.js";

let first = null;

export function followLearning() {
  const { game, round } = document.getElementById("teaching")?.dataset ?? {};
  if (!game) return void (first = null);
  first ??= Number(round);
  const isLearned = remembered(`learned-${game}`, Number(round) > first ? "yes" : "", true);
  document.documentElement.classList.toggle("learning", !isLearned);
}

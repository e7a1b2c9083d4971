// What the page says beside the picture: problems, the connection, and events for a screen reader.

const PROBLEM_MS = 6000;
const SPOKEN_KEPT = 8;
let problemTimer = 0;

export function showProblem(text) {
  document.getElementById("problem").textContent = text;
  clearTimeout(problemTimer);
  if (text) problemTimer = setTimeout(showProblem, PROBLEM_MS, "");
}

export function showConnection(connected, refused) {
  const notice = document.getElementById("offline");
  const text = connected ? "" : refused || notice.dataset.text;
  if (notice.textContent !== text) notice.textContent = text;
}

export function speak(text) {
  const log = document.getElementById("spoken");
  log.appendChild(document.createElement("p")).textContent = text;
  if (log.children.length > SPOKEN_KEPT) log.firstChild.remove();
}

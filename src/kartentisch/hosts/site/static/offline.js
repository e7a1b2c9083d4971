// Has the whole release kept for use without a network, and lets a newer one take its turn.

// Only between evenings: before anything has started, and if no other tab is open.
export async function takeWaitingRelease() {
  const waiting = (await navigator.serviceWorker?.getRegistration().catch(() => null))?.waiting;
  if (!waiting) return;
  navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
  waiting.postMessage("take over if I am alone");
}

// Without a service worker, as over plain http, the site works as long as there is a network.
export function keepRelease() {
  navigator.serviceWorker?.controller?.postMessage({ fill: { withLook: false } });
  navigator.serviceWorker?.register("service-worker.js").catch(() => {});
}

let isLookKept = false;

export function keepLookAfterFirstCard(update) {
  if (isLookKept || !update.includes("data-dealt")) return;
  isLookKept = true;
  navigator.serviceWorker?.ready.then(({ active }) => active.postMessage({ fill: { withLook: true } }));
}

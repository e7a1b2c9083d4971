// Quiet sounds, made on the spot.
import { choice, settings } from "./settings.js";

const roll = (beats, hertz) => [
  ...Array.from({ length: beats }, (_, beat) => [0, beat / beats, 0.05]),
  [hertz, 0, 0.9],
];
const hit = (hertz) => [1, 1.26, 1.5].map((interval, note) => [hertz * interval, 0.1 + note / 10, 0.2 + note / 10]);
// Each note is [hertz, start, length]; 0 hertz is a rustle. Rows and stages rise.
const TUNES = {
  "card": [[0, 0, 0.07]],
  "turn": [[660, 0, 0.15], [880, 0.12, 0.25]],
  "hit-1": hit(523),
  "hit-2": hit(587),
  "hit-3": hit(659),
  "hit-4": hit(784),
  "roll-4": roll(10, 262),
  "roll-2": roll(15, 330),
  "roll-1": roll(22, 392),
  "fanfare": [[523, 0, 0.2], [659, 0.14, 0.2], [784, 0.28, 0.2], [1047, 0.42, 1], [784, 0.42, 1]],
  "shrug": [[392, 0, 0.3], [370, 0.3, 0.3], [349, 0.6, 0.7]],
  "lose": [[330, 0, 0.25], [247, 0.18, 0.4]],
  "bust": [[0, 0, 0.25], [196, 0, 0.3], [131, 0.15, 0.6]],
};
export const voice = { wave: "triangle", loudness: 0.07, tunes: TUNES }; // a look may change it
let context = null;

function rustle(length) {
  const source = context.createBufferSource();
  source.buffer = context.createBuffer(1, context.sampleRate * length, context.sampleRate);
  const samples = source.buffer.getChannelData(0);
  samples.set(samples.map(() => Math.random() * 2 - 1));
  return source;
}

function tone(hertz) {
  const source = context.createOscillator();
  source.type = voice.wave;
  source.frequency.value = hertz;
  return source;
}

// Eight phones chiming at once would be no pleasure, so they start muted.
const isWanted = () => (choice("sound") || (settings.role === "phone" ? "off" : "on")) === "on";
const isAudible = () => isWanted() && context !== null && context.state === "running";

export function mark() {
  document.getElementById("tool-sound").setAttribute("aria-pressed", isAudible());
  document.getElementById("offer-sound")?.toggleAttribute("hidden", !isWanted() || isAudible());
}

// Browsers allow sound only after a key or a tap. Pressing the button itself is left to `toggle`.
export function unlock(event) {
  const isItsOwn = event && event.target.closest("[data-do=sound]") && [undefined, "Enter", " "].includes(event.key);
  if (isItsOwn || !isWanted() || !self.AudioContext) return;
  context = context || new AudioContext();
  context.onstatechange = mark;
  if (context.state !== "running") context.resume();
  mark();
}

export function toggle() {
  choice("sound", isAudible() ? "off" : "on");
  unlock();
  mark();
}

export function play(name) {
  if (!name || !isAudible()) return;
  for (const [hertz, delay, length] of voice.tunes[name]) {
    const start = context.currentTime + delay;
    const volume = context.createGain();
    volume.gain.setValueAtTime(voice.loudness, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + length);
    const source = hertz ? tone(hertz) : rustle(length);
    source.connect(volume).connect(context.destination);
    source.start(start);
    source.stop(start + length);
  }
}

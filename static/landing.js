// Starts and skips the landing of a roll, which the stylesheet draws, and makes its sounds.
const { simplex } = globalThis;
const root = document.documentElement;
const AFTERGLOW = 1400; // milliseconds that a verdict's flourish may last

// Each note is its start in seconds, its pitch in semitones above 440 Hz, and its length in seconds.
const TUNES = {
  ace: { notes: [[0, 10, 0.3]], vibration: [25] },
  success: { notes: [[0, 3, 0.15], [0.08, 10, 0.35]] },
  failure: { notes: [[0, -14, 0.3]] },
  critical: { notes: [[0, 3, 0.2], [0.07, 7, 0.2], [0.14, 10, 0.2], [0.21, 15, 0.7]], vibration: [40, 40, 80] },
  fumble: { notes: [[0, -11, 0.25], [0.18, -12, 0.25], [0.36, -13, 0.7]], vibration: [250] },
  felled: { notes: [[0, -33, 1.4], [0, -21, 1.2], [0, -14, 1], [0.3, -9, 1]], vibration: [90, 50, 300] },
  joker: { notes: [3, 10, 7, 15, 10, 19].map((pitch, at) => [at * 0.07, pitch, 0.35]), vibration: [30, 40, 30, 40, 30] },
  call: { notes: [[0, 12, 0.3], [0.16, 8, 0.5]], vibration: [120, 60, 120] },
};
const BOUNCES = [[0, 31, 0.03], [0.08, 35, 0.03], [0.15, 29, 0.025], [0.2, 36, 0.02], [0.24, 33, 0.02]];

let audio;
let timers = [];

function play(notes, shape, raised) {
  if (audio?.state !== "running") return;
  for (const [start, pitch, length] of notes) {
    const at = audio.currentTime + start;
    const tone = new OscillatorNode(audio, { type: shape, frequency: 440 * 2 ** ((pitch + raised) / 12) });
    const loudness = new GainNode(audio, { gain: 0 });
    loudness.gain.setValueAtTime(shape === "square" ? 0.06 : 0.2, at).exponentialRampToValueAtTime(0.001, at + length);
    tone.connect(loudness).connect(audio.destination);
    tone.start(at);
    tone.stop(at + length);
  }
}

simplex.signal = (name, raised = 0) => {
  const { notes = [], vibration } = TUNES[name] ?? {};
  const { sound } = root.dataset;
  if (sound === "sound" && name === "dice") play(BOUNCES, "square", Math.random() * 4);
  else if (sound === "sound") play(notes, "triangle", raised);
  // Before the first tap a browser refuses to vibrate, and complains. iPhones cannot vibrate.
  if (sound !== "silent" && vibration && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(vibration);
};

simplex.skip = () => {
  timers.forEach(clearTimeout);
  timers = [];
  if (!("landing" in root.dataset)) return;
  delete root.dataset.landing;
  document.getAnimations(); // applies the skip now, so that the next roll's animations start again
};

// Each of `sounds` is a time and a name. The last is the verdict's.
simplex.land = (sounds) => {
  const [end, verdict] = sounds.at(-1);
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return simplex.signal(verdict);
  simplex.skip();
  root.dataset.landing = "";
  let aces = 0;
  timers = sounds.map(([at, name]) => setTimeout(simplex.signal, at, name, name === "ace" ? Math.min(2 * aces++, 14) : 0));
  timers.push(setTimeout(simplex.skip, end + AFTERGLOW));
};

// In the tap's own frame. Any sooner, and the browser would lay out a result that the tap may be about to replace.
function skipForTap({ target }) {
  const landing = timers;
  if (target.matches(".draws")) return; // a list grows by itself
  if (landing.length) requestAnimationFrame(() => timers === landing && simplex.skip());
}
for (const kind of ["click", "keydown", "submit"]) addEventListener(kind, skipForTap, true);

// A browser lets sound start only during a tap. This comes after the app's own answer, which may switch sound on.
addEventListener("click", () => root.dataset.sound === "sound" && (audio ??= new AudioContext()).resume());

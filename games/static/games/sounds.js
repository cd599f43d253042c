// Sounds, for those who turn them on. Each is a few notes that the browser makes up.

import { onChange, progress } from "./game.js";
import { byId } from "./page.js";
import { preferences } from "./preferences.js";

/** @type {Record<string, { wave: OscillatorType, seconds: number, hertz: number[] }>} */
const SOUNDS = {
  reveal: { wave: "sine", seconds: 0.03, hertz: [660] },
  flag: { wave: "triangle", seconds: 0.04, hertz: [440, 590] },
  lost: { wave: "sawtooth", seconds: 0.12, hertz: [130, 92, 65] },
  won: { wave: "triangle", seconds: 0.09, hertz: [523, 659, 784] },
  celebration: { wave: "triangle", seconds: 0.11, hertz: [784, 1047, 1319, 1047, 1568] },
};
const VOLUME = 0.12;

/** @type {AudioContext | undefined} */
let audio;
let quietAt = 0;

/** @param {string} name */
function play(name) {
  // Before that a browser would keep the notes, and play them all at the first click.
  if (!preferences.sounds || document.hidden || navigator.userActivation?.hasBeenActive === false)
    return;
  audio ??= new AudioContext();
  const { wave, seconds, hertz } = SOUNDS[name];
  let at = Math.max(audio.currentTime, name === "celebration" ? quietAt : 0);
  for (const frequency of hertz) {
    const [note, fading] = [
      new OscillatorNode(audio, { type: wave, frequency }),
      audio.createGain(),
    ];
    fading.gain.setValueAtTime(VOLUME, at).exponentialRampToValueAtTime(0.001, at + 3 * seconds);
    note.connect(fading).connect(audio.destination);
    note.start(at);
    note.stop(at + 3 * seconds);
    at += seconds;
  }
  quietAt = at;
}

// Safari lets sound begin only during a gesture.
for (const type of ["pointerup", "keydown"]) {
  addEventListener(type, () => {
    if (!preferences.sounds) return;
    audio ??= new AudioContext();
    audio.resume();
  });
}

onChange((answer, move) => {
  if (progress.status in SOUNDS) {
    if (answer?.isShown && answer.acknowledged.some((step) => step.number)) play(progress.status);
  } else if (move) play(move.action === "flag" ? "flag" : "reveal");
});
byId("advice").addEventListener("htmx:load", ({ target }) => {
  if (/** @type {Element} */ (target).matches("[data-celebrates]")) play("celebration");
});
// So that the player hears how loud it is.
byId("preferences-form").addEventListener("change", ({ target }) => {
  if (/** @type {HTMLInputElement} */ (target).name === "sounds") play("won");
});

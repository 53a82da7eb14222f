// The sounds are quiet and made in code, with a little vibration. They are off until turned on.
import { closest } from "../site/dom.js";
import { afterSwap } from "../site/swaps.js";

/** @typedef {[hertz: number, startSeconds: number, lengthSeconds: number]} Note */

/** @type {(...pitches: number[]) => Note[]} */
const chime = (...pitches) => pitches.map((hertz, index) => [hertz, index * 0.11, 0.5]);

/** @type {Record<string, {notes: Note[], vibration?: VibratePattern}>} */
const SOUNDS = {
  place: {
    notes: [
      [620, 0, 0.05],
      [240, 0, 0.09],
    ],
    vibration: 12,
  },
  draw: { notes: [[330, 0, 0.07]] },
  pass: {
    notes: [
      [262, 0, 0.16],
      [196, 0.13, 0.24],
    ],
  },
  deal: { notes: [0, 1, 2, 3, 4, 5].map((index) => [420 + 30 * (index % 2), index * 0.09, 0.04]) },
  ownBonus: { notes: chime(523, 659, 784), vibration: [20, 60, 30] },
  theirBonus: { notes: chime(392, 330) },
  turn: { notes: chime(587, 784), vibration: 25 },
  end: { notes: chime(440, 523) },
  victory: { notes: chime(523, 659, 784, 1047, 784, 1047), vibration: [30, 70, 30, 70, 80] },
};

const isOn = () => Boolean(document.querySelector("#screen.sound"));
/** @type {AudioContext | null} */
let audio = null;

/** @param {string} name */
export function sound(name) {
  if (!isOn() || !audio || document.hidden) return;
  const { notes, vibration } = SOUNDS[name];
  if (vibration) navigator.vibrate?.(vibration);
  for (const [hertz, start, length] of notes) {
    const tone = audio.createOscillator();
    const volume = audio.createGain();
    const when = audio.currentTime + start;
    tone.frequency.value = hertz;
    volume.gain.setValueAtTime(0, when);
    volume.gain.linearRampToValueAtTime(0.09, when + 0.005);
    volume.gain.exponentialRampToValueAtTime(0.001, when + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(when);
    tone.stop(when + length);
  }
}

/** @param {HTMLElement} game */
export function offerSound(game) {
  let wasOn = isOn();
  // A browser lets sound begin only during a tap.
  game.addEventListener("click", ({ target }) => {
    if (!window.AudioContext || !(isOn() || closest(target, "#sound"))) return;
    audio ??= new AudioContext();
    audio.resume();
  });
  afterSwap(game, () => {
    if (!wasOn) sound("turn"); // This lets the player hear that the sound was just turned on.
    wasOn = isOn();
  });
}

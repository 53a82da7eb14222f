// Quiet sounds made in code, and a little vibration. Off until the player turns them on.
import { afterSwap } from "../site/swaps.js";

// Notes as [hertz, start, length] in seconds, then a vibration pattern.
const chime = (...hertz) => hertz.map((each, index) => [each, index * 0.11, 0.5]);
const SOUNDS = {
  place: [[[620, 0, 0.05], [240, 0, 0.09]], 12],
  draw: [[[330, 0, 0.07]]],
  pass: [[[262, 0, 0.16], [196, 0.13, 0.24]]],
  deal: [[0, 1, 2, 3, 4, 5].map((index) => [420 + 30 * (index % 2), index * 0.09, 0.04])],
  ownBonus: [chime(523, 659, 784), [20, 60, 30]],
  theirBonus: [chime(392, 330)],
  turn: [chime(587, 784), 25],
  end: [chime(440, 523)],
  victory: [chime(523, 659, 784, 1047, 784, 1047), [30, 70, 30, 70, 80]],
};

const isOn = () => Boolean(document.querySelector("#screen.sound"));
let audio = null;

export function sound(name) {
  if (!isOn() || !audio || document.hidden) return;
  const [notes, vibration] = SOUNDS[name];
  if (vibration) navigator.vibrate?.(vibration);
  for (const [hertz, start, length] of notes) {
    const [tone, volume, when] = [audio.createOscillator(), audio.createGain(), audio.currentTime + start];
    tone.frequency.value = hertz;
    volume.gain.setValueAtTime(0, when);
    volume.gain.linearRampToValueAtTime(0.09, when + 0.005);
    volume.gain.exponentialRampToValueAtTime(0.001, when + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(when);
    tone.stop(when + length);
  }
}

export function offerSound(game) {
  let wasOn = isOn();
  // A browser lets sound begin only during a tap.
  game.addEventListener("click", ({ target }) => {
    if (window.AudioContext && (isOn() || target.closest("#sound"))) (audio ??= new AudioContext()).resume();
  });
  afterSwap(game, () => {
    if (!wasOn) sound("turn");
    wasOn = isOn();
  });
}

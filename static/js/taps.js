// A second tap must not land on whatever the first one brought under the finger.
// It is known by time and place, since iOS never counts clicks.
import { afterSwap } from "./swaps.js";

const NEAR = 32; // pixels
const SAME_CONTROL_MS = 450;
const OTHER_CONTROL_MS = 700;
const TIME_TO_SEE_MS = 400; // after a slow answer
const CONTROLS = "button, a, summary, label";
const HARMLESS = ".piece, [data-repeats]";

const identity = (control) => `${control.id} ${control.value ?? ""} ${control.id ? "" : control.textContent}`;

export function guardTaps(game) {
  let last = null;

  function waitFor(control) {
    const pause = identity(control) === last.control ? SAME_CONTROL_MS : OTHER_CONTROL_MS;
    return Math.max(last.time + pause, last.answered + TIME_TO_SEE_MS) - performance.now();
  }

  // The buttons that only look stay where they are, and may be pressed again at once.
  const isSafe = (control) => identity(control) === last.control && control.matches(HARMLESS);

  let pointed = false;
  window.addEventListener("pointerdown", () => (pointed = true), { capture: true });
  window.addEventListener(
    "keydown",
    (event) => {
      pointed = false;
      // A held key would run through every control that the focus moves on to.
      if (event.repeat && ["Enter", " "].includes(event.key) && game.contains(event.target)) event.preventDefault();
    },
    { capture: true },
  );

  window.addEventListener(
    "click",
    (event) => {
      const control = event.target.closest?.(CONTROLS);
      if (!control || !pointed || !event.isTrusted || !game.contains(control)) return;
      if (control.matches("label") && event.target.matches("input") && last?.control === identity(control)) return;
      const { clientX: x, clientY: y } = event;
      const isEcho = last && Math.hypot(x - last.x, y - last.y) < NEAR && waitFor(control) > 0;
      if (isEcho && !isSafe(control) && !control.matches(".piece")) {
        event.preventDefault();
        event.stopImmediatePropagation();
      } else {
        last = { x, y, time: performance.now(), answered: -Infinity, control: identity(control) };
      }
    },
    { capture: true },
  );

  afterSwap(game, () => {
    if (!last) return;
    if (last.answered < 0) last.answered = performance.now();
    // For that moment, the control under the finger also says that it is not listening.
    if (!pointed || performance.now() - last.answered > OTHER_CONTROL_MS) return;
    const control = document.elementFromPoint(last.x, last.y)?.closest(CONTROLS);
    if (!control || control.matches(".piece") || isSafe(control) || waitFor(control) <= 0) return;
    control.setAttribute("aria-disabled", "true");
    setTimeout(() => control.removeAttribute("aria-disabled"), waitFor(control));
  });
}

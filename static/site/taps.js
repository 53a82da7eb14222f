// A second tap must not land on whatever the first one brought under the finger.
// It is known by time and place, since iOS never counts clicks.
import { recall, store } from "./storage.js";
import { afterSwap } from "./swaps.js";

const NEAR = 32; // pixels
const SAME_CONTROL_MS = 450;
const OTHER_CONTROL_MS = 700;
const TIME_TO_SEE_MS = 400; // after a slow answer
const LONGEST_ANSWER_MS = 10_000;
const CONTROLS = "button, a, summary, label";
const HARMLESS = ".piece, [data-repeats]";

let last = null; // the last tap that counted: { x, y, control, time, answered }
let press = null; // the finger's or mouse's, until a key is used

const identity = (control) => `${control.id || control.textContent} ${control.value ?? ""}`;
const isNearLast = (x, y) => Boolean(last) && Math.hypot(x - last.x, y - last.y) < NEAR;

/** The press that is under way has done its work, so its click must press nothing. */
export function spendPress() {
  press.isSpent = true;
}

/** How many more milliseconds a control ignores a tap at the last one's place. */
function deafFor(control) {
  const isSame = identity(control) === last.control;
  // A label's click is followed by one on its input.
  if (control.matches(HARMLESS) || (isSame && control.matches("label"))) return 0;
  const pause = isSame ? SAME_CONTROL_MS : OTHER_CONTROL_MS;
  return Math.max(last.time + pause, last.answered && last.answered + TIME_TO_SEE_MS) - performance.now();
}

function judge(event) {
  if (!press || !event.isTrusted) return;
  const { clientX: x, clientY: y } = event;
  const control = event.target.closest(CONTROLS);
  const { isSpent } = press;
  press.isSpent = false;
  const isEcho = control && isNearLast(x, y) && deafFor(control) > 0;
  if (isSpent) last = { x, y, control: "", time: performance.now(), answered: performance.now() };
  else if (control && !isEcho) last = { x, y, control: identity(control), time: performance.now(), answered: 0 };
  if (!isSpent && !isEcho) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** For that moment, a control under the finger also says that it is not listening. */
function markDeaf(game) {
  for (const control of last ? game.querySelectorAll(CONTROLS) : []) {
    const wait = deafFor(control);
    if (wait <= 0) continue;
    const { left, right, top, bottom } = control.getBoundingClientRect();
    const isUnder = left <= last.x && last.x <= right && top <= last.y && last.y <= bottom;
    if (!isUnder && !isNearLast((left + right) / 2, (top + bottom) / 2)) continue;
    control.setAttribute("aria-disabled", "true");
    setTimeout(() => control.matches(".playing .main") || control.removeAttribute("aria-disabled"), wait);
  }
}

export function guardTaps(game) {
  function noteAnswer() {
    if (last && performance.now() - last.time < LONGEST_ANSWER_MS) last.answered ||= performance.now();
    markDeaf(game);
  }

  function noteKey(event) {
    press = last = null;
    // A held key would run through every control that the focus moves on to.
    if (event.repeat && ["Enter", " "].includes(event.key) && game.contains(event.target)) event.preventDefault();
  }

  window.addEventListener("pointerdown", () => (press = { isSpent: false }), { capture: true });
  window.addEventListener("keydown", noteKey, { capture: true });
  game.addEventListener("click", judge, { capture: true });
  game.addEventListener("screen:ready", () => markDeaf(game));
  afterSwap(game, noteAnswer);

  // The answer may be a new page. Only the wall clock spans two, and it may have been set back.
  window.addEventListener("pagehide", () => {
    store("sessionStorage", "tap", last && JSON.stringify({ ...last, time: Date.now() - (performance.now() - last.time) }));
  });
  const handed = JSON.parse(recall("sessionStorage", "tap"));
  const ago = Date.now() - handed?.time;
  if (ago >= 0 && ago < LONGEST_ANSWER_MS) last = { ...handed, time: performance.now() - ago, answered: 0 };
  store("sessionStorage", "tap", "");
  noteAnswer();
}

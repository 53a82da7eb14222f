// The second tap of a double must not land on whatever the first one brought under the finger.
// It is known by time and place, since iOS never counts clicks. A control that is meant to be
// tapped in a quick row, as for 5-5-5 on the score pad, has `data-repeats`.
import { closest, findAll } from "./dom.js";
import { recall, store } from "./storage.js";
import { afterSwap } from "./swaps.js";

/**
 * @typedef {object} Tap
 * @property {number} x
 * @property {number} y
 * @property {string} control This names what was tapped, so that it is known again after a swap.
 * @property {boolean} repeats
 * @property {number} time
 * @property {number} answered This is when its answer was shown, or 0 until then.
 */

const NEAR_PX = 32;
const DOUBLE_MS = 450;
const OTHER_CONTROL_MS = 700;
const TIME_TO_SEE_MS = 400; // A slow answer must be seen before it can be tapped.
const LONGEST_ANSWER_MS = 10_000;
const CONTROLS = "button, a, summary, label";
const REPEATS = "[data-repeats]";

/** @type {Tap | null} This is the tap whose double must be ignored. */
let first = null;
/** @type {{isSpent: boolean} | null} This is the finger's or mouse's press, until a key is used. */
let press = null;

/**
 * @param {MouseEvent} click
 * @param {Element} [control]
 * @returns {Tap}
 */
function tapOf({ clientX: x, clientY: y }, control) {
  const repeats = Boolean(control?.matches(REPEATS));
  return {
    x,
    y,
    control: control ? nameOf(control) : "",
    repeats,
    time: performance.now(),
    answered: 0,
  };
}

/** @param {{x: number, y: number}} point */
function isNearFirst({ x, y }) {
  return first !== null && Math.hypot(x - first.x, y - first.y) < NEAR_PX;
}

/**
 * Stops each unwanted click before any control inside `root` hears of it.
 * @param {HTMLElement} root
 * @param {(click: MouseEvent) => boolean} isIgnored
 */
export function ignoreClicks(root, isIgnored) {
  /** @param {MouseEvent} click */
  function stop(click) {
    if (!isIgnored(click)) return;
    click.preventDefault();
    click.stopImmediatePropagation();
  }
  root.addEventListener("click", stop, { capture: true });
}

/** The press that is under way has done its work, so its click must press nothing. */
export function spendPress() {
  if (press) press.isSpent = true;
}

/** @param {Element} control */
function nameOf(control) {
  return `${control.id || control.textContent} ${"value" in control ? control.value : ""}`;
}

/**
 * Says for how many more milliseconds a control ignores a tap at the first one's place.
 * @param {Element} control
 */
function ignoresFor(control) {
  if (!first) return 0;
  const isSame = nameOf(control) === first.control;
  if (control.matches(".piece") || (first.repeats && control.matches(REPEATS))) return 0;
  // A label's click is followed by one on its input, which must get through.
  if (isSame && control.matches("label")) return 0;
  const afterTap = first.time + (isSame ? DOUBLE_MS : OTHER_CONTROL_MS);
  const afterAnswer = first.answered && first.answered + TIME_TO_SEE_MS;
  return Math.max(afterTap, afterAnswer) - performance.now();
}

/** @param {MouseEvent} click */
function isUnwanted(click) {
  if (!press || !click.isTrusted) return false;
  if (press.isSpent) {
    press.isSpent = false;
    first = { ...tapOf(click), answered: performance.now() };
    return true;
  }
  const control = closest(click.target, CONTROLS);
  if (!control) return false;
  const tap = tapOf(click, control);
  if (isNearFirst(tap) && ignoresFor(control) > 0) return true;
  first = tap;
  return false;
}

/**
 * Marks a control under the finger as disabled for as long as it ignores taps.
 * @param {HTMLElement} game
 */
function markIgnoring(game) {
  if (!first) return;
  for (const control of findAll(game, CONTROLS)) {
    const wait = ignoresFor(control);
    if (wait <= 0) continue;
    const { left, right, top, bottom } = control.getBoundingClientRect();
    const isUnder = left <= first.x && first.x <= right && top <= first.y && first.y <= bottom;
    const middle = { x: (left + right) / 2, y: (top + bottom) / 2 };
    if (!isUnder && !isNearFirst(middle)) continue;
    control.setAttribute("aria-disabled", "true");
    setTimeout(() => {
      // The main button stays disabled for as long as moves are played back.
      if (!control.matches(".playing .main")) control.removeAttribute("aria-disabled");
    }, wait);
  }
}

/** A tap's answer may be a new page. Only the wall clock spans two, and it may be set back. */
function carryAcrossPages() {
  window.addEventListener("pagehide", () => {
    const tap = first && { ...first, time: Date.now() - (performance.now() - first.time) };
    store("sessionStorage", "tap", tap ? JSON.stringify(tap) : "");
  });
  /** @type {Tap | null} */
  const carried = JSON.parse(recall("sessionStorage", "tap") ?? "null");
  store("sessionStorage", "tap", "");
  if (!carried) return;
  const ago = Date.now() - carried.time;
  if (ago >= 0 && ago < LONGEST_ANSWER_MS) {
    first = { ...carried, time: performance.now() - ago, answered: 0 };
  }
}

/**
 * Ignores the double of every tap inside `game`.
 * @param {HTMLElement} game
 */
export function guardEveryTap(game) {
  function noteAnswer() {
    const now = performance.now();
    if (first && now - first.time < LONGEST_ANSWER_MS) first.answered ||= now;
    markIgnoring(game);
  }

  function notePress() {
    press = { isSpent: false };
  }

  /** @param {KeyboardEvent} event */
  function noteKey(event) {
    press = null;
    first = null;
    // A held key would run through every control that the focus moves on to.
    const isHeld = event.repeat && ["Enter", " "].includes(event.key);
    if (isHeld && event.composedPath().includes(game)) event.preventDefault();
  }

  window.addEventListener("pointerdown", notePress, { capture: true });
  window.addEventListener("keydown", noteKey, { capture: true });
  ignoreClicks(game, isUnwanted);
  game.addEventListener("screen:ready", () => markIgnoring(game));
  afterSwap(game, noteAnswer);
  carryAcrossPages();
  noteAnswer();
}

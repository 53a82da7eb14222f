// The second tap of a double must not land on whatever the first one brought under the finger.
// It is known by time and place, since iOS never counts clicks. The table guards against every
// double. The score pad guards only when asked, since two quick taps there are two, as in 5-5-5.
import { closest, findAll } from "./dom.js";
import { recall, store } from "./storage.js";
import { afterSwap } from "./swaps.js";

/**
 * @typedef {object} Tap
 * @property {number} x
 * @property {number} y
 * @property {string} control This names what was tapped, so that it is known again after a swap.
 * @property {number} time
 * @property {number} answered This is when its answer was shown, or 0 until then.
 */

const NEAR_ON_TABLE_PX = 32;
const NEAR_ON_PAD_PX = 24;
const DOUBLE_MS = 450;
const OTHER_CONTROL_MS = 700;
const TIME_TO_SEE_MS = 400; // A slow answer must be seen before it can be tapped.
const LONGEST_ANSWER_MS = 10_000;
const CONTROLS = "button, a, summary, label";
const HARMLESS = ".piece, [data-repeats]";

/** @type {Tap | null} This is the tap whose double must be ignored. */
let first = null;
/** @type {{isSpent: boolean} | null} This is the finger's or mouse's press, until a key is used. */
let press = null;

/**
 * @param {MouseEvent} click
 * @param {string} control
 * @returns {Tap}
 */
function tapOf({ clientX: x, clientY: y }, control, time = performance.now()) {
  return { x, y, control, time, answered: 0 };
}

/**
 * @param {{x: number, y: number}} point
 * @param {number} pixels
 */
function isNearFirst({ x, y }, pixels) {
  return first !== null && Math.hypot(x - first.x, y - first.y) < pixels;
}

/**
 * Stops each unwanted click before any control inside `root` hears of it.
 * @param {HTMLElement} root
 * @param {(click: MouseEvent) => boolean} isUnwanted
 */
export function ignoreClicks(root, isUnwanted) {
  /** @param {MouseEvent} click */
  function stop(click) {
    if (!isUnwanted(click)) return;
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
  // A label's click is followed by one on its input, which must get through.
  if (control.matches(HARMLESS) || (isSame && control.matches("label"))) return 0;
  const afterTap = first.time + (isSame ? DOUBLE_MS : OTHER_CONTROL_MS);
  const afterAnswer = first.answered && first.answered + TIME_TO_SEE_MS;
  return Math.max(afterTap, afterAnswer) - performance.now();
}

/** @param {MouseEvent} click */
function isUnwantedOnTable(click) {
  if (!press || !click.isTrusted) return false;
  if (press.isSpent) {
    press.isSpent = false;
    first = { ...tapOf(click, ""), answered: performance.now() };
    return true;
  }
  const control = closest(click.target, CONTROLS);
  if (!control) return false;
  const tap = tapOf(click, nameOf(control));
  if (isNearFirst(tap, NEAR_ON_TABLE_PX) && ignoresFor(control) > 0) return true;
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
    if (!isUnder && !isNearFirst(middle, NEAR_ON_TABLE_PX)) continue;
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
  ignoreClicks(game, isUnwantedOnTable);
  game.addEventListener("screen:ready", () => markIgnoring(game));
  afterSwap(game, noteAnswer);
  carryAcrossPages();
  noteAnswer();
}

/** Gives a function to call when the latest tap has brought other buttons under the finger. */
export function guardChosenTaps() {
  /** @type {Tap | null} */
  let latest = null;
  ignoreClicks(document.documentElement, (click) => {
    const tap = tapOf(click, closest(click.target, "button, a")?.id ?? "", click.timeStamp);
    const isByKey = click.detail === 0;
    const isSoon = first !== null && tap.time - first.time < DOUBLE_MS;
    const isSame = tap.control !== "" && tap.control === first?.control;
    if (!isByKey && isSoon && !isSame && isNearFirst(tap, NEAR_ON_PAD_PX)) return true;
    latest = tap;
    return false;
  });
  return () => {
    first = latest;
  };
}

// The server's answer replaces `#screen`, but never from under a finger or a tile in the air.
import { closest, find } from "./dom.js";

const CLICK_FOLLOWS_MS = 80; // A touch's click comes a little after its pointerup.

/** @type {Set<symbol>} */
const holds = new Set();
/** @type {HtmxAnswer | null} */
let waiting = null;

export const isHeld = () => holds.size > 0;

/**
 * Says whether the page asked by itself, to show another person's move.
 * @param {HtmxRequest} request
 */
export const isRefresh = ({ requestConfig }) => requestConfig.formData.has("refresh");

export function dropWaitingAnswer() {
  waiting = null;
}

/** Keeps the screen as it is until the returned function is called. */
export function holdSwaps() {
  const hold = Symbol();
  holds.add(hold);
  return () => {
    if (holds.delete(hold)) swapIfFree();
  };
}

function swapIfFree() {
  if (holds.size || !waiting) return;
  const detail = waiting;
  waiting = null;
  const screen = find(document, "#screen");
  const form = detail.requestConfig.elt;
  screen.dispatchEvent(new CustomEvent("screen:leaving", { bubbles: true, detail }));
  // htmx may scroll the page as it gives the focus back, before it says that the swap is made.
  const [x, y] = [scrollX, scrollY];
  document.addEventListener("htmx:afterSwap", () => scrollTo(x, y), { capture: true, once: true });
  const how = { swapStyle: "outerHTML", settleDelay: 0 };
  htmx.swap(screen, detail.serverResponse, how, {
    eventInfo: detail,
    select: form.getAttribute("hx-select"),
    selectOOB: form.getAttribute("hx-select-oob"),
  });
}

/** @param {HTMLElement} root */
export function swapWhenSafe(root) {
  root.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (!detail.shouldSwap) return;
    detail.shouldSwap = false;
    waiting = { ...detail };
    swapIfFree();
  });
  holdWhilePressed(root);
}

/**
 * A button that is replaced between press and release would get no click.
 * @param {HTMLElement} root
 */
function holdWhilePressed(root) {
  let release = () => {};
  /** @param {Event} event */
  function press({ target }) {
    const releaseEarlier = release;
    release = closest(target, "button, a, summary, label, .board") ? holdSwaps() : () => {};
    releaseEarlier();
  }
  root.addEventListener("pointerdown", press);
  root.addEventListener("keydown", (event) => event.key === " " && press(event));
  const letGo = () => setTimeout(release, CLICK_FOLLOWS_MS);
  for (const type of ["pointerup", "pointercancel", "contextmenu", "blur"]) {
    window.addEventListener(type, letGo);
  }
  // macOS reports no other key's release while Cmd is down.
  window.addEventListener("keyup", ({ key }) => [" ", "Meta"].includes(key) && letGo());
  window.addEventListener("click", ({ isTrusted }) => isTrusted && setTimeout(release));
}

/**
 * @param {HTMLElement} root
 * @param {(request: HtmxRequest) => void} callback
 */
export function beforeSwap(root, callback) {
  root.addEventListener("screen:leaving", ({ detail }) => callback(detail));
}

/**
 * Runs `callback` when a new screen is in the page, before the browser paints it.
 * @param {HTMLElement} root
 * @param {(request: HtmxRequest) => void} callback
 */
export function afterSwap(root, callback) {
  root.addEventListener("htmx:afterSwap", ({ target, detail }) => {
    if (target instanceof Element && target.id === "screen") callback(detail);
  });
}

// The table can be played by keyboard. Every shortcut presses a button that is in the page anyway,
// and after a swap the focus goes to the control that the server names.
import { closest, find, findAll, findIfAny, focusInPlace } from "../site/dom.js";
import { afterSwap, beforeSwap, isRefresh } from "../site/swaps.js";
import { isAct } from "./requests.js";

/** @import { PageElement } from "../site/dom.js" */

/** @type {Partial<Record<string, string>>} */
const LETTERS = { t: "#draw", b: "#draw-on", d: "#turn", "?": "#keys" };
/** @type {Partial<Record<string, [number, number]>>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const usesKeys = () => document.documentElement.matches(".by-keys");

/** @param {Element} element */
const bringIntoView = (element) => element.scrollIntoView({ block: "nearest", inline: "nearest" });

/**
 * Finds the nearest piece in a direction, or else the next in order, so that each is reached.
 * @param {PageElement[]} pieces
 * @param {PageElement} from
 * @param {[number, number]} direction
 */
function neighbour(pieces, from, [across, down]) {
  const here = from.getBoundingClientRect();
  const ahead = pieces
    .map((piece) => {
      const { x, y } = piece.getBoundingClientRect();
      return { piece, forward: (y - here.y) * down, aside: Math.abs(x - here.x) };
    })
    .filter(({ forward }) => forward > here.height / 2)
    .sort((a, b) => a.aside - b.aside);
  return ahead[0]?.piece ?? pieces.at((pieces.indexOf(from) + across + down) % pieces.length);
}

/**
 * @param {HTMLElement} game
 * @param {string} key
 */
function pieceFor(game, key) {
  const direction = DIRECTIONS[key];
  // Among Find selv's many slots, the arrows save a long way by Tab.
  const pieces = findAll(
    game,
    document.activeElement?.matches(".unmarked") ? ".unmarked" : ".piece",
  );
  const focused = pieces.find((piece) => piece === document.activeElement);
  // Up and down scroll the page unless the hand has the focus.
  if (!focused) return direction?.[0] ? pieces.find((piece) => piece.tabIndex === 0) : undefined;
  if (key === "Home") return pieces[0];
  if (key === "End") return pieces.at(-1);
  return direction && neighbour(pieces, focused, direction);
}

/**
 * @param {HTMLElement} game
 * @param {KeyboardEvent} event
 */
function selectorFor(game, { key, ctrlKey, metaKey, shiftKey }) {
  const letter = key.toLowerCase();
  if (ctrlKey || metaKey) return letter === "z" && !shiftKey ? "#undo" : undefined;
  if (key === "Escape") return game.querySelector('#close, [aria-pressed="true"]') && "#clear";
  return game.querySelector(".letter-keys") && LETTERS[letter];
}

/** @param {HTMLElement} game */
export function watchKeys(game) {
  const { classList } = document.documentElement;
  window.addEventListener("keydown", () => classList.add("by-keys"), { capture: true });
  window.addEventListener("pointerdown", () => classList.remove("by-keys"), { capture: true });

  document.addEventListener("keydown", (event) => {
    const { target } = event;
    const isElsewhere = target !== document.body && !closest(target, "#game");
    const isTyping =
      closest(target, "textarea, select, input:not([type=radio])") ||
      (target instanceof HTMLElement && target.isContentEditable);
    if (isElsewhere || isTyping || event.altKey || event.isComposing || !event.key) return;

    const piece = !event.ctrlKey && !event.metaKey && pieceFor(game, event.key);
    const selector = selectorFor(game, event);
    const button = selector && findIfAny(game, selector, HTMLElement);
    if (piece) piece.focus();
    else if (button && !event.repeat) button.click();
    if (piece || button) event.preventDefault();
  });
}

/**
 * Makes the hand one stop for Tab, since the arrows move within it.
 * @param {HTMLElement} game
 * @param {Element} [focused]
 */
function setTabStop(game, focused) {
  const pieces = findAll(game, ".hand .piece");
  const stop =
    focused ??
    game.querySelector('.hand .piece[aria-pressed="true"]') ??
    game.querySelector(".hand .fits") ??
    pieces[0];
  for (const piece of pieces) piece.tabIndex = piece === stop ? 0 : -1;
}

/**
 * Scrolls a hand that is wider than its place to the first tile that fits.
 * @param {HTMLElement} game
 */
function showWhatFits(game) {
  const piece = game.querySelector(".hand .fits");
  const hand = piece?.parentElement;
  if (!piece || !hand) return;
  const [tile, frame] = [piece.getBoundingClientRect(), hand.getBoundingClientRect()];
  hand.scrollLeft += Math.max(tile.right - frame.right, 0) + Math.min(tile.left - frame.left, 0);
}

/**
 * Carries the focus, what is scrolled and what is unfolded across each swap.
 * @param {HTMLElement} game
 */
export function keepFocus(game) {
  let stayOn = ""; // This is the id of a control that keeps the focus.
  let handScroll = 0;
  let sheetScroll = 0;
  /** @type {boolean[]} */
  let unfolded = [];
  /** @type {PageElement | null} */
  let next = null;
  let sceneBefore = "";

  function scene() {
    const sheet = game.querySelector("#sheet-title")?.textContent;
    return `${find(game, "#screen").dataset.round} ${sheet}`;
  }

  /** @param {boolean} mayScroll */
  function focusNext(mayScroll) {
    if (!next) return;
    focusInPlace(next);
    if (next !== document.activeElement) return; // It is hidden until the moves are played back.
    if (mayScroll && usesKeys()) bringIntoView(next.closest(".board") ?? next);
    next = null;
  }

  game.addEventListener("submit", ({ submitter }) => {
    // Drej, Fortryd and the switches are pressed again and again, so they keep the focus.
    const hasFocus = submitter === document.activeElement;
    stayOn = hasFocus && submitter?.hasAttribute("data-stay") ? submitter.id : "";
  });

  beforeSwap(game, (request) => {
    sceneBefore = scene();
    const focused = game.contains(document.activeElement) ? document.activeElement : null;
    // Tab may have gone on to a slot before the server confirmed the tile.
    const isAhead = focused?.matches(".spot:not(.pressed)") && !isAct(request);
    if (isRefresh(request) || isAhead) stayOn = focused?.id ?? "";
    const isSameSheet = isRefresh(request) || stayOn;
    handScroll = isAct(request) ? 0 : (game.querySelector(".hand")?.scrollLeft ?? 0);
    sheetScroll = isSameSheet ? (game.querySelector(".scroll")?.scrollTop ?? 0) : 0;
    unfolded = isSameSheet ? [...game.querySelectorAll("details")].map((each) => each.open) : [];
  });

  afterSwap(game, (request) => {
    const named = findIfAny(game, "[autofocus]");
    named?.removeAttribute("autofocus"); // htmx would focus it again, and scroll the page.
    for (const [index, details] of game.querySelectorAll("details").entries()) {
      details.open ||= unfolded[index];
    }
    if (handScroll) game.querySelector(".hand")?.scrollTo({ left: handScroll });
    const hasNewMoves = isAct(request) || game.querySelector("[data-beats]");
    if (hasNewMoves || sceneBefore !== scene()) showWhatFits(game);
    if (sheetScroll) game.querySelector(".scroll")?.scrollTo({ top: sheetScroll });
    setTabStop(game);
    // On a low screen one scrolls down to a sheet's button, but what it brings must be seen.
    const isNewScene = !isRefresh(request) && sceneBefore !== scene();
    if (isNewScene && game.getBoundingClientRect().top < 0) game.scrollIntoView();

    next = (stayOn && findIfAny(game, `#${stayOn}:not(:disabled)`)) || named;
    focusNext(!isRefresh(request));
    const chosen = game.querySelector('.piece[aria-pressed="true"]');
    if (chosen && isAct(request)) bringIntoView(chosen);
  });

  game.addEventListener("screen:ready", () => focusNext(true));
  game.addEventListener("click", ({ target }) => {
    // What unfolds at the foot of a sheet would be out of sight.
    const details = closest(closest(target, "summary"), "details", HTMLDetailsElement);
    if (details && !details.open) setTimeout(() => bringIntoView(details));
  });
  game.addEventListener("focusin", ({ target }) => {
    const piece = closest(target, ".hand .piece");
    if (!piece) return;
    setTabStop(game, piece);
    if (usesKeys()) bringIntoView(piece); // A browser leaves a half-hidden tile half hidden.
  });
  setTabStop(game);
  showWhatFits(game);
}

// After a swap, focus goes to the control that the server names, and the hand stays where it was.
import { afterSwap, beforeSwap, isAct, isRefresh } from "./swaps.js";

const byKeys = () => document.documentElement.matches(".by-keys");
const bringIntoView = (element) => element.scrollIntoView({ block: "nearest", inline: "nearest" });

/** The hand is one stop for Tab; the arrows move within it. */
function rove(game, current) {
  const pieces = [...game.querySelectorAll(".hand .piece")];
  const stop = current ?? game.querySelector('.hand .piece[aria-pressed="true"]') ?? game.querySelector(".hand .fits") ?? pieces[0];
  for (const piece of pieces) piece.tabIndex = piece === stop ? 0 : -1;
}

export function focusInPlace(target) {
  const [x, y] = [scrollX, scrollY];
  target.focus({ preventScroll: true });
  if (scrollX !== x || scrollY !== y) scrollTo(x, y); // Android ignores preventScroll
}

export function keepFocus(game) {
  let stayOn = "";
  let scrolled = {};
  let unfolded = [];
  let target = null;
  let scene = "";
  const sceneNow = () => `${game.querySelector("#screen").dataset.round} ${game.querySelector("#sheet-title")?.textContent}`;

  game.addEventListener("submit", ({ submitter }) => {
    // Drej, Fortryd and the switches are pressed again and again, so they keep the focus.
    const repeats = submitter?.hasAttribute("data-stay") && submitter === document.activeElement;
    stayOn = repeats ? submitter.id : "";
  });

  beforeSwap(game, ({ detail }) => {
    scene = sceneNow();
    const focused = game.contains(document.activeElement) ? document.activeElement : null;
    // Tab may have gone on to a slot before the server confirmed the tile.
    if (isRefresh(detail) || (focused?.matches(".spot:not(.pressed)") && !isAct(detail))) stayOn = focused?.id ?? "";
    const isSameSheet = isRefresh(detail) || stayOn;
    scrolled = { left: isAct(detail) ? 0 : game.querySelector(".hand")?.scrollLeft, top: isSameSheet ? game.querySelector(".scroll")?.scrollTop : 0 };
    unfolded = isSameSheet ? [...game.querySelectorAll("details")].map((each) => each.open) : [];
  });

  afterSwap(game, ({ detail }) => {
    const next = game.querySelector("[autofocus]");
    next?.removeAttribute("autofocus"); // or htmx would focus it again, scrolling the page
    game.querySelectorAll("details").forEach((each, index) => (each.open ||= unfolded[index]));
    if (scrolled.left) game.querySelector(".hand")?.scrollTo({ left: scrolled.left });
    if (scrolled.top) game.querySelector(".scroll")?.scrollTo({ top: scrolled.top });
    rove(game);
    // On a screen too low for the game, one scrolls to a sheet's button. What it brings must be seen.
    if (!isRefresh(detail) && scene !== sceneNow() && game.getBoundingClientRect().top < 0) game.scrollIntoView();

    target = (stayOn && game.querySelector(`#${stayOn}:not(:disabled)`)) || next;
    arrive(!isRefresh(detail));
    const chosen = game.querySelector('.piece[aria-pressed="true"]');
    if (chosen && isAct(detail)) bringIntoView(chosen);
  });

  function arrive(mayScroll) {
    if (!target) return;
    focusInPlace(target);
    if (target !== document.activeElement) return; // it waits for its move
    if (mayScroll && byKeys()) bringIntoView(target.closest(".board") ?? target);
    target = null;
  }

  game.addEventListener("screen:ready", () => arrive(true));
  game.addEventListener("click", ({ target }) => {
    // What unfolds at the foot of a sheet would be out of sight.
    const details = target.closest("summary")?.parentElement;
    if (details && !details.open) setTimeout(() => bringIntoView(details));
  });
  game.addEventListener("focusin", ({ target }) => {
    if (!target.matches(".hand .piece")) return;
    rove(game, target);
    if (byKeys()) bringIntoView(target); // a browser leaves a half-hidden tile half hidden
  });
  rove(game);
}

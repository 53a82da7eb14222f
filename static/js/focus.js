// After a swap, focus goes to the control that the server names, and the hand stays where it was.
import { afterSwap, isRefresh } from "./swaps.js";

/** The hand is one stop for Tab; the arrows move within it. */
function rove(game, current) {
  const pieces = [...game.querySelectorAll(".piece")];
  const stop = current ?? game.querySelector('.piece[aria-pressed="true"]') ?? game.querySelector(".piece.fits") ?? pieces[0];
  for (const piece of pieces) piece.tabIndex = piece === stop ? 0 : -1;
}

export function keepFocus(game) {
  let stayOn = "";
  let handScroll = 0;

  game.addEventListener("submit", ({ submitter }) => {
    // Drej, Fortryd and the switches are pressed again and again, so they keep the focus.
    const repeats = submitter?.hasAttribute("data-stay") && submitter === document.activeElement;
    stayOn = repeats ? submitter.id : "";
  });

  game.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (isRefresh(detail)) stayOn = game.contains(document.activeElement) ? document.activeElement.id : "";
    handScroll = game.querySelector(".hand")?.scrollLeft ?? 0;
  });

  afterSwap(game, ({ detail }) => {
    const next = game.querySelector("[autofocus]");
    next?.removeAttribute("autofocus"); // or htmx would focus it again, scrolling the page
    const looked = detail.requestConfig.verb === "get";
    game.querySelector(".hand")?.scrollTo({ left: looked ? handScroll : 0 });
    rove(game);

    const target = (stayOn && game.querySelector(`#${stayOn}:not(:disabled)`)) || next;
    target?.focus({ preventScroll: true });
    if (target?.matches(":focus-visible:not(.spot)")) target.scrollIntoView({ block: "nearest", inline: "nearest" });
    else if (target?.matches(".spot:focus-visible")) target.closest(".board").scrollIntoView({ block: "nearest" });

    const chosen = game.querySelector('.piece[aria-pressed="true"]');
    if (chosen && !looked) chosen.scrollIntoView({ block: "nearest", inline: "nearest" });
  });

  game.addEventListener("focusin", ({ target }) => {
    if (!target.matches(".piece")) return;
    rove(game, target);
    // A browser leaves a half-hidden tile half hidden.
    if (target.matches(":focus-visible")) target.scrollIntoView({ block: "nearest", inline: "nearest" });
  });
  rove(game);
}

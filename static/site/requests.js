// One thing at a time: a look replaces a look, and waits for an act. An act is never cut off.
import { afterSwap, dropWaitingAnswer, isAct, isHeld } from "./swaps.js";

let open = null; // the request whose answer is not on the screen yet

export const line = {
  /** From the tap until its answer shows, failures and retries included. */
  get acting() {
    return Boolean(open) && isAct(open);
  },
  /** For an act that will get no answer. */
  free() {
    open = null;
  },
};

/** A look that the page makes by itself. It gives way to anything that the player does. */
export function lookUnasked(game, values) {
  if (open || isHeld()) return;
  const form = game.querySelector("#look");
  htmx.ajax("get", form.getAttribute("action"), { source: form, values }).catch(() => {}); // also an event
}

export function orderRequests(game) {
  let early = []; // the ids of looks that were tapped too soon, to be pressed after the swap

  function admit(event) {
    const { target: form, submitter } = event;
    if (!["act", "look"].includes(form.id)) return;
    // Each press of Drej builds on the last answer.
    const isTurn = submitter?.id === "turn";
    if (line.acting || (isTurn && open)) {
      event.preventDefault();
      event.stopPropagation();
      if (form.id === "look" && submitter?.id) early = [...(isTurn ? early : []), submitter.id];
      game.dispatchEvent(new Event("line:busy"));
      return;
    }
    early = [];
    htmx.trigger("#look", "htmx:abort");
    dropWaitingAnswer();
    game.querySelectorAll(".pressed").forEach((button) => button.classList.remove("pressed"));
    submitter?.classList.add("pressed");
  }

  function pressEarly() {
    const [id, ...rest] = early.splice(0);
    if (id) document.getElementById(id)?.click();
    if (open) early = rest;
  }

  game.addEventListener("submit", admit, { capture: true });
  game.addEventListener("htmx:beforeRequest", ({ detail }) => (open = detail));
  game.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
    if (xhr === open?.xhr && !line.acting && xhr.status !== 200) line.free();
  });
  afterSwap(game, () => {
    line.free();
    setTimeout(pressEarly); // once htmx has let go of the form
  });
  // An act that led to another page is over, should Back bring this one up again.
  window.addEventListener("pagehide", line.free);
}

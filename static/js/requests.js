// One thing at a time: a look replaces a look, and waits for an act. An act is never cut off.
import { afterSwap, dropWaitingLook, isAct, isHeld, waitingAnswer } from "./swaps.js";

export const line = {
  acting: false, // from the tap until its answer shows, failures and retries included
  looking: false,
  get idle() {
    return !this.acting && !this.looking && !isHeld();
  },
};

/** A look that the page makes by itself. It gives way to anything that the player does. */
export function lookUnasked(game, values) {
  if (!line.idle) return;
  const form = game.querySelector("#look");
  htmx.ajax("get", form.getAttribute("action"), { source: form, values }).catch(() => {}); // also an event
}

export function orderRequests(game) {
  let later = []; // the ids of buttons that were tapped too early
  let looks = 0;

  game.addEventListener(
    "submit",
    (event) => {
      const { target: form, submitter } = event;
      if (!["act", "look"].includes(form.id)) return;
      // Each press of Drej builds on the last, and it has no value until a chosen tile is confirmed.
      const isTurn = submitter?.id === "turn";
      if (line.acting || (isTurn && line.looking)) {
        event.preventDefault();
        event.stopPropagation();
        if (isTurn) later.push("turn");
        else if (form.id === "look" && submitter?.id) later = [submitter.id];
        return game.dispatchEvent(new Event("line:busy"));
      }
      later = submitter?.matches(".replayed") ? later : [];
      htmx.trigger("#look", "htmx:abort");
      dropWaitingLook();
      game.querySelectorAll(".pressed").forEach((button) => button.classList.remove("pressed"));
      submitter?.classList.add("pressed");
    },
    { capture: true },
  );

  game.addEventListener("htmx:beforeRequest", ({ detail }) => {
    if (isAct(detail)) return void (line.acting = true);
    line.looking = true;
    detail.xhr.number = ++looks;
  });

  game.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (detail.xhr.number === looks && !waitingAnswer()) line.looking = false;
  });

  afterSwap(game, () => {
    line.acting = line.looking = false;
    const id = later.shift();
    if (!id) return;
    setTimeout(() => {
      const button = document.getElementById(id);
      button?.classList.add("replayed");
      button?.click();
    });
  });

  // An act that led to another page is over, should Back bring this one up again.
  window.addEventListener("pagehide", () => (line.acting = line.looking = false));
}

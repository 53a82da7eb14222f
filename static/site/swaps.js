// Putting the server's answer in the page, but never from under a finger or a tile in the air.

const CLICK_FOLLOWS_MS = 80; // a touch's click comes a little after its pointerup
const holds = new Set();
let waiting = null;

/** Whether the page asked by itself, to show another person's move. */
export const isRefresh = ({ requestConfig }) => requestConfig.formData.has("refresh");
export const isAct = ({ requestConfig }) => requestConfig.elt.id === "act";
/** The game and its version. An exercise has no version, and nothing that could go stale. */
export function positionOf(game) {
  const form = game.querySelector("#act");
  return form.elements.version ? `${form.getAttribute("action")} ${form.elements.version.value}` : "";
}

export const isHeld = () => holds.size > 0;

export function dropWaitingAnswer() {
  waiting = null;
}

/** Keeps the screen as it is until the returned function is called. */
export function holdSwaps() {
  const hold = Symbol();
  holds.add(hold);
  return () => holds.delete(hold) && deliver();
}

function deliver() {
  if (holds.size || !waiting) return;
  const detail = waiting;
  waiting = null;
  const [screen, form] = [document.getElementById("screen"), detail.requestConfig.elt];
  screen.dispatchEvent(new CustomEvent("screen:leaving", { bubbles: true, detail }));
  const parts = { select: form.getAttribute("hx-select"), selectOOB: form.getAttribute("hx-select-oob") };
  // htmx gives the focus back to the control that had it, before it says that the swap is made.
  const [x, y] = [scrollX, scrollY];
  document.addEventListener("htmx:afterSwap", () => scrollTo(x, y), { capture: true, once: true });
  htmx.swap(screen, detail.serverResponse, { swapStyle: "outerHTML", settleDelay: 0 }, { eventInfo: detail, ...parts });
}

export function swapWhenSafe(game) {
  game.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (!detail.shouldSwap) return;
    detail.shouldSwap = false;
    waiting = { ...detail };
    deliver();
  });
  holdWhilePressed(game);
}

/** A button that is replaced between press and release gets no click. */
function holdWhilePressed(game) {
  let release = () => {};
  game.addEventListener("pointerdown", ({ target }) => {
    const earlier = release;
    release = target.closest("button, a, summary, label, .board") ? holdSwaps() : () => {};
    earlier();
  });
  for (const type of ["pointerup", "pointercancel", "contextmenu", "blur"]) {
    window.addEventListener(type, () => setTimeout(release, CLICK_FOLLOWS_MS));
  }
  window.addEventListener("click", ({ isTrusted }) => isTrusted && setTimeout(release));
}

export const beforeSwap = (game, callback) => game.addEventListener("screen:leaving", callback);

/** Run `callback` when a new screen is in the page, before the browser paints it. */
export function afterSwap(game, callback) {
  game.addEventListener("htmx:afterSwap", (event) => {
    if (event.target.id === "screen") callback(event);
  });
}

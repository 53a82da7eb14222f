// The table sends two kinds of request. An act (`#act`) changes the game, and a look (`#look`) only
// asks to see something. A look replaces a look, and waits for an act. An act is never cut off, and
// is safe to send again, since it names its version and the server applies it once.
import { closest, find, findAll, findIfAny } from "../site/dom.js";
import { Backoff, explain, onFailure, onWake, repeaterOf, send } from "../site/retries.js";
import { recall, store } from "../site/storage.js";
import { afterSwap, dropWaitingAnswer, isHeld } from "../site/swaps.js";

const RETRY_SECONDS = [2, 4, 8, 15, 30];

/** @type {HtmxRequest | null} This is the request whose answer is not on the screen yet. */
let pending = null;

/** @param {HtmxRequest} request */
export const isAct = ({ requestConfig }) => requestConfig.elt.id === "act";

/** This holds from an act's tap until its answer shows, failures and retries included. */
export const isActing = () => pending !== null && isAct(pending);

let isInDoubt = false;

/** This holds from when an old tab asks whether its game has moved on, until the server answers. */
export const mayBeStale = () => isInDoubt;

function stopWaiting() {
  pending = null;
}

/**
 * Names the game and its version. An exercise has no version, and nothing that could go stale.
 * @param {HTMLElement} game
 */
export function positionOf(game) {
  const form = find(game, "#act", HTMLFormElement);
  const version = form.elements.namedItem("version");
  return version && "value" in version ? `${form.getAttribute("action")} ${version.value}` : "";
}

/**
 * Sends a look of the page's own, which gives way to anything that the player does.
 * @param {HTMLElement} game
 * @param {HtmxValues} values
 */
export function lookInBackground(game, values) {
  if (pending || isHeld()) return;
  const form = find(game, "#look");
  send("get", form.getAttribute("action") ?? "", form, values);
}

/** @param {HTMLElement} game */
export function orderRequests(game) {
  /** @type {string[]} These buttons were tapped too soon, and are pressed after the swap. */
  let queued = [];

  /** @param {SubmitEvent} event */
  function admit(event) {
    const { submitter } = event;
    const form = closest(event.target, "#act, #look");
    if (!form) return;
    // Each press of Drej builds on the last answer, so none may replace another.
    const isTurn = submitter?.id === "turn";
    if (isActing() || (isTurn && pending)) {
      event.preventDefault();
      event.stopPropagation();
      if (form.id === "look" && submitter?.id) queued = [...(isTurn ? queued : []), submitter.id];
      game.dispatchEvent(new Event("requests:busy"));
      return;
    }
    queued = [];
    htmx.trigger("#look", "htmx:abort");
    dropWaitingAnswer();
    for (const button of findAll(game, ".pressed")) button.classList.remove("pressed");
    submitter?.classList.add("pressed");
  }

  function pressQueued() {
    const [id, ...rest] = queued.splice(0);
    if (id) document.getElementById(id)?.click();
    if (pending) queued = rest;
  }

  game.addEventListener("submit", admit, { capture: true });
  game.addEventListener("htmx:beforeRequest", ({ detail }) => {
    pending = detail;
    isInDoubt ||= detail.requestConfig.formData.has("if_changed");
  });
  game.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
    if (xhr.status === 200 || xhr.status === 204) isInDoubt = false;
    if (xhr === pending?.xhr && !isActing() && xhr.status !== 200) stopWaiting();
  });
  game.addEventListener("screen:chosen", stopWaiting);
  afterSwap(game, () => {
    stopWaiting();
    setTimeout(pressQueued); // htmx must first let go of the form.
  });
  // An act that led to another page is over, should Back bring this one up again.
  window.addEventListener("pagehide", stopWaiting);
}

/**
 * @param {HTMLElement} game
 * @param {string} text
 */
export function showTrouble(game, text, { canRetry = true } = {}) {
  const banner = find(game, "#trouble", HTMLElement);
  banner.hidden = false;
  find(banner, "button", HTMLElement).hidden = !canRetry;
  find(banner, "p").textContent = text;
}

/**
 * Sends a failed request again, and brings an old tab up to date.
 * @param {HTMLElement} game
 */
export function retryFailures(game) {
  const backoff = new Backoff(RETRY_SECONDS);
  /** @type {{repeat: () => void, needsATap: boolean} | null} */
  let failed = null;
  let isRetrying = false;

  function retry() {
    if (!failed || isRetrying) return;
    isRetrying = true;
    failed.repeat();
  }

  function forget() {
    backoff.reset();
    failed = null;
    isRetrying = false;
    game.classList.remove("unsent");
  }

  function catchUp() {
    if (failed?.needsATap) return;
    if (failed) retry();
    // A table with `data-news` is polled by tables/live.js.
    else if (positionOf(game) && !game.dataset.news) lookInBackground(game, { if_changed: 1 });
  }

  onFailure(game, (cause, request) => {
    isRetrying = false;
    const wasAct = request.elt.id === "act";
    const isRefused = cause === 429; // Nothing was done, so the player may do something else.
    if (isRefused || !wasAct) stopWaiting();
    if (request.formData.has("if_changed") || request.formData.has("refresh")) return;
    // A new match must not begin by itself, after the player has thought better of it.
    const needsATap = request.verb === "post" && !wasAct;
    failed = { repeat: repeaterOf(request), needsATap };
    backoff.cancel();
    const willRetry = !isRefused && !needsATap && backoff.schedule(retry);

    const isMove = wasAct && Boolean(findIfAny(game, ".pressed:is(.spot, .main, #draw-on)"));
    const unsent = `Dit ${isMove ? "træk" : "tryk"} er ikke nået frem endnu.`;
    const loss = wasAct || needsATap ? unsent : "Intet er gået tabt.";
    const advice = willRetry ? "Vi prøver igen." : "Prøv igen om lidt.";
    showTrouble(game, `${explain(cause)} ${isRefused ? "Intet er ændret." : loss} ${advice}`);
    game.classList.toggle("unsent", wasAct);
    if (isMove) store("sessionStorage", "unsent", positionOf(game));
  });

  afterSwap(game, () => {
    forget();
    store("sessionStorage", "unsent", "");
  });
  // A new tap makes a failed look pointless.
  game.addEventListener("submit", () => isActing() || forget());
  game.addEventListener("screen:chosen", () => {
    find(game, "#trouble", HTMLElement).hidden = true;
  });
  game.addEventListener("requests:busy", retry);
  game.addEventListener("click", ({ target }) => closest(target, "#trouble button") && retry());
  onWake(catchUp);
  // Back may also bring an old copy of the page from the HTTP cache.
  window.addEventListener("pageshow", ({ persisted }) => {
    const [visit] = performance.getEntriesByType("navigation");
    if (!persisted && visit && "type" in visit && visit.type === "back_forward") catchUp();
  });

  if (recall("sessionStorage", "unsent") === positionOf(game)) {
    const text = "Dit seneste træk nåede ikke frem, så det er stadig din tur.";
    showTrouble(game, text, { canRetry: false });
    store("sessionStorage", "unsent", "");
  }
}

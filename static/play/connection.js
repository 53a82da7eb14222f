// Recovering from a failed request, and keeping an old tab true.
// Sending an action again is always safe: it names its version, so the server applies it once.
import { causeOf, onFailure } from "../site/causes.js";
import { recall, store } from "../site/storage.js";
import { line, lookUnasked } from "../site/requests.js";
import { afterSwap, positionOf } from "../site/swaps.js";

const RETRY_SECONDS = [2, 4, 8, 15, 30];

export function showTrouble(game, text, { canRetry = true } = {}) {
  const banner = game.querySelector("#trouble");
  banner.hidden = false;
  banner.querySelector("button").hidden = !canRetry;
  banner.querySelector("p").textContent = text;
}

export function watchConnection(game) {
  let failed = null;
  let underWay = false;
  let attempts = 0;
  let timer = 0;

  function retry() {
    if (!failed || underWay) return;
    underWay = true;
    htmx.ajax(failed.verb, failed.form.getAttribute("action"), { source: failed.form, values: failed.values }).catch(() => {}); // also an event
  }

  onFailure(game, (cause, { requestConfig: { verb, elt, formData } }) => {
    underWay = false;
    const isAct = elt.id === "act";
    const isRefused = cause === 429; // so it was not made, and the player may do something else
    if (isRefused || !isAct) line.free();
    if (formData.has("if_changed") || formData.has("refresh")) return;
    const values = Object.fromEntries(formData);
    delete values.csrfmiddlewaretoken; // the form's is the newest
    // A new match must not begin by itself, after the player has thought better of it.
    failed = { verb, form: elt, values, needsATap: verb === "post" && !isAct };

    const isMove = isAct && Boolean(game.querySelector(".pressed:is(.spot, .main, #draw-on)"));
    const again = !isRefused && !failed.needsATap && attempts < RETRY_SECONDS.length;
    const pending = isAct || failed.needsATap ? `Dit ${isMove ? "træk" : "tryk"} er ikke nået frem endnu.` : "Intet er gået tabt.";
    showTrouble(game, `${causeOf(cause)} ${isRefused ? "Intet er ændret." : pending} ${again ? "Vi prøver igen." : "Prøv igen om lidt."}`);
    game.classList.toggle("unsent", isAct);
    if (isMove) store("sessionStorage", "unsent", positionOf(game));
    clearTimeout(timer);
    if (again) timer = setTimeout(retry, RETRY_SECONDS[attempts++] * 1000);
  });

  function forget() {
    clearTimeout(timer);
    [failed, underWay, attempts] = [null, false, 0];
    game.classList.remove("unsent");
  }

  afterSwap(game, () => {
    forget();
    store("sessionStorage", "unsent", "");
  });
  game.addEventListener("submit", () => line.acting || forget()); // a new tap outdates a failed look
  game.addEventListener("line:busy", retry);
  game.addEventListener("click", ({ target }) => target.closest("#trouble button") && retry());

  function catchUp() {
    if (failed?.needsATap) return;
    if (failed) retry();
    else if (positionOf(game) && !game.dataset.news) lookUnasked(game, { if_changed: 1 }); // family.js follows the others
  }

  window.addEventListener("online", catchUp);
  window.addEventListener("pageshow", ({ persisted }) => {
    const [navigation] = performance.getEntriesByType("navigation");
    if (persisted || navigation?.type === "back_forward") catchUp();
  });
  document.addEventListener("visibilitychange", () => document.hidden || catchUp());

  if (recall("sessionStorage", "unsent") === positionOf(game)) {
    showTrouble(game, "Dit seneste træk nåede ikke frem, så det er stadig din tur.", { canRetry: false });
    store("sessionStorage", "unsent", "");
  }
}

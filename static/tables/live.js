// Tables with other people: following the others, sharing links, and keeping a shared device's hands covered.
import { onFailure } from "../site/causes.js";
import { showTrouble } from "../play/connection.js";
import { watchNews } from "./news.js";
import "../push/switch.js";
import { line, lookUnasked } from "../site/requests.js";
import "../site/share.js";
import { afterSwap } from "../site/swaps.js";

function followLobby(lobby) {
  const shown = () => ({ revision: lobby.querySelector("#seated").dataset.revision, waiting: true });
  const cutOff = (text) => Object.assign(lobby.querySelector("#trouble"), { textContent: text, hidden: !text });
  onFailure(lobby, () => {}); // the next question is the retry
  watchNews(lobby.dataset.news, shown, () => htmx.trigger("#guests", "news"), cutOff);
}

function followTable(game) {
  const state = () => game.querySelector("#screen").dataset;
  const name = (title = state().title) => (document.title = `${title} – Trekantdomino`);
  const shown = () => ({ revision: state().revision, waiting: "waiting" in state() });
  const changed = () => lookUnasked(game, { refresh: 1, choice: state().choice, show: state().show });

  /** Whose turn it is may have changed, so the page stops saying it. A failed tap says its own. */
  function cutOff(text) {
    if (line.acting || (text && !shown().waiting)) return;
    game.querySelector("#screen").classList.toggle("cut-off", Boolean(text));
    name(text ? "Ingen forbindelse" : undefined);
    if (text) showTrouble(game, text, { canRetry: false });
    else game.querySelector("#trouble").hidden = true;
  }

  afterSwap(game, () => name());
  watchNews(game.dataset.news, shown, changed, cutOff);
}

/** A browser may keep the page as it stands for Back, so the hand must go before the page does. */
function coverOnLeaving(game) {
  let covered = false;
  window.addEventListener("pagehide", () => {
    covered = Boolean(game.querySelector("input[name=hand]"));
    if (covered) game.querySelector("#screen").replaceChildren();
  });
  window.addEventListener("pageshow", () => covered && location.replace(location.pathname));
}

const lobby = document.getElementById("lobby");
const game = document.getElementById("game");
if (lobby) followLobby(lobby);
if (game?.dataset.news) followTable(game);
if (game) coverOnLeaving(game);

// Tables with other people: following the others, sharing links, and keeping a shared device's hands covered.
import { watchNews } from "./news.js";
import "./push.js";
import { lookUnasked } from "./requests.js";
import "./share.js";
import { afterSwap } from "./swaps.js";

function followLobby(lobby) {
  const shown = () => ({ revision: lobby.querySelector("#seated").dataset.revision, waiting: true });
  watchNews(lobby.dataset.news, shown, () => htmx.trigger("#guests", "news"));
}

function followTable(game) {
  const state = () => game.querySelector("#screen").dataset;
  afterSwap(game, () => (document.title = `${state().title} – Trekantdomino`));
  watchNews(game.dataset.news, () => ({ revision: state().revision, waiting: "waiting" in state() }), () => {
    const { choice, show } = state();
    lookUnasked(game, { refresh: 1, choice, show });
  });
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

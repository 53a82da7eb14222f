// Family tables: following the others, sharing links, and keeping a shared device's hands covered.
import { watchNews } from "./news.js";
import "./push.js";
import { lookUnasked } from "./requests.js";
import "./share.js";
import { afterSwap } from "./swaps.js";

function followLobby(lobby) {
  const guests = lobby.querySelector("#guests");
  watchNews(lobby.dataset.news, () => ({ revision: guests.dataset.revision, waiting: true }), async () => {
    const response = await fetch(location.pathname);
    if (!response.ok) return;
    const latest = new DOMParser().parseFromString(await response.text(), "text/html").querySelector("#guests");
    if (!latest) return location.replace(response.url); // the match has begun, or the table is closed
    guests.dataset.revision = latest.dataset.revision;
    guests.replaceChildren(...latest.childNodes);
  });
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

// At a table with other people, the page follows their moves and keeps a shared device's hands
// covered.
import { isActing, lookInBackground, showTrouble } from "../play/requests.js";
import "../push/switch.js";
import { find, findIfAny } from "../site/dom.js";
import { pollForNews } from "../site/news.js";
import { onFailure } from "../site/retries.js";
import "../site/share.js";
import { afterSwap } from "../site/swaps.js";

/**
 * @param {HTMLElement} lobby
 * @param {string} address
 */
function followLobby(lobby, address) {
  onFailure(lobby, () => {}); // This keeps a portal's page out, and the next poll is the retry.
  pollForNews(address, {
    shown: () => ({ revision: find(lobby, "#seated").dataset.revision, isWaiting: true }),
    update: () => htmx.trigger("#guests", "news"),
    showOutage: (text) =>
      Object.assign(find(lobby, "#trouble"), { textContent: text, hidden: !text }),
  });
}

/**
 * @param {HTMLElement} game
 * @param {string} address
 */
function followTable(game, address) {
  const state = () => find(game, "#screen").dataset;
  const shown = () => ({ revision: state().revision, isWaiting: "waiting" in state() });
  const update = () =>
    lookInBackground(game, { refresh: 1, choice: state().choice, show: state().show });

  function setTitle(title = state().title) {
    document.title = `${title} – Trekantdomino`;
  }

  /**
   * Whose turn it is may have changed, so the page stops saying it. A failed tap tells of itself.
   * @param {string} text
   */
  function showOutage(text) {
    if (isActing() || (text && !shown().isWaiting)) return;
    find(game, "#screen").classList.toggle("cut-off", Boolean(text));
    setTitle(text ? "Ingen forbindelse" : undefined);
    if (text) showTrouble(game, text, { canRetry: false });
    else find(game, "#trouble", HTMLElement).hidden = true;
  }

  afterSwap(game, () => setTitle());
  pollForNews(address, { shown, update, showOutage });
}

/**
 * A browser may keep the page as it stands for Back, so the hand must go before the page does.
 * @param {HTMLElement} game
 */
function coverOnLeaving(game) {
  let isCovered = false;
  window.addEventListener("pagehide", () => {
    isCovered = Boolean(game.querySelector("input[name=hand]"));
    if (isCovered) find(game, "#screen").replaceChildren();
  });
  window.addEventListener("pageshow", () => isCovered && location.replace(location.pathname));
}

const lobby = findIfAny(document, "#lobby", HTMLElement);
const game = findIfAny(document, "#game", HTMLElement);
if (lobby?.dataset.news) followLobby(lobby, lobby.dataset.news);
if (game?.dataset.news) followTable(game, game.dataset.news);
if (game) coverOnLeaving(game);

// A page is one person's. When it comes back into sight, someone else may have taken the device.
import { findAll, findIfAny } from "./dom.js";

const ANSWER_POLL_MS = 4000;
const { player = "", playing: playerAddress = "" } = document.body.dataset;

async function currentPlayer() {
  const response = await fetch(playerAddress);
  if (!response.ok) throw new Error(`${playerAddress} answered ${response.status}`);
  return response.text();
}

/** Empties the page, and lets the server say who is playing now. */
function leave() {
  document.body.replaceChildren();
  location.replace(`${location.pathname}?player=${player}`);
}

/**
 * Renews what is marked `data-fresh`, which may have changed while the page was away. The rest is
 * left alone, unless `data-roster` shows that the page is about other people than before.
 */
async function refresh() {
  const stale = findAll(document, "[data-fresh]");
  const { source = location.href, roster } = findIfAny(document, "[data-roster]")?.dataset ?? {};
  if (!stale.length && roster === undefined) return;
  // It asks as htmx does, so that it uses up no notice.
  const response = await fetch(source, { headers: { "HX-Request": "true", "X-Player": player } });
  if (!response.headers.has("X-Trekant") || response.status >= 500) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (findIfAny(page, "[data-roster]")?.dataset.roster !== roster) return location.replace(source);
  for (const part of stale) {
    const fresh = page.getElementById(part.id);
    if (!fresh) continue;
    if (fresh.textContent !== part.textContent) part.replaceChildren(...fresh.childNodes);
    document.title = page.title;
  }
}

const tryToRefresh = () => refresh().catch(() => {}); // Offline, what is there has to do.

if (document.querySelector("[data-awaits-an-answer]")) {
  setInterval(() => document.hidden || tryToRefresh(), ANSWER_POLL_MS);
}

// A page from the back/forward cache shows nothing until it is known to be this person's still.
window.addEventListener("pageshow", async ({ persisted }) => {
  if (!persisted) return;
  document.body.hidden = true;
  if ((await currentPlayer().catch(() => null)) !== player) return leave();
  document.body.hidden = false;
  tryToRefresh();
});

document.addEventListener("visibilitychange", async () => {
  if (document.hidden) return;
  if ((await currentPlayer().catch(() => player)) === player) tryToRefresh();
  else leave();
});

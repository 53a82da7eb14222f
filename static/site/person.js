// A page is one person's. When it comes back into sight, someone else may have taken the device.
import { findAll, findIfAny } from "./dom.js";
import { recall, store } from "./storage.js";

const ANSWER_POLL_MS = 4000;
const TIMEOUT_MS = 4000;
const { player = "", playing: playerAddress = "" } = document.body.dataset;

/** Asks the server who is playing. It gives null offline, and for a Wi-Fi portal's answer. */
async function currentPlayer() {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), TIMEOUT_MS);
  try {
    const headers = { "HX-Request": "true" }; // The server then marks its answer as ours.
    const response = await fetch(playerAddress, { headers, signal: controller.signal });
    return response.ok && response.headers.has("X-Trekant") ? await response.text() : null;
  } catch {
    return null;
  }
}

// Without an answer, the browser goes by whom its latest page was for. A form that leaves the page
// may sign that person out, and then nobody is known until a person's page has loaded.
store("localStorage", "player", player);
document.addEventListener("submit", ({ defaultPrevented }) => {
  if (!defaultPrevented) store("localStorage", "player", "");
});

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
  if (((await currentPlayer()) ?? recall("localStorage", "player")) !== player) return leave();
  document.body.hidden = false;
  tryToRefresh();
});

document.addEventListener("visibilitychange", async () => {
  if (document.hidden) return;
  if (((await currentPlayer()) ?? player) === player) tryToRefresh();
  else leave();
});

// A page is one person's. When it comes back into sight, someone else may have taken the device.

const { player, playing } = document.body.dataset;

async function playingNow() {
  const response = await fetch(playing);
  if (!response.ok) throw new Error(`${playing} answered ${response.status}`);
  return response.text();
}

/** The server then says who is playing now. */
function leave() {
  document.body.replaceChildren();
  location.replace(`${location.pathname}?player=${player}`);
}

/** What is marked `data-fresh` may have changed while the page was away. The rest is left alone,
 * unless the page is about other people than before: then its `data-roster` differs. */
async function freshen() {
  const stale = [...document.querySelectorAll("[data-fresh]")];
  const { source = location.href, roster } = document.querySelector("[data-roster]")?.dataset ?? {};
  if (!stale.length && roster === undefined) return;
  // As a swap, so that it uses up no notice.
  const response = await fetch(source, { headers: { "HX-Request": "true", "X-Player": player } });
  if (!response.headers.has("X-Trekant") || response.status >= 500) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (page.querySelector("[data-roster]")?.dataset.roster !== roster) return location.replace(source);
  for (const part of stale) {
    const fresh = page.getElementById(part.id);
    if (!fresh) continue;
    if (fresh.textContent !== part.textContent) part.replaceChildren(...fresh.childNodes);
    document.title = page.title;
  }
}

const tryToFreshen = () => freshen().catch(() => {}); // offline, what is there has to do

if (document.querySelector("[data-awaits-an-answer]")) setInterval(() => document.hidden || tryToFreshen(), 4000);

// From the back/forward cache, it shows nothing until it is known to be this person's still.
window.addEventListener("pageshow", async ({ persisted }) => {
  if (!persisted) return;
  document.body.hidden = true;
  if ((await playingNow().catch(() => null)) !== player) return leave();
  document.body.hidden = false;
  tryToFreshen();
});

document.addEventListener("visibilitychange", async () => {
  if (document.hidden) return;
  if ((await playingNow().catch(() => player)) === player) tryToFreshen();
  else leave();
});

// Asking whether a table has changed: each second at first, and more rarely as it idles.

const MINUTE = 60_000;
const PACE = [[5 * MINUTE, 1000], [20 * MINUTE, 4000], [Infinity, 15_000]]; // [idle for less than, wait]
const OWN_TURN = 3000; // only a greeting can come
const OUT_OF_SIGHT = 30_000; // often enough for the tab's title
const GIVE_UP_UNSEEN = 120 * MINUTE;

/** `shown()` gives the page's revision and whether it waits. `changed()` brings it up to date. */
export function watchNews(address, shown, changed) {
  let stirred = Date.now();
  let timer = 0;
  let asking = false;

  function plan() {
    clearTimeout(timer);
    const idle = Date.now() - stirred;
    const { waiting } = shown();
    if (document.hidden && (!waiting || idle > GIVE_UP_UNSEEN)) return;
    const [, wait] = PACE.find(([until]) => idle < until);
    timer = setTimeout(ask, document.hidden ? OUT_OF_SIGHT : Math.max(wait, waiting ? 0 : OWN_TURN));
  }

  async function ask() {
    if (asking) return;
    asking = true;
    const patience = new AbortController();
    const limit = setTimeout(() => patience.abort(), 8000);
    try {
      const { revision } = shown();
      const { status } = await fetch(`${address}?revision=${revision}`, { signal: patience.signal });
      if (status === 200 && revision === shown().revision) {
        stirred = Date.now();
        await changed();
      }
    } catch {
      // The next question is the retry.
    }
    clearTimeout(limit);
    asking = false;
    plan();
  }

  function stir() {
    const wasSlow = Date.now() - stirred > PACE[0][0];
    stirred = Date.now();
    if (wasSlow) ask();
  }

  document.addEventListener("visibilitychange", () => (document.hidden ? plan() : (stir(), ask())));
  document.addEventListener("pointerdown", stir);
  document.addEventListener("keydown", stir);
  document.addEventListener("htmx:afterSettle", () => asking || plan());
  window.addEventListener("online", ask);
  plan();
}

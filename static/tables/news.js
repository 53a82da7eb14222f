// Asking whether a table has changed: each second at first, and more rarely as it idles.
import { causeOf } from "../site/causes.js";

const MINUTE = 60_000;
const PACE = [[5 * MINUTE, 1000], [20 * MINUTE, 4000], [Infinity, 15_000]]; // [idle for less than, wait]
const OWN_TURN = 3000; // only a greeting can come
const OUT_OF_SIGHT = 30_000; // often enough for the tab's title
const GIVE_UP_UNSEEN = 120 * MINUTE;

/** A status, or the cause of having none. Our own 200 is empty. */
async function answerTo(address, signal) {
  try {
    const response = await fetch(address, { signal });
    return [200, 511].includes(response.status) && (await response.text()) ? "foreign" : response.status;
  } catch {
    return signal.aborted ? "timeout" : "offline";
  }
}

/** `shown()` gives the page's revision and whether it waits. `changed()` brings it up to date.
 * `cutOff(text)` is told why there is no answer, and gets "" when there is one again. */
export function watchNews(address, shown, changed, cutOff) {
  let stirred = performance.now();
  let timer = 0;
  let asking = false;
  let misses = 0;

  function plan() {
    clearTimeout(timer);
    const idle = performance.now() - stirred;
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
    const { revision } = shown();
    const answer = await answerTo(`${address}?revision=${revision}`, patience.signal);
    clearTimeout(limit);
    // One question that gets lost is no trouble: the next is the retry.
    if (answer === 200 || answer === 204) {
      if (misses) cutOff("");
      misses = 0;
    } else if (++misses > 1) cutOff(`${causeOf(answer)} Vi kan ikke se, hvad de andre gør.`);
    if (answer === 200 && revision === shown().revision) {
      stirred = performance.now();
      await changed();
    }
    asking = false;
    plan();
  }

  function stir() {
    const wasSlow = performance.now() - stirred > PACE[0][0];
    stirred = performance.now();
    if (wasSlow) ask();
  }

  document.addEventListener("visibilitychange", () => (document.hidden ? plan() : (stir(), ask())));
  document.addEventListener("pointerdown", stir);
  document.addEventListener("keydown", stir);
  document.addEventListener("htmx:afterSettle", () => asking || plan());
  window.addEventListener("online", ask);
  plan();
}

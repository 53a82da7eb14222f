// A page that follows what others do asks for news each second at first, and more rarely as it idles.
import { explain, fetchStatus, onWake } from "./retries.js";

const MINUTE_MS = 60_000;
const BRISK_FOR_MS = 5 * MINUTE_MS;
const OWN_TURN_MS = 3000; // Only a greeting can come during one's own turn.
const HIDDEN_MS = 30_000; // This is often enough for the tab's title.
const GIVE_UP_HIDDEN_MS = 120 * MINUTE_MS;
const TIMEOUT_MS = 8000;

/** @param {number} idle This is how long nothing has happened, in milliseconds. */
function pollInterval(idle) {
  if (idle < BRISK_FOR_MS) return 1000;
  return idle < 20 * MINUTE_MS ? 4000 : 15_000;
}

/**
 * @param {string} address
 * @param {object} page
 * @param {() => {revision?: string, isWaiting: boolean}} page.shown This says what is on show.
 * @param {() => void} page.update This brings the page up to date.
 * @param {(text: string) => void} page.showOutage This gets "" once there are answers again.
 */
export function pollForNews(address, { shown, update, showOutage }) {
  let lastActive = performance.now();
  let timer = 0;
  let isAsking = false;
  let misses = 0;

  function schedule() {
    clearTimeout(timer);
    const idle = performance.now() - lastActive;
    const { isWaiting } = shown();
    if (document.hidden && (!isWaiting || idle > GIVE_UP_HIDDEN_MS)) return;
    const wait = Math.max(pollInterval(idle), isWaiting ? 0 : OWN_TURN_MS);
    timer = setTimeout(ask, document.hidden ? HIDDEN_MS : wait);
  }

  async function ask() {
    if (isAsking) return;
    isAsking = true;
    const { revision } = shown();
    const status = await fetchStatus(`${address}?revision=${revision}`, TIMEOUT_MS);
    if (status === 200 || status === 204) {
      if (misses) showOutage("");
      misses = 0;
    } else if (++misses > 1) {
      // A single lost question is no trouble, since the next is its retry.
      showOutage(`${explain(status)} Vi kan ikke se, hvad de andre gør.`);
    }
    if (status === 200 && revision === shown().revision) {
      lastActive = performance.now();
      update();
    }
    isAsking = false;
    schedule();
  }

  function noteActivity() {
    const wasSlow = performance.now() - lastActive > BRISK_FOR_MS;
    lastActive = performance.now();
    if (wasSlow) ask();
  }

  document.addEventListener("visibilitychange", () =>
    document.hidden ? schedule() : noteActivity(),
  );
  document.addEventListener("pointerdown", noteActivity);
  document.addEventListener("keydown", noteActivity);
  document.addEventListener("htmx:afterSettle", () => isAsking || schedule());
  onWake(ask);
  schedule();
}

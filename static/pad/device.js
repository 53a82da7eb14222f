// What a phone that lies on the table needs: a screen that stays on, and care with double taps.

const ECHO_MS = 450;
const NEAR = 24; // pixels

let isWanted = false;
let lock = null; // a promise, from the request until the browser lets go

export function stayAwake(wanted) {
  isWanted = wanted;
  if (!wanted) lock?.then((held) => held.release(), () => {});
  if (!wanted || lock || document.hidden) return;
  const forget = () => (lock = null);
  lock = navigator.wakeLock?.request("screen");
  lock?.then((held) => held.addEventListener("release", forget), forget);
}

document.addEventListener("visibilitychange", () => stayAwake(isWanted));

let latest = null; // the latest click
let guarded = null;

/** The latest tap brought other buttons under the finger, which its double must not press.
 * Everywhere else two quick taps are two taps, as in 5-5-5. */
export function ignoreEcho() {
  guarded = latest;
}

function judge(event) {
  const { clientX: x, clientY: y, timeStamp: time } = event;
  const id = event.target.closest("button, a")?.id;
  const isSoonAndNear = guarded && time - guarded.time < ECHO_MS && Math.hypot(x - guarded.x, y - guarded.y) < NEAR;
  if (isSoonAndNear && event.detail && !(id && id === guarded.id)) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    latest = { x, y, time, id };
  }
}

window.addEventListener("click", judge, { capture: true });

// A phone that lies on the table, with the score on it, must keep its screen on.

let isWanted = false;
/** @type {Promise<WakeLockSentinel> | undefined} This lasts until the browser lets go. */
let wakeLock;

/** @param {boolean} wanted */
export function stayAwake(wanted) {
  isWanted = wanted;
  if (!wanted) {
    wakeLock?.then((lock) => lock.release()).catch(() => {});
  } else if (!wakeLock && !document.hidden) {
    const forget = () => {
      wakeLock = undefined;
    };
    wakeLock = navigator.wakeLock?.request("screen");
    wakeLock?.then((lock) => lock.addEventListener("release", forget), forget);
  }
}

document.addEventListener("visibilitychange", () => stayAwake(isWanted));

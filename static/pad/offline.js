// When the server is out of reach, the pad says what is safe to do, and guards against the rest.
import { closest, find, setText } from "../site/dom.js";
import { onWake } from "../site/retries.js";

/** @import { Outbox } from "./outbox.js" */

const SLOW_MS = 2500; // After this long with no answer, the server counts as out of reach.
const SLOW = "Forbindelsen er langsom.";
const SAFE = "Spil bare videre, pointene gemmes her.";
const STAY = "Spil bare videre, men lad siden stå åben.";
const UNSAFE = "Browseren kan ikke gemme pointene, så luk ikke siden.";
const NO_WAY = "Den side kan først åbnes, når der er forbindelse igen.";

/**
 * Asks the service worker to keep some pages, and reports whether it has them. Plain http has no
 * worker, and a private window may refuse one.
 * @param {string} worker
 * @param {string[]} pages
 * @param {(areKept: boolean) => void} report
 */
function keepPages(worker, pages, report) {
  async function ask() {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => report(data);
    navigator.serviceWorker.register(worker).catch(() => {}); // Offline, an earlier one will do.
    (await navigator.serviceWorker.ready).active?.postMessage(pages, [port2]);
  }
  if (!navigator.serviceWorker) return () => {};
  navigator.serviceWorker.addEventListener("controllerchange", ask);
  ask();
  return ask;
}

/**
 * Gives a function to call whenever the outbox may have changed.
 * @param {HTMLElement} page
 * @param {Outbox} outbox
 * @param {(text: string) => void} notify
 */
export function watchConnection(page, outbox, notify) {
  const { worker = "", pages = "" } = page.dataset;
  const kept = [...new Set([...pages.split(" "), outbox.pad.rules.address])];
  // The line takes the place of the tabs that need a network, so that no key moves.
  const status = find(page, "#unsaved");
  find(document, ".top").prepend(status);
  let hasWorker = false;
  let awaited = "";
  let slowTimer = 0;
  let isSlow = false;

  const canReopen = () => hasWorker && !outbox.isUnsafe && !outbox.isGone;
  const isCutOff = () => Boolean(outbox.trouble) || isSlow || !navigator.onLine;

  function update() {
    const next = outbox.waiting[0]?.tap ?? "";
    if (next !== awaited) {
      [awaited, isSlow] = [next, false];
      clearTimeout(slowTimer);
      slowTimer = setTimeout(() => {
        isSlow = Boolean(awaited);
        update();
      }, SLOW_MS);
    }
    const cause = outbox.trouble || (isSlow ? SLOW : "");
    const advice = outbox.isGone ? "" : outbox.isUnsafe ? UNSAFE : hasWorker ? SAFE : STAY;
    setText(status, cause && `${cause} ${advice}`);
    status.classList.toggle("is-unsafe", outbox.isUnsafe || outbox.isGone);
    document.body.classList.toggle("cut-off", Boolean(cause) && !outbox.isGone);
    document.documentElement.classList.toggle("must-stay", !canReopen());
  }

  const askAgain = keepPages(worker, kept, (areKept) => {
    hasWorker = areKept;
    update();
  });
  onWake(() => hasWorker || askAgain());
  window.addEventListener("offline", () => outbox.sync());

  window.addEventListener("beforeunload", (event) => {
    const wouldLose = outbox.isUnsafe && outbox.waiting.length > 0;
    const wouldClose = isCutOff() && !canReopen() && !outbox.isGone;
    if (!(wouldLose || wouldClose) || outbox.isStale) return;
    event.preventDefault();
    event.returnValue = true; // Chromium before 119 asks only for this.
  });

  document.addEventListener("click", (event) => {
    const link = closest(event.target, "a", HTMLAnchorElement);
    if (!link || event.defaultPrevented || link.pathname === location.pathname) return;
    const isKept = canReopen() && kept.includes(link.pathname + link.search);
    if (isKept || outbox.isGone || !(outbox.trouble || !navigator.onLine)) return;
    event.preventDefault();
    notify(NO_WAY);
    outbox.sync();
  });
  return update;
}

// The daily result is celebrated, can be shared, and counts down to the next round.
import { findAll, make } from "../site/dom.js";
import { throwConfetti } from "../site/motion.js";
import "../site/share.js";

/** @param {import("../site/dom.js").PageElement} clock */
function countDown(clock) {
  // The server counts the seconds, since the device's own clock may be wrong.
  const due = Date.now() + Number(clock.dataset.countdown) * 1000;
  const timer = setInterval(() => {
    const minutes = Math.ceil((due - Date.now()) / 60_000);
    clock.textContent = `${Math.floor(minutes / 60)} t. ${minutes % 60} min.`;
    if (minutes > 0) return;
    clearInterval(timer);
    const link = make("a", { href: clock.dataset.next, textContent: "En ny runde er klar" });
    clock.parentElement?.replaceChildren(link);
  }, 1000);
}

for (const clock of findAll(document, "[data-countdown]")) countDown(clock);
for (const moment of findAll(document, ".fresh .with-medal")) throwConfetti(moment);

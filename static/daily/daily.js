// The result page: sharing, and the countdown to the next round.
import "../site/share.js";

function countDown(clock) {
  // From the server's count, since the device's own clock may be wrong.
  const due = Date.now() + clock.dataset.countdown * 1000;
  const timer = setInterval(() => {
    const minutes = Math.ceil((due - Date.now()) / 60000);
    clock.textContent = `${Math.floor(minutes / 60)} t. ${minutes % 60} min.`;
    if (minutes > 0) return;
    clearInterval(timer);
    const link = Object.assign(document.createElement("a"), { href: clock.dataset.next, textContent: "En ny runde er klar" });
    clock.parentElement.replaceChildren(link);
  }, 1000);
}

document.querySelectorAll("[data-countdown]").forEach(countDown);

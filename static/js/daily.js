// The result page: sharing, and the countdown to the next round.

function offerSharing(share) {
  const text = share.querySelector("textarea");
  const status = share.querySelector("[role=status]");

  async function copy() {
    try {
      await navigator.clipboard.writeText(text.value); // undefined on plain http
      status.textContent = "Teksten er kopieret. Sæt den ind, hvor du vil.";
    } catch {
      text.focus();
      text.select();
      status.textContent = "Teksten er markeret, så du selv kan kopiere den.";
    }
  }

  async function send() {
    try {
      await navigator.share({ text: text.value });
    } catch (error) {
      if (error.name !== "AbortError") await copy(); // no share sheet here
    }
  }

  share.querySelector("[data-share]").addEventListener("click", send);
  share.querySelector("[data-copy]").addEventListener("click", copy);
  share.querySelector(".choices").hidden = false;
}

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

document.querySelectorAll("#share").forEach(offerSharing);
document.querySelectorAll("[data-countdown]").forEach(countDown);

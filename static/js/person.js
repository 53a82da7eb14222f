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

// From the back/forward cache, it shows nothing until it is known to be this person's still.
window.addEventListener("pageshow", async ({ persisted }) => {
  if (!persisted) return;
  document.body.hidden = true;
  if ((await playingNow().catch(() => null)) === player) document.body.hidden = false;
  else leave();
});

document.addEventListener("visibilitychange", async () => {
  if (!document.hidden && (await playingNow().catch(() => player)) !== player) leave();
});

// The switch in push/switch.html. It is a custom element, so it works whenever a swap brings it.
import { Refusal, dismissMessagesAbout, isSubscribed, subscribe, unsubscribe } from "./subscription.js";

const NOTES = {
  on: "Du får besked på denne enhed, når du spiller med andre via et link.",
  busy: "Et øjeblik …",
  unanswered: "Browseren gav ikke lov. Tryk igen, og vælg »Tillad«.",
  denied: "Notifikationer fra denne side er blokeret. Tillad dem i browserens eller enhedens indstillinger, og prøv igen.",
  failed: "Det lykkedes ikke. Tjek din forbindelse, og prøv igen. Det virker ikke i private vinduer.",
  install:
    "På iPhone og iPad skal spillet først ligge på hjemmeskærmen: Tryk på Del i Safari, vælg »Føj til hjemmeskærm«, " +
    "og åbn spillet derfra. Mangler dine spil dér, så tryk på Flyt til ny telefon under Min side her, og skriv koden dér. Det kræver iOS 16.4 eller nyere.",
  unsupported: "Denne browser kan ikke give dig besked.",
};

const isSupported = "serviceWorker" in navigator && "PushManager" in window && "Notification" in window;
const isIosBrowser = navigator.standalone === false;

// Kept here, since a swap may replace the element at any moment.
const state = { on: false, busy: false, note: "" };
let checked; // settles when it is known whether the switch is on

const switches = () => [...document.querySelectorAll("push-switch")];

function update(changes) {
  Object.assign(state, changes);
  for (const element of switches()) element.draw();
}

function check(urls) {
  checked = isSubscribed(urls).then(
    (on) => on !== state.on && update({ on, note: "" }),
    () => {}, // offline: a tap will say so
  );
}

async function turnOn(urls) {
  const permission = await Notification.requestPermission(); // first, while the tap still counts
  if (permission !== "granted") return { note: permission === "denied" ? NOTES.denied : NOTES.unanswered };
  await checked;
  await subscribe(urls);
  return { on: true, note: NOTES.on };
}

async function turnOff(urls) {
  await checked;
  await unsubscribe(urls);
  return { on: false, note: "" };
}

async function toggle(urls) {
  if (!isSupported) return update({ note: isIosBrowser ? NOTES.install : NOTES.unsupported });
  if (state.busy) return;
  update({ busy: true, note: NOTES.busy });
  try {
    update({ ...(await (state.on ? turnOff : turnOn)(urls)), busy: false });
  } catch (error) {
    update({ busy: false, note: error instanceof Refusal ? error.message : NOTES.failed });
  }
}

class PushSwitch extends HTMLElement {
  connectedCallback() {
    const urls = { ...this.dataset };
    this.querySelector("button").onclick = () => toggle(urls);
    this.hidden = false;
    this.draw();
    if (isSupported && !checked) check(urls);
  }

  draw() {
    this.querySelector("button").setAttribute("aria-checked", state.on);
    this.querySelector("i").textContent = state.on ? "Til" : "Fra";
    this.querySelector("[role=status]").textContent = state.note;
  }
}

// Over plain http no browser can do it, and the switch stays hidden.
if (window.isSecureContext) customElements.define("push-switch", PushSwitch);

function dismiss() {
  if (isSupported && !document.hidden) dismissMessagesAbout(location.pathname).catch(() => {});
}

function onReturn() {
  if (document.hidden || !isSupported || state.busy) return;
  // The permission, or who is signed in, may have changed while the page was away.
  const [element] = switches();
  if (element) check({ ...element.dataset });
  else checked = undefined;
}

document.addEventListener("visibilitychange", onReturn);
// A message can also arrive while its page is open: beside another window, or at all on Apple's devices.
for (const type of ["pageshow", "visibilitychange", "focus", "pointerdown", "keydown"]) addEventListener(type, dismiss);
dismiss();

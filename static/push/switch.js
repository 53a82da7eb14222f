// The switch in templates/push/switch.html keeps this browser's push subscription in step with the
// server. Each switch is for one topic. It is a custom element, so that a swap may bring it.
import { find, findAll, findIfAny } from "../site/dom.js";

/** @typedef {{state: string, on: string, off: string, worker: string}} Addresses */
/**
 * @typedef {object} ServerState
 * @property {string | null} endpoint This is where the player's messages go on this device.
 * @property {string[]} topics
 * @property {number[]} people These get messages on this device.
 * @property {string} key
 * @property {string} csrf
 */

const TIMEOUT_MS = 20_000; // A browser that cannot reach its push service may never answer.
const NOTES = {
  busy: "Et øjeblik …",
  unanswered: "Browseren gav ikke lov. Tryk igen, og vælg »Tillad«.",
  denied:
    "Notifikationer fra denne side er blokeret. " +
    "Tillad dem i browserens eller enhedens indstillinger, og prøv igen.",
  failed:
    "Det lykkedes ikke. Tjek din forbindelse, og prøv igen. Det virker ikke i private vinduer.",
  unsupported: "Denne browser kan ikke give dig besked.",
};

const isSupported =
  "serviceWorker" in navigator && "PushManager" in window && "Notification" in window;
const isIosBrowser = navigator.standalone === false;

// The state is kept outside the elements, since a swap may replace them at any moment. The note is
// about the topic that was last tapped.
const state = { topics: /** @type {string[]} */ ([]), isBusy: false, tapped: "", note: "" };
/** @type {Promise<void> | undefined} This settles when it is known which topics are on. */
let checked;

/** A refusal's message is the server's reason, in Danish. */
class Refusal extends Error {}

/**
 * @template T
 * @param {Promise<T>} promise
 * @returns {Promise<T>}
 */
function withTimeout(promise) {
  const late = new Promise((_, reject) => setTimeout(reject, TIMEOUT_MS, new Error("timed out")));
  return Promise.race([promise, late]);
}

/**
 * @param {string} address
 * @param {RequestInit} [options]
 */
async function ask(address, options) {
  const headers = { "X-Player": document.body.dataset.player ?? "", ...options?.headers };
  // A redirect means that someone else has taken the device.
  const response = await withTimeout(fetch(address, { ...options, headers, redirect: "error" }));
  if (response.status === 400) throw new Refusal((await response.json()).error);
  if (!response.ok) throw new Error(`${address} answered ${response.status}`);
  return response;
}

/**
 * @param {Addresses} addresses
 * @returns {Promise<ServerState>}
 */
async function serverState(addresses) {
  return (await ask(addresses.state)).json();
}

/**
 * @param {string} address
 * @param {ServerState} server
 * @param {Record<string, string>} fields
 */
function post(address, { csrf }, fields) {
  const body = new URLSearchParams(fields);
  return ask(address, { method: "POST", headers: { "X-CSRFToken": csrf }, body });
}

async function browserSubscription() {
  return (await navigator.serviceWorker.getRegistration())?.pushManager.getSubscription();
}

/** @param {string} base64url */
function keyBytes(base64url) {
  const text = atob(base64url.replace(/-/g, "+").replace(/_/g, "/"));
  return Uint8Array.from(text, (character) => character.charCodeAt(0));
}

/**
 * Always makes a new subscription, since the service may have ended the old one.
 * @param {Addresses} addresses
 * @param {{topic: string} | {renewal: string}} purpose
 */
async function subscribe(addresses, purpose) {
  const server = await serverState(addresses);
  await navigator.serviceWorker.register(addresses.worker);
  const { pushManager } = await withTimeout(navigator.serviceWorker.ready);
  await (await pushManager.getSubscription())?.unsubscribe();
  const options = { userVisibleOnly: true, applicationServerKey: keyBytes(server.key) };
  const { endpoint = "", keys } = (await withTimeout(pushManager.subscribe(options))).toJSON();
  await post(addresses.on, server, { endpoint, ...keys, ...purpose });
}

/**
 * Lists the topics whose messages come here, and renews a subscription that has gone stale.
 * @param {Addresses} addresses
 */
async function subscribedTopics(addresses) {
  if (Notification.permission !== "granted") return [];
  const [server, own] = await Promise.all([serverState(addresses), browserSubscription()]);
  const key = own?.options.applicationServerKey;
  const hasOurKey = key && String(new Uint8Array(key)) === String(keyBytes(server.key));
  const isStale = server.endpoint && (own?.endpoint !== server.endpoint || !hasOurKey);
  if (isStale) await subscribe(addresses, { renewal: "1" });
  return server.topics;
}

/** @param {Partial<typeof state>} changes */
function update(changes) {
  Object.assign(state, changes);
  for (const element of switches()) element.draw();
}

/** @param {Addresses} addresses */
function check(addresses) {
  checked = subscribedTopics(addresses).then(
    (topics) => {
      if (String(topics) !== String(state.topics)) update({ topics, note: "" });
    },
    () => {}, // If the device is offline, the next tap says so.
  );
}

/**
 * Sends the choices that go with a topic, such as a reminder's hour.
 * @param {PushSwitch} element
 */
async function saveChoices(element) {
  const form = findIfAny(element, "form", HTMLFormElement);
  if (!form) return;
  const fields = [...new FormData(form)].map(([name, value]) => [name, String(value)]);
  await post(form.action, await serverState(element.addresses), Object.fromEntries(fields));
}

/** @param {PushSwitch} element */
async function turnOn(element) {
  // This comes first, since a browser asks only while the tap is fresh.
  const permission = await Notification.requestPermission();
  if (permission === "denied") return { note: NOTES.denied };
  if (permission !== "granted") return { note: NOTES.unanswered };
  await checked;
  await saveChoices(element);
  await subscribe(element.addresses, { topic: element.topic });
  return { topics: (await serverState(element.addresses)).topics, note: element.dataset.done };
}

/** @param {PushSwitch} element */
async function turnOff({ addresses, topic }) {
  await checked;
  await post(addresses.off, await serverState(addresses), { topic });
  const { topics, people } = await serverState(addresses);
  // The server sends no more, so it does not matter if the browser fails to tell its service.
  const end = async () => (await browserSubscription())?.unsubscribe();
  if (!people.length) await withTimeout(end()).catch(() => {});
  return { topics, note: "" };
}

/** @param {PushSwitch} element */
async function changeChoices(element) {
  await saveChoices(element);
  return { note: element.dataset.done };
}

/**
 * @param {PushSwitch} element
 * @param {(element: PushSwitch) => Promise<Partial<typeof state>>} change
 */
async function attempt(element, change) {
  if (state.isBusy) return;
  update({ tapped: element.topic, note: isIosBrowser ? "" : NOTES.unsupported });
  if (!isSupported) return element.scrollIntoView({ block: "center" });
  update({ isBusy: true, note: NOTES.busy });
  try {
    update({ ...(await change(element)), isBusy: false });
  } catch (error) {
    update({ isBusy: false, note: error instanceof Refusal ? error.message : NOTES.failed });
  }
}

class PushSwitch extends HTMLElement {
  get addresses() {
    const { state = "", on = "", off = "", worker = "" } = this.dataset;
    return { state, on, off, worker };
  }

  get topic() {
    return this.dataset.topic ?? "";
  }

  get isOn() {
    return state.topics.includes(this.topic);
  }

  connectedCallback() {
    find(this, "button").onclick = () => attempt(this, this.isOn ? turnOff : turnOn);
    this.onchange = () => this.isOn && attempt(this, changeChoices);
    this.hidden = false;
    this.draw();
    if (isSupported && !checked) check(this.addresses);
  }

  draw() {
    const wasTapped = state.tapped === this.topic;
    find(this, "button").setAttribute("aria-checked", String(this.isOn));
    find(this, "[role=status]").textContent = wasTapped ? state.note : "";
    find(this, ".install", HTMLElement).hidden = !(wasTapped && isIosBrowser && !isSupported);
  }
}

function switches() {
  return findAll(document, "push-switch:defined", PushSwitch);
}

/** Closes this player's messages about the page on show, since they have done their work. */
async function closeMessages() {
  if (!isSupported || document.hidden) return;
  const paths = [location.pathname, `${location.pathname}invitation/`];
  paths.push(...findAll(document, "[data-answers]").map(({ dataset }) => dataset.answers ?? ""));
  const registration = await navigator.serviceWorker.getRegistration();
  for (const message of (await registration?.getNotifications()) ?? []) {
    if (!paths.includes(message.data?.path)) continue;
    // On a shared device a message's address has a query, and its tag says whom it is for.
    const isOwn = !message.data.search || message.tag.endsWith(`-${document.body.dataset.player}`);
    if (isOwn) message.close();
  }
}

// No browser can subscribe over plain http, so the switch stays hidden there.
if (window.isSecureContext) customElements.define("push-switch", PushSwitch);

// The permission, or who is signed in, may have changed while the page was away.
document.addEventListener("visibilitychange", () => {
  if (document.hidden || !isSupported || state.isBusy) return;
  const [element] = switches();
  if (element) check(element.addresses);
  else checked = undefined;
});

// A message can arrive while its page is open: beside another window, or on any Apple device.
const tryToCloseMessages = () => closeMessages().catch(() => {});
for (const type of ["pageshow", "visibilitychange", "focus", "pointerdown", "keydown"]) {
  window.addEventListener(type, tryToCloseMessages);
}
tryToCloseMessages();

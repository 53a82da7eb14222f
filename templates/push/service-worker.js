// This worker shows push messages, and lets the score pad and the rules open with no network. It
// keeps only pages that are the same for everyone: static/pad/copies.js has what is on a pad.
// It is a Django template whose tags stand in comments and strings, so that it is valid JavaScript.
// Its types keep their braces apart, since Django would take two for a variable.
// {% load static %}

/** @typedef { {title: string, body: string, url: string, tag: string, to?: number} } Message */

const worker = /** @type {ServiceWorkerGlobalScope & typeof globalThis} */ (self);
const TIMEOUT_MS = 5000;
// This is shown in place of a message for someone who has left, since Safari ends a subscription
// after three messages that show nothing, and others on the device may share it.
const MISPLACED = {
  title: "Trekantdomino",
  body: "Der kom en besked til en spiller, som ikke længere får beskeder her.",
  url: "/",
  tag: "misplaced",
};

const CACHES = "trekant-";
// An upgrade changes this line, and so the browser installs the worker anew.
const CACHE = `${CACHES}{{ site.edition }}`;
const LAST_RESORT_MS = 20_000; // For a page that is not kept, slow is better than not at all.
const STATIC = "{% get_static_prefix %}";
const BLANK_PAD = "{% url 'games:pad_blank' %}";
const PADS = "{% url 'games:pads' %}";
const RULES = "{% url 'pages:rules' %}";

worker.addEventListener("install", (event) => event.waitUntil(renewPages()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("message", (event) => event.waitUntil(keepFor(event.ports[0], event.data)));
worker.addEventListener("fetch", (event) => {
  const standIn = standInFor(event.request);
  if (standIn) event.respondWith(answer(event.request, standIn));
});
worker.addEventListener("push", (event) => event.data && event.waitUntil(show(event.data.json())));
worker.addEventListener("pushsubscriptionchange", (event) => event.waitUntil(renew()));
worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(goTo(event.notification.data));
});

/** @param {RequestInfo} address */
const kept = (address) => caches.match(address, { cacheName: CACHE, ignoreVary: true });

const ourCaches = async () => (await caches.keys()).filter((name) => name.startsWith(CACHES));

/**
 * Keeps a page, after the scripts and styles that it names, so that it is never there without them.
 * @param {string} address
 */
async function keep(address) {
  const cache = await caches.open(CACHE);
  const page = await fetch(address, { cache: "no-cache" });
  if (!page.ok || page.redirected) throw new Error(`${address} answered ${page.status}.`);
  const named = (await page.clone().text()).matchAll(/ (?:href|src)="([^"]+)"/g);
  const files = [...named].map(([, path]) => path).filter((path) => path.startsWith(STATIC));
  await cache.addAll([...new Set(files)]);
  await cache.put(address, page);
}

/**
 * Keeps the pages that a pad asks for, and tells it when they are there.
 * @param {MessagePort} pad
 * @param {string[]} pages
 */
async function keepFor(pad, pages) {
  const tell = async () => pad.postMessage((await Promise.all(pages.map(kept))).every(Boolean));
  await tell();
  await Promise.allSettled(pages.map(keep));
  await tell();
}

/** Fetches what an earlier edition kept. If that fails, the earlier worker goes on for now. */
async function renewPages() {
  for (const name of await ourCaches()) {
    const addresses = (await (await caches.open(name)).keys()).map(({ url }) => url);
    const pages = addresses.filter((each) => !new URL(each).pathname.startsWith(STATIC));
    await Promise.all(pages.map(keep));
  }
  await worker.skipWaiting();
}

async function takeOver() {
  const earlier = (await ourCaches()).filter((name) => name !== CACHE);
  await Promise.all(earlier.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * Names what can answer a request in the network's place. The blank pad also stands in for any
 * other page, such as the one that the home screen's icon opens, and shows the way to the pad.
 * @param {Request} request
 */
function standInFor({ method, mode, url }) {
  const { pathname } = new URL(url);
  if (method !== "GET") return "";
  if (mode !== "navigate") return pathname.startsWith(STATIC) ? url : "";
  return pathname === RULES ? url : BLANK_PAD;
}

/**
 * Asks the network first. A weak signal never fails, so it gets only so long.
 * @param {Request} request
 * @param {string} standIn
 * @returns {Promise<Response>}
 */
async function answer(request, standIn) {
  const asked = fetch(request);
  const isPad = new RegExp(`^${PADS}\\d+/$`).test(new URL(request.url).pathname);
  const isKept = isPad || standIn !== BLANK_PAD;
  const late = new Promise((resolve) => setTimeout(resolve, isKept ? TIMEOUT_MS : LAST_RESORT_MS));
  const response = await Promise.race([asked.catch(() => {}), late]);
  // After an upgrade a kept page's files are gone, and a proxy answers for a server that is down.
  const isMissing = request.mode !== "navigate" && response?.status === 404;
  const isDown = isKept && response?.status >= 500;
  return response && !isMissing && !isDown ? response : ((await kept(standIn)) ?? asked);
}

/** @param {string} path */
async function pagesAt(path) {
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  return pages.filter((page) => new URL(page.url).pathname === path);
}

/** @returns {Promise<{people: number[], key: string, csrf: string}>} */
async function serverState() {
  const signal = AbortSignal.timeout?.(TIMEOUT_MS);
  return (await fetch("{% url 'games:push' %}", { signal })).json();
}

/**
 * The service may have held a message for hours, and its person may have left this browser since.
 * @param {number} person
 */
async function isStillFor(person) {
  const state = await serverState().catch(() => null);
  return !state || state.people.includes(person);
}

async function renew() {
  const { people, key, csrf } = await serverState();
  if (!people.length) return;
  const options = { userVisibleOnly: true, applicationServerKey: key };
  const subscription = await worker.registration.pushManager.subscribe(options);
  const { endpoint = "", keys } = subscription.toJSON();
  const body = new URLSearchParams({ endpoint, ...keys, renewal: "1" });
  const headers = { "X-CSRFToken": csrf };
  await fetch("{% url 'games:push_on' %}", { method: "POST", headers, body });
}

/** @param {Message} message */
async function show(message) {
  const isMisplaced = message.to && !(await isStillFor(message.to));
  const { title, body, url, tag } = isMisplaced ? MISPLACED : message;
  // On a shared device, the query says whom the message is for. An open page may be another's.
  const { pathname: path, search } = new URL(url, worker.location.origin);
  const isWatching = !search && (await pagesAt(path)).some((page) => page.focused);
  if (isWatching && !(await mustAlwaysShow())) return;
  await worker.registration.showNotification(title, {
    body,
    tag,
    data: search ? { path, search } : { path },
    lang: "da",
    icon: "{% static 'img/icon-192.png' %}",
    ...(isWatching || isMisplaced ? { silent: true } : { renotify: Boolean(tag) }),
  });
}

/** Apple ends a subscription whose messages are not shown. */
async function mustAlwaysShow() {
  const subscription = await worker.registration.pushManager.getSubscription();
  return subscription !== null && new URL(subscription.endpoint).hostname.endsWith(".apple.com");
}

/** @param { {path: string, search?: string} } address */
async function goTo({ path, search = "" }) {
  const [page] = search ? [] : await pagesAt(path);
  return page ? page.focus() : worker.clients.openWindow(worker.location.origin + path + search);
}

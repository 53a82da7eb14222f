// This worker shows push messages. It handles no requests, and caches nothing.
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

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("push", (event) => event.data && event.waitUntil(show(event.data.json())));
worker.addEventListener("pushsubscriptionchange", (event) => event.waitUntil(renew()));
worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(goTo(event.notification.data));
});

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

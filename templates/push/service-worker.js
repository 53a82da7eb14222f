// Shows push messages. It handles no requests, and caches nothing. {% load static %}

const PATIENCE = 5000;
// Shown in place of a message for someone who has left, since Safari ends a subscription after
// three messages that show nothing, and others on the device may share it.
const MISPLACED = {
  title: "Trekantdomino",
  body: "Der kom en besked til en spiller, som ikke længere får beskeder her.",
  url: "/",
  tag: "misplaced",
};

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("push", (event) => event.waitUntil(show(event.data.json())));
self.addEventListener("pushsubscriptionchange", (event) => event.waitUntil(renew()));
self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(goTo(event.notification.data));
});

async function pagesAt(path) {
  const pages = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  return pages.filter((page) => new URL(page.url).pathname === path);
}

async function serverState() {
  const signal = AbortSignal.timeout?.(PATIENCE);
  return (await fetch("{% url 'games:push' %}", { signal })).json();
}

// The service may have held a message for hours, and its person may have left this browser since.
async function isStillFor(person) {
  const state = await serverState().catch(() => null);
  return !state || state.people.includes(person);
}

async function renew() {
  const { people, key, csrf } = await serverState();
  if (!people.length) return;
  const subscription = await self.registration.pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  const { endpoint, keys } = subscription.toJSON();
  const body = new URLSearchParams({ endpoint, ...keys, renewal: 1 });
  await fetch("{% url 'games:push_on' %}", { method: "POST", headers: { "X-CSRFToken": csrf }, body });
}

async function show(message) {
  const isMisplaced = message.to && !(await isStillFor(message.to));
  const { title, body, url, tag } = isMisplaced ? MISPLACED : message;
  // On a shared device, the query says whom it is for. An open page may then be another's.
  const { pathname: path, search } = new URL(url, self.location.origin);
  const isWatching = !search && (await pagesAt(path)).some((page) => page.focused);
  if (isWatching && !(await mustAlwaysShow())) return;
  await self.registration.showNotification(title, {
    body,
    tag,
    data: search ? { path, search } : { path },
    lang: "da",
    icon: "{% static 'img/icon-192.png' %}",
    ...(isWatching || isMisplaced ? { silent: true } : { renotify: Boolean(tag) }),
  });
}

// Apple ends a subscription whose messages are not shown.
async function mustAlwaysShow() {
  const subscription = await self.registration.pushManager.getSubscription();
  return Boolean(subscription) && new URL(subscription.endpoint).hostname.endsWith(".apple.com");
}

async function goTo({ path, search = "" }) {
  const [page] = search ? [] : await pagesAt(path);
  return page ? page.focus() : self.clients.openWindow(self.location.origin + path + search);
}

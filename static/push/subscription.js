// This browser's push subscription, kept in step with the server. `urls` are from push/switch.html.

/** The server's reason, in Danish. */
export class Refusal extends Error {}

const PATIENCE = 20_000; // a browser that cannot reach its push service may never answer

function inTime(promise) {
  const late = new Promise((_, reject) => setTimeout(reject, PATIENCE, new Error("timed out")));
  return Promise.race([promise, late]);
}

async function ask(url, options) {
  const headers = { "X-Player": document.body.dataset.player ?? "", ...options?.headers };
  const response = await inTime(fetch(url, { ...options, headers, redirect: "error" })); // another's page
  if (response.status === 400) throw new Refusal((await response.json()).error);
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  return response;
}

const serverState = async (urls) => (await ask(urls.state)).json();

function post(url, { csrf }, fields) {
  return ask(url, { method: "POST", headers: { "X-CSRFToken": csrf }, body: new URLSearchParams(fields) });
}

async function browserSubscription() {
  return (await navigator.serviceWorker.getRegistration())?.pushManager.getSubscription();
}

function keyBytes(base64url) {
  return Uint8Array.from(atob(base64url.replace(/-/g, "+").replace(/_/g, "/")), (c) => c.charCodeAt(0));
}

/** Needs permission. Always a new subscription, since the service may have ended the old one. */
export async function subscribe(urls) {
  const state = await serverState(urls);
  await navigator.serviceWorker.register(urls.worker);
  const { pushManager } = await inTime(navigator.serviceWorker.ready);
  await (await pushManager.getSubscription())?.unsubscribe();
  const options = { userVisibleOnly: true, applicationServerKey: keyBytes(state.key) };
  const { endpoint, keys } = (await inTime(pushManager.subscribe(options))).toJSON();
  await post(urls.on, state, { endpoint, ...keys });
}

export async function unsubscribe(urls) {
  const state = await serverState(urls);
  await post(urls.off, state, {});
  if (state.is_shared) return; // another person on this device still gets messages
  // The server sends no more, so it does not matter if the browser fails to tell its service.
  await inTime(browserSubscription().then((old) => old?.unsubscribe())).catch(() => {});
}

/** Whether this player's messages come here. Renews a subscription that has gone stale. */
export async function isSubscribed(urls) {
  if (Notification.permission !== "granted") return false;
  const [state, own] = await Promise.all([serverState(urls), browserSubscription()]);
  if (!state.endpoint) return false;
  const hasOurKey = String(new Uint8Array(own?.options.applicationServerKey)) === String(keyBytes(state.key));
  if (own?.endpoint !== state.endpoint || !hasOurKey) await subscribe(urls);
  return true;
}

const isOwn = ({ data, tag }) => !data.search || tag.endsWith(`-${document.body.dataset.player}`);

/** A message about the page that is being looked at has done its work. */
export async function dismissMessagesAbout(path) {
  const shown = await (await navigator.serviceWorker.getRegistration())?.getNotifications();
  for (const message of shown ?? []) if ([path, `${path}invitation/`].includes(message.data?.path) && isOwn(message)) message.close();
}

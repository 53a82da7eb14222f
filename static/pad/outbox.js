// A score pad's taps on their way to the server: in order, one at a time, and again until answered.
// Each has an id, so the server writes it once. They wait in the browser's storage, past a reload.
import { causeOf, onFailure } from "../site/causes.js";
import { recall, store } from "../site/storage.js";

const RETRY_SECONDS = [1, 2, 4, 8, 15]; // and the last, for as long as it takes
const NOT_FOUND = "Pointblokken er slettet, eller du er logget ud.";

const newId = () => [...crypto.getRandomValues(new Uint8Array(10))].map((each) => (each % 36).toString(36)).join("");

/** `changed` is called whenever `waiting` or `trouble` may have changed. */
export function openOutbox(form, changed) {
  const address = new URL(form.action).pathname;
  const key = `pad ${address}`;
  const stored = () => JSON.parse(recall("localStorage", key)) ?? [];
  const answered = new Set();
  let isBusy = false;
  let attempts = 0;
  let timer = 0;

  const outbox = {
    waiting: stored(),
    trouble: "",
    add(fields) {
      const tap = { ...fields, tap: newId() };
      outbox.waiting.push(tap);
      keep();
      if (!outbox.trouble) send();
      return tap;
    },
    send,
  };

  /** Another tab may have stored taps of its own. */
  function keep() {
    const all = new Map([...stored(), ...outbox.waiting].map((each) => [each.tap, each]));
    const left = [...all.values()].filter(({ tap }) => !answered.has(tap));
    store("localStorage", key, left.length ? JSON.stringify(left) : "");
  }

  function ask(verb, values) {
    isBusy = true;
    clearTimeout(timer);
    htmx.ajax(verb, address, { source: form, values }).catch(() => {}); // also an event
  }

  function send() {
    if (!isBusy && outbox.waiting.length) ask("post", { seat: "", ...outbox.waiting[0] });
  }

  function catchUp() {
    if (isBusy || document.hidden) return;
    if (outbox.waiting.length) send();
    else ask("get", {}); // it may have been written on elsewhere
  }

  form.addEventListener("pad:answered", ({ detail }) => {
    answered.add(detail.tap);
    outbox.waiting = outbox.waiting.filter(({ tap }) => tap !== detail.tap);
    [outbox.trouble, attempts] = ["", 0];
    keep();
  });

  onFailure(form, (cause, { requestConfig }) => {
    if (requestConfig.verb === "post") outbox.trouble = cause === 404 ? NOT_FOUND : `${causeOf(cause)} Spil bare videre.`;
    changed();
  });

  form.addEventListener("htmx:afterRequest", ({ detail: { requestConfig } }) => {
    const tap = requestConfig.formData.get("tap");
    const seconds = tap && !answered.has(tap) ? RETRY_SECONDS[Math.min(attempts++, RETRY_SECONDS.length - 1)] : 0;
    isBusy = false;
    timer = setTimeout(send, seconds * 1000);
    changed();
  });

  window.addEventListener("online", catchUp);
  window.addEventListener("pageshow", ({ persisted }) => persisted && catchUp());
  document.addEventListener("visibilitychange", catchUp);
  return outbox;
}

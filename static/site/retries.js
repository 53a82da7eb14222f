// Every page that talks to the server learns here why a request failed, what to tell the player,
// and when to try again.
import { findAll } from "./dom.js";

/** @typedef {"offline" | "portal" | "timeout" | number} Cause A number is an HTTP status. */

/** @type {Partial<Record<Cause, string>>} */
const EXPLANATIONS = {
  offline: "Der er ingen forbindelse.",
  portal: "Der er ingen forbindelse til os. Måske skal du logge ind på netværket.",
  timeout: "Serveren er længe om at svare.",
  403: "Siden har været åben længe.",
  429: "Der er meget travlt lige nu.",
};
/** @type {Cause[]} */
const PORTAL_STATUSES = [200, 511]; // A Wi-Fi portal answers in our place with one of these.

/** @param {Cause} cause */
export const explain = (cause) => EXPLANATIONS[cause] ?? "Noget gik galt hos os.";

/**
 * Sends a form through htmx, with some of its values replaced.
 * @param {string} verb
 * @param {string} path
 * @param {Element} form
 * @param {HtmxValues} values
 */
export function send(verb, path, form, values) {
  htmx.ajax(verb, path, { source: form, values }).catch(() => {}); // `onFailure` hears of it.
}

/**
 * Gives a function that sends a request again, with the values that it had.
 * @param {HtmxRequestConfig} request
 */
export function repeaterOf({ verb, elt, formData }) {
  // The form's own CSRF token is the newest, so the old one is left out.
  const { csrfmiddlewaretoken, ...values } = Object.fromEntries(formData);
  return () => send(verb, elt.getAttribute(`hx-${verb}`) ?? "", elt, values);
}

/**
 * Reports each htmx request from inside `root` that fails.
 * @param {HTMLElement} root
 * @param {(cause: Cause, request: HtmxRequestConfig) => void} report
 */
export function onFailure(root, report) {
  root.addEventListener("htmx:sendError", ({ detail }) => report("offline", detail.requestConfig));
  root.addEventListener("htmx:timeout", ({ detail }) => report("timeout", detail.requestConfig));
  // We abort a request that only reads when a newer replaces it. Only the browser aborts the rest.
  root.addEventListener("htmx:sendAbort", ({ detail: { requestConfig } }) => {
    const { verb, elt } = requestConfig;
    if (verb === "post" || elt.id === "act") report("offline", requestConfig);
  });
  // A portal's page must not be swapped in.
  root.addEventListener("htmx:beforeOnLoad", (event) => {
    const { xhr, requestConfig } = event.detail;
    if (xhr.getResponseHeader("X-Trekant") || !PORTAL_STATUSES.includes(xhr.status)) return;
    event.preventDefault();
    report("portal", requestConfig);
  });
  root.addEventListener("htmx:responseError", ({ detail: { xhr, requestConfig } }) => {
    // The server sends a new CSRF token when it refuses an old one, so that a retry can pass.
    const token = xhr.getResponseHeader("X-CSRFToken");
    const inputs = findAll(document, "[name=csrfmiddlewaretoken]", HTMLInputElement);
    if (token) for (const input of inputs) input.value = token;
    report(xhr.status, requestConfig);
  });
}

/**
 * Gives the whole answer, or the cause of there being none in time.
 * @param {string} address
 * @param {RequestInit} request
 * @param {number} timeout
 * @returns {Promise<{cause: Cause, headers: Headers, text: string}>}
 */
async function fetchWithin(address, request, timeout) {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), timeout);
  try {
    const response = await fetch(address, { ...request, signal: controller.signal });
    return { cause: response.status, headers: response.headers, text: await response.text() };
  } catch {
    const cause = controller.signal.aborted ? "timeout" : "offline";
    return { cause, headers: new Headers(), text: "" };
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Asks for data as htmx would, so that the server marks its answer as ours.
 * @param {string} address
 * @param {RequestInit & {headers: Record<string, string>}} request
 * @param {number} timeout
 * @returns {ReturnType<typeof fetchWithin>}
 */
export async function fetchOurs(address, request, timeout) {
  const headers = { "HX-Request": "true", ...request.headers };
  const answer = await fetchWithin(address, { ...request, headers }, timeout);
  const isPortal = PORTAL_STATUSES.includes(answer.cause) && !answer.headers.has("X-Trekant");
  return isPortal ? { ...answer, cause: "portal" } : answer;
}

/**
 * Asks an address that answers by its status alone, so that any body must be a portal's.
 * @param {string} address
 * @param {number} timeout
 * @returns {Promise<Cause>}
 */
export async function fetchStatus(address, timeout) {
  const { cause, text } = await fetchWithin(address, {}, timeout);
  return PORTAL_STATUSES.includes(cause) && text ? "portal" : cause;
}

/** A back-off waits longer before each retry. */
export class Backoff {
  #seconds;
  #isEndless;
  #attempts = 0;
  #timer = 0;

  /** @param {number[]} seconds These are the waits. An endless back-off repeats the last. */
  constructor(seconds, { isEndless = false } = {}) {
    this.#seconds = seconds;
    this.#isEndless = isEndless;
  }

  /**
   * Plans the next retry in place of any other, and says whether there was one left.
   * @param {() => void} retry
   */
  schedule(retry) {
    this.cancel();
    const last = this.#seconds.length - 1;
    if (this.#attempts > last && !this.#isEndless) return false;
    this.#timer = setTimeout(retry, this.#seconds[Math.min(this.#attempts++, last)] * 1000);
    return true;
  }

  cancel() {
    clearTimeout(this.#timer);
  }

  reset() {
    this.cancel();
    this.#attempts = 0;
  }
}

/**
 * Runs `callback` when the network or the page comes back, so that nobody waits out a back-off.
 * @param {() => void} callback
 */
export function onWake(callback) {
  window.addEventListener("online", () => callback());
  window.addEventListener("pageshow", ({ persisted }) => persisted && callback());
  document.addEventListener("visibilitychange", () => document.hidden || callback());
}

// A score pad's taps go to the server in order, one at a time, and again until they are answered.
// Each has an id, so the server writes it once. They wait in the browser's storage, past a reload.
import { Backoff, explain, onFailure, onWake, send } from "../site/retries.js";
import { recall, store } from "../site/storage.js";

/**
 * A tap is a form's fields: `tap` is its id, and `do` says what was done, such as "tile:345".
 * Browsers hold unsaved taps in this shape, so it must stay readable.
 * @typedef {Record<string, string>} Tap
 */

const RETRY_SECONDS = [1, 2, 4, 8, 15];
const NOT_FOUND = "Pointblokken er slettet, eller du er logget ud.";

function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(10));
  return [...bytes].map((byte) => (byte % 36).toString(36)).join("");
}

export class Outbox {
  /** This tells the player why the taps do not get through, or is empty. */
  trouble = "";
  #form;
  #address;
  #isBusy = false;
  /** @type {Set<string>} */
  #answered = new Set();
  #backoff = new Backoff(RETRY_SECONDS, { isEndless: true });

  /**
   * @param {HTMLFormElement} form
   * @param {() => void} onChange This is called whenever `waiting` or `trouble` may have changed.
   */
  constructor(form, onChange) {
    this.#form = form;
    this.#address = new URL(form.action).pathname;
    this.waiting = this.#load();

    form.addEventListener("pad:answered", ({ detail }) => {
      this.#answered.add(detail.tap);
      this.waiting = this.waiting.filter(({ tap }) => tap !== detail.tap);
      this.trouble = "";
      this.#backoff.reset();
      this.#save();
    });

    onFailure(form, (cause, { verb }) => {
      if (verb === "post") {
        this.trouble = cause === 404 ? NOT_FOUND : `${explain(cause)} Spil bare videre.`;
      }
      onChange();
    });

    form.addEventListener("htmx:afterRequest", ({ detail }) => {
      const id = detail.requestConfig.formData.get("tap");
      this.#isBusy = false;
      if (id && !this.#answered.has(String(id))) this.#backoff.schedule(() => this.sendNext());
      else setTimeout(() => this.sendNext()); // htmx must first let go of the form.
      onChange();
    });

    onWake(() => this.#catchUp());
  }

  /**
   * @param {Record<string, string>} fields
   * @returns {Tap}
   */
  add(fields) {
    const tap = { ...fields, tap: newId() };
    this.waiting.push(tap);
    this.#save();
    if (!this.trouble) this.sendNext();
    return tap;
  }

  sendNext() {
    // A tap that names no seat must not get the one in the form, which may be out of date.
    if (this.waiting.length) this.#send("post", { seat: "", ...this.waiting[0] });
  }

  #catchUp() {
    if (document.hidden) return;
    if (this.waiting.length) this.sendNext();
    else this.#send("get", {}); // The pad may have been written on elsewhere.
  }

  /**
   * @param {string} verb
   * @param {HtmxValues} values
   */
  #send(verb, values) {
    if (this.#isBusy) return;
    this.#isBusy = true;
    this.#backoff.cancel();
    send(verb, this.#address, this.#form, values);
  }

  /** @returns {Tap[]} */
  #load() {
    return JSON.parse(recall("localStorage", `pad ${this.#address}`) ?? "[]");
  }

  /** Merges with what is stored, since another tab may have taps of its own. */
  #save() {
    const all = new Map([...this.#load(), ...this.waiting].map((each) => [each.tap, each]));
    const left = [...all.values()].filter(({ tap }) => !this.#answered.has(tap));
    store("localStorage", `pad ${this.#address}`, left.length ? JSON.stringify(left) : "");
  }
}

// A score pad's taps go to the server in order, one at a time, and again until they are answered.
// Each has an id, so the server writes it once. They wait in the browser's storage, which is shared
// by every tab.
import { findIfAny } from "../site/dom.js";
import { Backoff, explain, fetchOurs, onWake } from "../site/retries.js";
import { recall, store } from "../site/storage.js";

/** @import { Prices } from "./totals.js" */

/**
 * @typedef {object} PadData This is `page_data` in games/pad/screen.py. A copy may outlast a release.
 * @property {string} address
 * @property {number} started
 * @property {string} journal
 * @property {number} players
 * @property {string[]} names
 * @property {string[]} portraits
 * @property {number | null} target
 * @property {Prices} prices
 * @property {{name: string, address: string}} rules
 * @property {{most: number, match: number}} rows
 */

/** @typedef {{tap: string, do: string, seat_name?: string}} Tap `do` is a row of the journal. */

/**
 * @typedef {object} Shelf This is where a pad is kept in the browser.
 * @property {string} key The taps wait under this.
 * @property {(pad: PadData) => boolean} keep
 * @property {() => void} drop
 */

const RETRY_SECONDS = [1, 2, 4, 8, 15];
const TIMEOUT_MS = 10_000;
const UNREADABLE = [400, 413, 422];
const NOT_FOUND = "Pointblokken er slettet, eller du er logget ud.";
const NOT_WRITTEN = "En linje kunne ikke gemmes. Se, om stillingen passer.";

function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(10));
  return [...bytes].map((byte) => (byte % 36).toString(36)).join("");
}

export class Outbox {
  /** @type {Tap[]} */
  waiting = [];
  /** This says why the server cannot be reached, or is empty. */
  trouble = "";
  /** This says why a tap was not written, until the page has shown it. */
  refusal = "";
  /** This is set when the pad or its taps would not outlast the page. */
  isUnsafe = false;
  isGone = false;
  /** This is set when the server has another page for this address. */
  isStale = false;
  #shelf;
  #onChange;
  #token = findIfAny(document, "[name=csrfmiddlewaretoken]", HTMLInputElement)?.value;
  #isBusy = false;
  #isCopied = false;
  #areTapsStored = true;
  #suspect = "";
  #backoff = new Backoff(RETRY_SECONDS, { isEndless: true });

  /**
   * @param {PadData} pad
   * @param {Shelf} shelf
   * @param {() => void} onChange
   */
  constructor(pad, shelf, onChange = () => {}) {
    this.pad = pad;
    this.#shelf = shelf;
    this.#onChange = onChange;
    this.#isCopied = shelf.keep(pad);
    this.#update((taps) => taps);
    onWake(() => this.sync());
  }

  /** @param {Omit<Tap, "tap"> & {tap?: string}} fields */
  add(fields) {
    this.#update((taps) => [...taps, { tap: newId(), ...fields }]);
    if (!this.trouble) this.sync();
  }

  /**
   * Takes over what another tab has stored.
   * @param {PadData} [pad]
   */
  reread(pad) {
    this.pad = pad ?? this.pad;
    this.#isCopied = Boolean(pad);
    this.#update((taps) => taps);
  }

  /** Sends the next tap. With none, it asks for the pad, which may have been written on elsewhere. */
  async sync() {
    if (this.#isBusy || this.isStale) return;
    this.#isBusy = true;
    this.#backoff.cancel();
    const tap = this.#token && !this.#suspect ? this.waiting[0] : undefined;
    const { cause, headers, text } = await fetchOurs(
      this.pad.address,
      this.#request(tap),
      TIMEOUT_MS,
    );
    this.#isBusy = false;
    this.#token = headers.get("X-CSRFToken") ?? this.#token;
    this.isGone = cause === 404 && headers.has("X-Trekant");
    if (headers.has("HX-Refresh") || headers.has("HX-Redirect")) this.isStale = true;
    else if (cause === 200) this.#take(JSON.parse(text), tap?.tap);
    else this.#fail(cause, tap?.tap);
    this.#onChange();
  }

  /** @param {Tap} [tap] */
  #request(tap) {
    // The page's edition makes it reload after an upgrade, which only stored taps would survive.
    const edition = JSON.parse(document.body.getAttribute("hx-headers") ?? "{}");
    const headers = this.#areTapsStored || !this.waiting.length ? edition : {};
    if (!tap) return { headers };
    const body = new URLSearchParams(Object.entries(tap));
    return { method: "POST", headers: { ...headers, "X-CSRFToken": this.#token }, body };
  }

  /**
   * @param {{pad: PadData, refusal?: string}} answer
   * @param {string} [sent]
   */
  #take({ pad, refusal }, sent) {
    const settled = sent ?? this.#suspect;
    this.refusal = refusal || (this.#suspect ? NOT_WRITTEN : this.refusal);
    [this.pad, this.trouble, this.#suspect] = [pad, "", ""];
    this.#isCopied = this.#shelf.keep(pad);
    this.#update((taps) => taps.filter(({ tap }) => tap !== settled));
    this.#backoff.reset();
    if (this.waiting.length) this.sync();
  }

  /**
   * @param {import("../site/retries.js").Cause} cause
   * @param {string} [sent]
   */
  #fail(cause, sent) {
    // A proxy may be turning everything away, so a tap is at fault only if the pad can be fetched.
    this.#suspect = sent && UNREADABLE.includes(Number(cause)) ? sent : "";
    this.trouble = this.isGone ? NOT_FOUND : explain(cause);
    if (this.isGone) this.#shelf.drop();
    this.isStale = this.isGone && !this.waiting.length;
    this.#backoff.schedule(() => this.sync());
  }

  /** @param {(taps: Tap[]) => Tap[]} change */
  #update(change) {
    const { key } = this.#shelf;
    const taps = this.#areTapsStored
      ? JSON.parse(recall("localStorage", key) ?? "[]")
      : this.waiting;
    this.waiting = change(taps);
    const text = this.waiting.length ? JSON.stringify(this.waiting) : "";
    this.#areTapsStored = store("localStorage", key, text);
    this.isUnsafe = !(this.#areTapsStored && this.#isCopied);
  }
}

// A score pad's taps go to the server in order, one at a time, and again until they are answered.
// Each has an id, so the server writes it once. They wait in the browser's storage, which is shared
// by every tab.
import { findIfAny } from "../site/dom.js";
import { Backoff, explain, fetchOurs, onWake } from "../site/retries.js";

/** @import { Cause } from "../site/retries.js" */
/** @import { Shelf } from "./copies.js" */
/** @import { Prices } from "./totals.js" */

/**
 * @typedef {object} PadData This is `page_data` in games/pad/screen.py. A copy may outlast a release.
 * @property {string} address
 * @property {string} started
 * @property {string} journal
 * @property {number} players
 * @property {string[]} names
 * @property {string[]} portraits
 * @property {number | null} target
 * @property {Prices} prices
 * @property {{name: string, address: string}} rules
 * @property {{most: number, match: number}} rows
 */

/**
 * @typedef {object} Tap
 * @property {string} tap This is its id.
 * @property {string} do This is a row of the journal.
 * @property {number} place This puts it after the taps that were waiting when it was made.
 * @property {string} [seat_name]
 */

const RETRY_SECONDS = [1, 2, 4, 8, 15];
const TIMEOUT_MS = 10_000;
const UNREADABLE = [400, 413, 422];
const NOT_FOUND = "Pointblokken er slettet, eller du er logget ud.";
const NOT_WRITTEN = "En linje kunne ikke gemmes. Se, om stillingen passer.";
const CROSSED = "Der er også skrevet på en anden enhed. Se, om linjerne passer.";

function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(10));
  return [...bytes].map((byte) => (byte % 36).toString(36)).join("");
}

export class Outbox {
  /** @type {Tap[]} */
  waiting = [];
  /** This says why the server cannot be reached, or is empty. */
  trouble = "";
  /** This says why a tap was not written, or may be wrong, until the page has shown it. */
  refusal = "";
  isGone = false;
  /** This is set when the server has another page for this address. */
  isStale = false;
  #shelf;
  #onChange;
  #token = findIfAny(document, "[name=csrfmiddlewaretoken]", HTMLInputElement)?.value;
  #isBusy = false;
  #isCopied;
  /** @type {Tap[]} The browser's storage would not take these. */
  #unstored = [];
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
    this.#read(); // A browser may restore an old page, while the copy has gone on.
    this.#isCopied = shelf.keepCopy(this.pad);
    onWake(() => this.sync());
  }

  /** This tells whether the pad or its taps would be lost with the page. */
  get isUnsafe() {
    return !this.#isCopied || this.#unstored.length > 0;
  }

  /** @param {{do: string, tap?: string, seat_name?: string}} fields */
  add(fields) {
    this.#read();
    const tap = { tap: newId(), ...fields, place: (this.waiting.at(-1)?.place ?? 0) + 1 };
    if (!this.#shelf.keepTap(tap)) this.#unstored.push(tap);
    this.catchUp();
  }

  /** Takes in what this tab or another has stored, and sends it on. */
  catchUp() {
    this.#read();
    this.#isCopied &&= Boolean(this.#shelf.copy);
    if (this.waiting.length && !this.trouble) this.sync();
  }

  #read() {
    const taps = [...this.#shelf.taps, ...this.#unstored];
    this.waiting = taps.sort((a, b) => a.place - b.place || (a.tap < b.tap ? -1 : 1));
    const { copy = this.pad } = this.#shelf;
    if (copy.journal.length > this.pad.journal.length) this.pad = copy;
  }

  /** Sends the next tap. With none, it asks for the pad, which another device may have changed. */
  async sync() {
    if (this.#isBusy || this.isStale) return;
    this.#isBusy = true;
    this.#backoff.cancel();
    this.#read();
    const { address, journal } = this.pad;
    const tap = this.#token && !this.#suspect ? this.waiting[0] : undefined;
    const { cause, headers, text } = await fetchOurs(address, this.#request(tap), TIMEOUT_MS);
    this.#isBusy = false;
    this.#token = headers.get("X-CSRFToken") ?? this.#token;
    this.isGone = cause === 404 && headers.has("X-Trekant");
    if (headers.has("HX-Refresh") || headers.has("HX-Redirect")) this.isStale = true;
    else if (cause === 200) this.#take(JSON.parse(text), journal, tap?.tap);
    else this.#fail(cause, tap?.tap);
    this.#onChange();
  }

  /** @param {Tap} [tap] */
  #request(tap) {
    // The page's edition makes it reload after an upgrade, which only stored taps would survive.
    const edition = JSON.parse(document.body.getAttribute("hx-headers") ?? "{}");
    const headers = { ...(!this.#unstored.length && edition), "X-Started": this.pad.started };
    if (!tap) return { headers };
    const { place, ...fields } = tap;
    const body = new URLSearchParams(fields);
    return { method: "POST", headers: { ...headers, "X-CSRFToken": this.#token }, body };
  }

  /**
   * @param {{pad: PadData, refusal?: string}} answer
   * @param {string} known This is the journal as it was when the server was asked.
   * @param {string} [sent]
   */
  #take({ pad, refusal }, known, sent) {
    const settled = sent ?? this.#suspect;
    this.refusal = refusal || (this.#suspect ? NOT_WRITTEN : this.refusal);
    [this.trouble, this.#suspect] = ["", ""];
    // Another tab may have had a newer answer meanwhile. Otherwise the server is right, even if it
    // has less than the page, as after a restored backup.
    this.#read();
    const { journal } = this.pad;
    const isOurs = (/** @type {string} */ row) =>
      this.waiting.some(({ tap }) => row.startsWith(tap));
    const news = pad.journal.slice(journal.length).split("\n").filter(Boolean);
    if (sent && !news.every(isOurs)) this.refusal ||= CROSSED;
    if (journal === known || pad.journal.length >= journal.length) this.pad = pad;
    this.#isCopied = this.#shelf.keepCopy(this.pad);
    this.#shelf.dropTap(settled);
    this.#unstored = this.#unstored.filter(({ tap }) => tap !== settled);
    this.#backoff.reset();
    this.catchUp();
  }

  /**
   * @param {Cause} cause
   * @param {string} [sent]
   */
  #fail(cause, sent) {
    // A proxy may be turning everything away, so a tap is at fault only if the pad can be fetched.
    this.#suspect = sent && UNREADABLE.includes(Number(cause)) ? sent : "";
    this.trouble = this.isGone ? NOT_FOUND : explain(cause);
    if (this.isGone) this.#shelf.dropCopy();
    this.isStale = this.isGone && !this.waiting.length;
    this.#backoff.schedule(() => this.sync());
  }
}

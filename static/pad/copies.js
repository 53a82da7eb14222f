// The browser keeps a copy of the latest score pads, so that they open with no network. The copies
// are for the person who is playing: a page for someone else, or for nobody, throws them away.
// Taps that are not saved outlast their copy, and any of the person's pages sends them.
import { keysOf, recall, store } from "../site/storage.js";

/** @import { PadData, Tap } from "./outbox.js" */

const MOST_COPIES = 5;

/** @returns {{person?: string, pads?: PadData[]}} */
const stored = () => JSON.parse(recall("localStorage", "pads") ?? "{}");

// The blank pad is the same for everyone, so it goes on as whoever was playing last.
const isBlank = Boolean(document.querySelector("#no-network"));
const person = isBlank ? stored().person : document.body.dataset.player;

/** Lists the copies, the newest first. */
export const copies = () => (stored().person === person ? (stored().pads ?? []) : []);

/** @param {PadData[]} pads */
function keepOnly(pads) {
  return store("localStorage", "pads", pads.length ? JSON.stringify({ person, pads }) : "");
}

/** A shelf is one pad's place in the browser's storage, which every tab shares. */
export class Shelf {
  #pad;
  #prefix;

  /** @param {PadData} pad */
  constructor(pad) {
    this.#pad = pad;
    // The start is in the key, since a restored database may give the address to another pad.
    this.#prefix = `taps ${pad.address} ${pad.started} `;
  }

  get copy() {
    const { address, started } = this.#pad;
    return copies().find((each) => each.address === address && each.started === started);
  }

  get #others() {
    return copies().filter(({ address }) => address !== this.#pad.address);
  }

  /**
   * A page that is left open keeps no copy for a person who has given way to another.
   * @param {PadData} pad
   */
  keepCopy(pad) {
    const isStillHere = [person, "", null].includes(recall("localStorage", "player"));
    return isStillHere && keepOnly([pad, ...this.#others].slice(0, MOST_COPIES));
  }

  /** The points can wait for their person to come back, but no name is left behind. */
  dropCopy() {
    keepOnly(this.#others);
    for (const { seat_name, ...tap } of this.taps) if (seat_name) this.keepTap(tap);
  }

  /** @returns {Tap[]} Each has a key of its own, so that no tab can overwrite another's. */
  get taps() {
    const keys = keysOf("localStorage").filter((key) => key.startsWith(this.#prefix));
    return keys.map((key) => JSON.parse(recall("localStorage", key) ?? "null")).filter(Boolean);
  }

  /** @param {Tap} tap */
  keepTap(tap) {
    return store("localStorage", this.#prefix + tap.tap, JSON.stringify(tap));
  }

  /** @param {string} id */
  dropTap(id) {
    store("localStorage", this.#prefix + id, "");
  }
}

// These forms may sign the person out, and the page that they lead to may never arrive.
document.addEventListener("submit", ({ target }) => {
  const address = target instanceof Element ? target.getAttribute("action") : "";
  if (!/^\/(hvem|konto|flyt)\//.test(address ?? location.pathname)) return;
  for (const pad of copies()) new Shelf(pad).dropCopy();
});

// The page that starts a pad lists those that still exist.
const existing = document.querySelector("[data-pads]")?.getAttribute("data-pads")?.split(" ");
for (const pad of stored().pads ?? []) {
  const shelf = new Shelf(pad);
  if (!shelf.copy || existing?.includes(pad.address) === false) {
    shelf.dropCopy();
  } else if (shelf.taps.length && !document.querySelector("#pad")) {
    import("./outbox.js").then(({ Outbox }) => new Outbox(pad, shelf).sync());
  }
}

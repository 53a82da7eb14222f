// The browser keeps a copy of the latest score pads, so that they open with no network. The copies
// are for the person who is playing: a page for someone else, or for nobody, throws them away.
// Taps that are not saved are never thrown away, and any of the person's pages sends them.
import { recall, store } from "../site/storage.js";

/** @import { PadData } from "./outbox.js" */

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

/** @param {PadData} pad */
const others = ({ address }) => copies().filter((each) => each.address !== address);

/**
 * Tells whether the copy was kept. A page that is left open does not keep one for a person who has
 * given way to another.
 * @param {PadData} pad
 */
function keepCopy(pad) {
  if (![person, "", null].includes(recall("localStorage", "player"))) return false;
  return keepOnly([pad, ...others(pad)].slice(0, MOST_COPIES));
}

/**
 * The start is in the taps' key, since a restored database may give the address to another pad.
 * @param {PadData} pad
 */
export function shelfOf(pad) {
  const key = `taps ${pad.address} ${pad.started}`;
  return { key, keep: keepCopy, drop: () => keepOnly(others(pad)) };
}

// The page that starts a pad lists those that still exist.
const existing = document.querySelector("[data-pads]")?.getAttribute("data-pads")?.split(" ");
keepOnly(copies().filter(({ address }) => existing?.includes(address) ?? true));
for (const pad of document.querySelector("#pad") ? [] : copies()) {
  const shelf = shelfOf(pad);
  if (recall("localStorage", shelf.key)) {
    import("./outbox.js").then(({ Outbox }) => new Outbox(pad, shelf).sync());
  }
}

// The pad's sentences are made here, from the phrases that games/pad/words.py gave the page.
import { find } from "../site/dom.js";
import { ranked } from "./totals.js";

/** @import { Change, Entry } from "./journal.js" */
/** @import { Line, Standing } from "./totals.js" */

/** @type {Record<string, string>} */
const PHRASES = JSON.parse(find(document, "#pad").dataset.phrases ?? "");

/**
 * @param {string} phrase
 * @param {unknown[]} parts
 */
export function say(phrase, ...parts) {
  return phrase && PHRASES[phrase].replace(/\{(\d)\}/g, (_, index) => String(parts[index]));
}

/** @param {number} value */
export const number = (value) => (value || 0).toLocaleString("da").replace("-", "−");

/** @param {number} value */
export const signed = (value) => (value > 0 ? "+" : "") + number(value);

/** @param {string[]} items */
export const listed = (items) => new Intl.ListFormat("da").format(items);

export const tileName = (digits = "") => [...digits].join("-");

/**
 * @param {Entry} entry
 * @param {string[]} names
 */
export function description({ kind, seat, details }, names) {
  return say(kind, names[seat ?? 0], tileName(details[0]));
}

/**
 * @param {Line} line
 * @param {string[]} names
 */
export function breakdown({ why, seats, figures }, names) {
  if (why !== "lightest") return say(why, ...figures);
  return say(seats.length > 1 ? "lightest_each" : why, listed(seats.map((seat) => names[seat])));
}

/**
 * @param {Change} change
 * @param {string[]} names
 */
export function confirmation({ how, before, after }, names) {
  const [kept, gone] = how === "undo" ? ["restored", "undone"] : ["fixed", "removed"];
  const phrase = how === "before" ? "inserted" : after ? kept : gone;
  const entry = after ?? before;
  return entry ? say(phrase, description(entry, names)) : "";
}

/**
 * @param {Standing} counts
 * @param {string[]} names
 */
export function ranking(counts, names) {
  return ranked(counts)
    .map(([seat, count]) => `${names[seat]} ${number(count)}`)
    .join(", ");
}

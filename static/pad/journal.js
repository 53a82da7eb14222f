// A pad's journal is replayed here as in games/pad/entries.py, with the taps that are not saved yet.

/** @typedef {{kind: string, seat: number | null, details: string[]}} Entry */
/** @typedef {{how: string, key: string, before: Entry | null, after: Entry | null}} Change */

export const MOVES = ["tile", "draw", "pass"];
export const ENDS = ["out", "blocked"];
export const NO_HAND = "-";

/** @param {string} action */
export function parseAction(action) {
  const words = action.split(" ");
  const [how = "", key = ""] = ["fix", "before", "undo"].includes(words[0])
    ? words.splice(0, 2)
    : [];
  const [kind, ...details] = words;
  const hasSeat = details.length && !["blocked", "order", "length"].includes(kind);
  const entry = kind ? { kind, seat: hasSeat ? Number(details.shift()) : null, details } : null;
  return { how, key, entry };
}

export class Journal {
  /** @type {Set<string>} */
  taps = new Set();
  /** @type {Change | null} This is null if the latest tap added an entry. */
  lastChange = null;
  /** @type {string[]} A removed entry keeps its place, for an undo. */
  #keys = [];
  /** @type {Map<string, Entry | null>} */
  #entries = new Map();
  /** @type {Map<string, [string, Entry | null]>} This has what each tap replaced. */
  #undoable = new Map();

  /** @param {string} text */
  constructor(text) {
    for (const [, tap, action] of text.matchAll(/(\S+) (.+)/g)) this.apply(tap, action);
  }

  /** @returns {[string, Entry][]} */
  get entries() {
    return this.#keys.flatMap((key) => {
      const entry = this.entry(key);
      return entry ? [[key, entry]] : [];
    });
  }

  get undoableTap() {
    return [...this.#undoable.keys()].at(-1) ?? "";
  }

  /** @param {string} key */
  entry(key) {
    return this.#entries.get(key) ?? null;
  }

  /**
   * @param {string} tap
   * @param {string} action
   */
  apply(tap, action) {
    const { how, key, entry } = parseAction(action);
    if (this.taps.has(tap)) return;
    if (how && how !== "undo" && !this.entry(key)) return; // The server will refuse it.
    this.taps.add(tap);
    this.lastChange = null;
    if (how === "undo") {
      const target = key || this.undoableTap;
      const undone = this.#undoable.get(target);
      this.#undoable.delete(target);
      if (undone) this.#change(how, ...undone);
    } else if (how === "fix") {
      this.#undoable.set(tap, [key, this.entry(key)]);
      this.#change(how, key, entry);
    } else if (entry?.kind !== "name") {
      this.#undoable.set(tap, [tap, null]);
      this.#entries.set(tap, entry);
      this.#keys.splice(key ? this.#keys.indexOf(key) : this.#keys.length, 0, tap);
      if (how) this.lastChange = { how, key: tap, before: null, after: entry };
    }
  }

  /**
   * @param {string} how
   * @param {string} key
   * @param {Entry | null} after
   */
  #change(how, key, after) {
    this.lastChange = { how, key, before: this.entry(key), after };
    this.#entries.set(key, after);
  }
}

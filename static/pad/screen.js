// A score pad shows taps that the server's screen does not hold yet. It predicts who did what and
// whose turn it is, but never points, which only the server knows.
import { copyOf, find, findAll, findIfAny, make, setAttribute } from "../site/dom.js";

/** @import { Tap } from "./outbox.js" */

/**
 * @typedef {object} Line This is the latest line on the pad.
 * @property {string} [key]
 * @property {string} [marks] This says which buttons can mark it: those for a "tile" or a "pass".
 * @property {string} [mark]
 * @property {boolean} [isMarked] This is set when the server does not know of the mark yet.
 * @property {string} [text] This is set when the server does not know of the line yet.
 * @property {string[]} [digits]
 */

/**
 * @typedef {object} State
 * @property {string[]} names
 * @property {string} panel
 * @property {string} turn This is a seat's number, or "" when it is not known.
 * @property {string} out This is the likeliest answer to who ended the round.
 * @property {Line} line
 * @property {boolean} [isOpening]
 * @property {boolean} [isNewRound]
 * @property {string} [sentence] This tells of the tap that led here.
 */

/** @typedef {State & {sentences: string[]}} Prediction It has a sentence for each tap. */

const NOT_SAVED = "Ikke gemt endnu";
/** @type {Partial<Record<string, string>>} */
const DEEDS = {
  draw: "trak en brik",
  pass: "meldte pas",
  adjust: "fik en justering",
  end: "lagde sin sidste brik",
};

/**
 * @param {State} state
 * @param {string} seat
 */
function nameAt({ names }, seat) {
  return (seat && names[Number(seat)]) || "Næste spiller";
}

/**
 * @param {State} state
 * @param {Tap} tap
 * @returns {State}
 */
function stateAfter(state, tap) {
  const [kind, detail, mark] = tap.do.split(":");
  if (kind === "turn") {
    const sentence = `${nameAt(state, detail)} fik turen`;
    return { ...state, panel: "keys", turn: detail, sentence };
  }
  if (kind === "mark") {
    const line = detail === state.line.key ? { ...state.line, mark, isMarked: true } : state.line;
    return { ...state, line, sentence: "En linje er rettet" };
  }

  const seat = tap.out ?? (tap.seat || state.turn);
  const digits = kind === "tile" ? [...detail].sort() : [];
  const did = DEEDS[kind] ?? `lagde ${digits.join("-")}`;
  const text = seat === "blocked" ? "Spillet blev låst" : `${nameAt(state, seat)} ${did}`;
  const marks = kind === "pass" || (kind === "tile" && !state.isOpening) ? kind : "";
  const next = seat && String((Number(seat) + 1) % state.names.length);
  /** @type {Record<string, Partial<State>>} */
  const changes = {
    tile: { turn: next, isOpening: false, out: seat },
    draw: { turn: seat },
    pass: { turn: next, out: "blocked" },
    end: { panel: "opener", turn: "", isOpening: true, out: "", isNewRound: true },
  };
  const line = { key: tap.tap, marks, text, digits };
  return { ...state, ...changes[kind], line, sentence: text };
}

/**
 * @param {Element} tile
 * @param {string | string[]} digits
 */
function paintTile(tile, digits) {
  for (const [corner, numeral] of findAll(tile, "text").entries()) {
    numeral.textContent = digits[corner] ?? "·";
    numeral.setAttribute("class", corner < digits.length ? `n${digits[corner]}` : "blank");
  }
}

/** This is one screen from the server. It remembers what that said, so that it can put it back. */
export class PadScreen {
  #element;
  #card;
  #originals;
  #hadTile;
  #suggested;
  #roundNumber;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.#element = element;
    this.#card = find(element, ".latest-line");
    const painted = findAll(element, ".latest-line :is(.loose, p, strong), .in-turn .hint");
    this.#originals = new Map(painted.map((part) => [part, copyOf(part)]));
    this.#hadTile = !this.#card.matches(".no-tile");
    this.#suggested = findIfAny(element, ".suggested");
    this.#roundNumber = find(element, ".round-number").textContent;

    const { resting: panel = "", turn = "", opening, out = "" } = element.dataset;
    const { key, marks, mark } = this.#card.dataset;
    const names = findAll(element, ".scorers b").map((each) => each.textContent);
    /** @type {State} */
    this.sent = {
      names,
      panel,
      turn,
      isOpening: Boolean(opening),
      out,
      line: { key, marks, mark },
    };
  }

  /** This names the panel that is on show. */
  get panel() {
    return this.#element.dataset.panel ?? "";
  }

  /**
   * @param {Tap[]} taps
   * @returns {Prediction}
   */
  predict(taps) {
    const { names } = this.sent;
    /** @type {State} Only the server knows what lies before its own screen. */
    const unknown = { names, panel: "keys", turn: "", out: "", line: { text: "Fortryd" } };
    const earlier = [];
    const sentences = [];
    let state = this.sent;
    for (const tap of taps) {
      if (tap.do === "undo") {
        state = earlier.pop() ?? unknown;
        sentences.push("Fortryd");
      } else {
        earlier.push(state);
        state = stateAfter(state, tap);
        sentences.push(state.sentence ?? "");
      }
    }
    return { ...state, sentences };
  }

  /**
   * @param {Prediction} state
   * @param {{panel: string, digits: string, unsaved: number, waitsLong: boolean}} progress
   */
  paint(state, { panel, digits, unsaved, waitsLong }) {
    const element = this.#element;
    const { sentences } = state;
    const isBehind = sentences.length > 0;
    if (element.matches(".behind")) {
      for (const [part, original] of this.#originals) {
        part.replaceChildren(...copyOf(original).childNodes);
      }
    }
    if (isBehind) find(element, ".in-turn .hint").textContent = "Tryk på brikkens tre tal.";
    element.classList.toggle("behind", isBehind);
    element.classList.toggle("waits-long", waitsLong);
    element.dataset.panel = panel;
    this.#suggested?.classList.toggle("suggested", !isBehind);
    this.#paintLine(state.line, waitsLong);
    this.#paintTurn(state);
    const typed = find(element, ".typed");
    paintTile(typed, digits);
    typed.setAttribute("aria-label", `Tastet: ${[...digits].join(" ") || "intet"}`);
    this.#paintUnsaved(waitsLong ? sentences.slice(sentences.length - unsaved) : []);
  }

  /**
   * @param {Line} line
   * @param {boolean} waitsLong
   */
  #paintLine({ key, marks = "", mark, text, digits = [], isMarked }, waitsLong) {
    const card = this.#card;
    card.classList.toggle("no-tile", text ? !digits.length : !this.#hadTile);
    card.dataset.marks = marks;
    if (text) {
      paintTile(find(card, ".loose"), digits);
      find(card, "b").textContent = text;
    }
    if (text || isMarked) {
      find(card, "small").textContent = waitsLong ? NOT_SAVED : "Gemmer …";
      find(card, "strong").textContent = "";
    }
    for (const button of card.querySelectorAll("button")) {
      const isPressed = button.dataset.mark === mark;
      button.setAttribute("aria-pressed", String(isPressed));
      button.value = `mark:${key}:${isPressed ? "none" : button.dataset.mark}`;
      button.disabled = !button.closest(`.for-${marks}`);
    }
  }

  /** @param {State} state */
  #paintTurn(state) {
    const element = this.#element;
    for (const [seat, button] of findAll(element, ".scorers button").entries()) {
      setAttribute(button, "aria-current", String(seat) === state.turn ? "true" : null);
    }
    find(element, ".in-turn bdi").textContent = nameAt(state, state.turn);
    find(element, ".in-turn h2 span").textContent = state.isOpening ? "åbner" : "har turen";
    // Without the new round's number, the heading asks who opens "runden".
    find(element, ".round-number").textContent = state.isNewRound ? "n" : this.#roundNumber;
  }

  /** @param {string[]} sentences */
  #paintUnsaved(sentences) {
    const rows = sentences.map((textContent) => {
      const row = make("li");
      row.append(make("span", { textContent }), make("small", { textContent: NOT_SAVED }));
      return row;
    });
    const list = find(this.#element, ".unsaved", HTMLElement);
    list.replaceChildren(...rows.reverse());
    list.hidden = !rows.length;
  }
}

// New moves are played back one at a time. The server's screen is the end state, so its parts are
// held back, and then brought out move by move.
import { closest, copyOf, find, findAll, findIfAny, setAttribute, setText } from "../site/dom.js";
import { reducedMotion } from "../site/motion.js";
import { recall, store } from "../site/storage.js";
import { afterSwap, beforeSwap, holdSwaps, isRefresh } from "../site/swaps.js";
import { spendPress } from "../site/taps.js";
import { animate } from "./animations.js";
import { positionOf } from "./requests.js";
import { sound } from "./sounds.js";

/** @import { Camera } from "./camera.js" */

/**
 * The server sends the steps of a playback, called beats, in `data-beats`. The first only sets the
 * scene or deals, and each says how things stand after it.
 * @typedef {{totals: string[], gains: string[], sizes: number[], pool: number}} Standing
 * @typedef {{kind: "before"} | {kind: "deal", text: string}} Opening
 * @typedef {object} Move
 * @property {"place" | "draw" | "pass"} kind
 * @property {number} move This is the move's number in the round.
 * @property {number} seat
 * @property {string} text
 * @property {string} [tile] This names a tile that the player drew.
 * @property {string} [bonus] This gives the points of a move that made a shape.
 */
/** @typedef {Move & Standing} MoveBeat */
/** @typedef {{kind: "end", text: string} & Standing} EndBeat */
/** @typedef {[Opening & Standing, ...(MoveBeat | EndBeat)[]]} Beats */

const SLOW_TEMPO = 1.9;
const UNHURRIED_PLAYERS = 3; // The moves of more players take no longer than theirs.
const STAYS_LIVE = "button:not(.main), a";

/** @param {Beats} beats */
const movesIn = (beats) => beats.filter((beat) => "move" in beat);

/**
 * Goes on to the page that has the round's result, if there is one, and says whether it did.
 * @param {Element} screen
 */
function leaveForResult(screen) {
  const link = findIfAny(screen, "#onward", HTMLAnchorElement);
  if (link) location.replace(link.href);
  return link !== null;
}

/** A stage is a screen during its playback. It puts everything right again at the end. */
export class Stage {
  isOver = false;
  #prompt;
  #hadSheet;
  /** @type {(() => void)[]} */
  #restorers = [];
  #wake = () => {};

  /**
   * @param {import("../site/dom.js").PageElement} screen
   * @param {Beats} beats
   * @param {number} tempo Every duration is multiplied by this.
   * @param {boolean} isFirstLaid This says that the player has seen their own tile land already.
   */
  constructor(screen, beats, tempo, isFirstLaid) {
    this.screen = screen;
    this.beats = beats;
    this.tempo = tempo;
    this.isFirstLaid = isFirstLaid;
    this.ownSeat = Number(screen.dataset.seat);
    this.seats = findAll(screen, ".seat");
    this.#prompt = find(screen, ".prompt");

    const texts = ".prompt > :first-child, .seat :is(strong, .gain, .size), .facts b";
    for (const element of findAll(screen, texts)) {
      const content = [...copyOf(element).childNodes];
      this.atTheEnd(() => element.replaceChildren(...content));
    }
    for (const seat of this.seats) {
      const { size = "" } = seat.dataset;
      this.#restoreAttributes(seat, "aria-current", "data-size");
      this.atTheEnd(() => seat.style.setProperty("--size", size));
    }
    this.#restoreAttributes(find(screen, ".pool"), "data-size");
    for (const each of findAll(screen, "progress")) this.#restoreAttributes(each, "value", "class");
    this.#hadSheet = screen.classList.contains("with-sheet");
    screen.classList.remove("with-sheet");
    screen.classList.add("playing");
    for (const button of findAll(screen, ".main")) button.setAttribute("aria-disabled", "true");

    const moves = movesIn(beats);
    const first = moves[0]?.move ?? Infinity;
    for (const element of findAll(screen, "[data-move]")) {
      if (Number(element.dataset.move) >= first) element.classList.add("due");
    }
    for (const { tile } of moves) {
      if (tile) document.getElementById(`tile-${tile}`)?.classList.add("due");
    }
    this.say("");
    this.showStanding(beats[0]);
    this.giveTurn(null);
  }

  /** @param {string} text */
  say(text, isBonus = false) {
    find(this.#prompt, ":scope > *").textContent = text;
    this.#prompt.classList.toggle("bonus", isBonus);
  }

  /** @param {number | null} turn */
  giveTurn(turn) {
    for (const [index, seat] of this.seats.entries()) {
      setAttribute(seat, "aria-current", index === turn ? "true" : null);
    }
  }

  /**
   * Shows the racks and the pool, but not yet the scores.
   * @param {Standing} standing
   */
  showCounts({ sizes, pool }) {
    if (this.isOver) return;
    for (const [index, seat] of this.seats.entries()) {
      const size = String(sizes[index]);
      if (seat.dataset.size === size) continue;
      seat.dataset.size = size;
      seat.style.setProperty("--size", size);
      find(seat, ".size").textContent = size;
    }
    setText(find(this.screen, ".facts b"), String(pool));
    find(this.screen, ".pool").dataset.size = String(pool);
  }

  /** @param {Standing} standing */
  showStanding(standing) {
    if (this.isOver) return;
    this.showCounts(standing);
    for (const [index, seat] of this.seats.entries()) {
      setText(find(seat, "strong"), standing.totals[index]);
      setText(find(seat, ".gain"), standing.gains[index]);
    }
    const [own, hers] = standing.totals.map((total) => Number(total.replace("−", "-")));
    for (const stretch of findAll(this.screen, ".medal-track progress", HTMLProgressElement)) {
      stretch.value = own - hers - Number(stretch.dataset.start);
      stretch.classList.toggle("reached", stretch.value >= stretch.max);
    }
  }

  /**
   * Brings out what a move left on the table, in the log and on the cards.
   * @param {number} move
   */
  reveal(move) {
    for (const element of findAll(this.screen, `.due[data-move="${move}"]`)) {
      element.classList.remove("due");
    }
  }

  /**
   * Resolves early if the playback is skipped.
   * @param {number} milliseconds
   * @returns {Promise<void>}
   */
  pause(milliseconds) {
    if (this.isOver) return Promise.resolve();
    return new Promise((resolve) => {
      this.#wake = resolve;
      setTimeout(resolve, milliseconds * this.tempo);
    });
  }

  /** @param {() => void} callback */
  atTheEnd(callback) {
    this.#restorers.push(callback);
  }

  /** Brings out the controls, or the sheet that waited. */
  showControls() {
    const { screen } = this;
    if (!screen.matches(".playing") || leaveForResult(screen)) return;
    screen.classList.remove("playing");
    screen.classList.toggle("with-sheet", this.#hadSheet);
    this.#prompt.classList.remove("bonus");
    for (const button of findAll(screen, ".main")) button.removeAttribute("aria-disabled");
    for (const element of findAll(screen, ".due")) element.classList.remove("due");
    screen.dispatchEvent(new Event("screen:ready", { bubbles: true }));
  }

  finish() {
    this.isOver = true;
    for (const element of findAll(this.screen, ".flying, .cheer")) element.remove();
    for (const restore of this.#restorers) restore();
    this.showControls();
    this.#wake();
  }

  /**
   * @param {Element} element
   * @param {string[]} names
   */
  #restoreAttributes(element, ...names) {
    for (const name of names) {
      const value = element.getAttribute(name);
      this.atTheEnd(() => setAttribute(element, name, value));
    }
  }
}

export class Playback {
  #game;
  /** @type {Camera | null} */
  #camera = null;
  /** @type {Stage | null} */
  #stage = null;
  #isFirstLaid = false;
  #releaseSwaps = () => {};

  /** @param {HTMLElement} game */
  constructor(game) {
    this.#game = game;
    beforeSwap(game, () => {
      this.#isFirstLaid = Boolean(game.querySelector(".filled"));
    });
  }

  /** Winds a new screen back to before its moves. It must run before the screen is measured. */
  rewind() {
    const screen = find(this.#game, "#screen");
    const position = positionOf(this.#game);
    const isReload = !this.#camera && recall("sessionStorage", "played") === position;
    store("sessionStorage", "played", position);
    this.#stage = null;
    if (!screen.dataset.beats || isReload) return;
    /** @type {Beats} */
    const beats = JSON.parse(screen.dataset.beats);
    const ownSeat = Number(screen.dataset.seat);
    const isSlow = screen.matches(".slow-tempo");
    if (document.hidden || (reducedMotion.matches && !isSlow)) {
      playSoundOnly(screen, beats, ownSeat);
      return;
    }
    const others = new Set(movesIn(beats).map(({ seat }) => seat));
    others.delete(ownSeat);
    const tempo = (isSlow ? SLOW_TEMPO : 1) * Math.min(1, UNHURRIED_PLAYERS / others.size);
    this.#stage = new Stage(screen, beats, tempo, this.#isFirstLaid);
  }

  /** @param {Camera} camera */
  start(camera) {
    this.#camera = camera;
    const game = this.#game;
    afterSwap(game, (request) => this.#play(camera, isRefresh(request)));

    // The tap or key that skips must not also press what it brings out.
    /** @param {PointerEvent} event */
    const skipByTap = (event) => {
      if (this.#skip() && !closest(event.target, STAYS_LIVE)) spendPress();
    };
    /** @param {KeyboardEvent} event */
    const skipByKey = (event) => {
      const presses = ["Enter", " "].includes(event.key);
      if (this.#skip() && presses && !closest(event.target, STAYS_LIVE)) event.preventDefault();
    };
    game.addEventListener("pointerdown", skipByTap, { capture: true });
    document.addEventListener("keydown", skipByKey, { capture: true });
    // A screen reader clicks with neither a pointer nor a key.
    game.addEventListener("click", () => this.#skip(), { capture: true });
    document.addEventListener("visibilitychange", () => this.#skip());
    this.#play(camera, false);
  }

  /**
   * @param {Camera} camera
   * @param {boolean} isByAnother
   */
  async #play(camera, isByAnother) {
    const stage = this.#stage;
    if (!stage) {
      leaveForResult(this.#game);
      return;
    }
    this.#releaseSwaps = holdSwaps(); // The next moves wait for these.
    for (const beat of stage.beats) {
      await animate(stage, camera, beat);
      if (stage.isOver) return;
    }
    if (isByAnother && !stage.screen.matches("[data-waiting], .with-sheet")) sound("turn");
    this.#skip();
  }

  /** Ends the playback, and says whether the controls were waiting for that. */
  #skip() {
    const stage = this.#stage;
    if (!stage) return false;
    this.#stage = null;
    const wasHidingControls = stage.screen.matches(".playing");
    stage.finish();
    this.#camera?.showPlay();
    this.#releaseSwaps();
    return wasHidingControls;
  }
}

/**
 * @param {Element} screen
 * @param {Beats} beats
 * @param {number} ownSeat
 */
function playSoundOnly(screen, beats, ownSeat) {
  const { kind } = beats[beats.length - 1];
  const hasOwnBonus = movesIn(beats).some(({ bonus, seat }) => bonus && seat === ownSeat);
  if (screen.querySelector(".victory, [data-won]")) sound("victory");
  else if (kind !== "before") sound(hasOwnBonus ? "ownBonus" : kind);
}

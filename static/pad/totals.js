// A pad is added up here as in games/pad/totals.py, from the price list that the engine gave the
// page. Only a round's end and who has won are worked out again, and tests hold both to the engine.
import { ENDS, MOVES, NO_HAND } from "./journal.js";

/** @import { Entry } from "./journal.js" */

/**
 * @typedef {object} Prices `Prices` in games/pad/totals.py explains each of these.
 * @property {Record<string, number>} tiles
 * @property {Record<string, number>} openings
 * @property {Record<string, number>} marks
 * @property {number} draw
 * @property {Record<string, number>} passes
 * @property {number} out
 * @property {boolean} differences
 * @property {number} draws
 * @property {number[]} hands
 */

/** @typedef {{points: number, why?: string, figures?: number[], seats?: number[]}} Score */
/** @typedef {Required<Score> & {key: string, entry: Entry}} Line */
/** @typedef {Map<number, number>} Standing This has each seat's total, in the table's order. */

export const SEATS = [0, 1, 2, 3, 4, 5];

/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

/**
 * @param {number} seat
 * @param {number[]} seats
 */
const nextSeat = (seat, seats) => seats[(seats.indexOf(seat) + 1) % seats.length] ?? null;

/** @param {Standing} standing */
export const ranked = (standing) => [...standing].sort(([, a], [, b]) => b - a);

/** @param {Standing} standing */
export function winnerOf(standing) {
  const [[seat, best], second] = ranked(standing);
  return second?.[1] === best ? null : seat;
}

export class Round {
  /** @type {Line[]} */
  lines = [];
  scores = SEATS.map(() => 0);
  /** @type {number | null} */
  turn = null;
  /** @type {number | null} The turn has just passed on from this seat. */
  #follows = null;
  hasBegun = false;
  hasEnded = false;
  /** @type {string[]} */
  laid = [];
  draws = 0;
  passes = 0;
  /** @type {number[]} */
  dealt = [];
  /** @type {number[]} */
  playing = [];
  /** @type {number[]} */
  handSizes = [];
  poolSize = 0;

  /**
   * @param {Prices} prices
   * @param {number[]} players
   */
  constructor(prices, players) {
    this.prices = prices;
    this.seat(players);
  }

  /**
   * Follows who is at the table. Once the round has begun, a newcomer waits for the next.
   * @param {number[]} present
   */
  seat(present) {
    if (this.hasEnded) return;
    const earlier = this.playing;
    if (!this.hasBegun) {
      const hand = this.prices.hands[present.length];
      this.dealt = present;
      this.handSizes = SEATS.map(() => hand);
      this.poolSize = Object.keys(this.prices.tiles).length - hand * present.length;
    }
    this.playing = present.filter((seat) => this.dealt.includes(seat));
    if (this.#follows !== null && this.playing.includes(this.#follows)) {
      this.turn = nextSeat(this.#follows, this.playing);
    } else if (this.turn !== null && !this.playing.includes(this.turn)) {
      this.#giveTurn(this.hasBegun ? nextSeat(this.turn, earlier) : null);
    }
  }

  get pool() {
    return this.poolSize ? "stocked" : "empty";
  }

  /**
   * @param {string} key
   * @param {Entry} entry
   */
  enter(key, entry) {
    const { kind, seat, details } = entry;
    if (kind === "turn") return this.#giveTurn(seat);
    const score = seat === null ? this.#block(details) : this.#score(kind, seat, details);
    const line = { key, entry, why: "", figures: [], seats: [seat ?? 0], ...score };
    for (const each of line.seats) this.scores[each] += line.points;
    this.lines.push(line);
    this.hasBegun ||= kind !== "adjust";
    if (ENDS.includes(kind)) [this.turn, this.hasEnded] = [null, true];
  }

  /**
   * @param {string} kind
   * @param {number} seat
   * @param {string[]} details
   * @returns {Score}
   */
  #score(kind, seat, details) {
    if (kind === "tile") return this.#lay(seat, details[0], details[1]);
    if (kind === "draw") return this.#draw(seat);
    if (kind === "pass") return this.#pass(seat, details[0]);
    if (kind === "adjust") return { points: Number(details[0]) };
    const others = this.#handSums(details).filter(([each]) => each !== seat);
    const figures = [this.prices.out, sum(others.map(([, held]) => held))];
    return { points: sum(figures), why: "others", figures };
  }

  /** @param {number | null} seat */
  #giveTurn(seat) {
    this.#follows = null;
    if (seat !== this.turn) [this.turn, this.draws] = [seat, 0];
  }

  /**
   * @param {number} seat
   * @param {number} passes
   */
  #endTurn(seat, passes) {
    [this.turn, this.draws, this.passes] = [nextSeat(seat, this.playing), 0, passes];
    this.#follows = seat;
  }

  /**
   * @param {number} seat
   * @param {string} tile
   */
  #lay(seat, tile, mark = "") {
    const { tiles, marks, openings } = this.prices;
    const opens = !this.laid.length;
    const figures = [tiles[tile], (opens ? openings[tile] : marks[mark]) ?? 0];
    this.laid.push(tile);
    this.handSizes[seat]--;
    this.#endTurn(seat, 0);
    return {
      points: sum(figures),
      why: opens ? (figures[1] ? "opening" : "first") : mark,
      figures,
    };
  }

  /** @param {number} seat */
  #draw(seat) {
    this.#giveTurn(seat);
    this.handSizes[seat]++;
    this.poolSize = Math.max(this.poolSize - 1, 0);
    [this.draws, this.passes] = [this.draws + 1, 0];
    return { points: this.prices.draw, why: this.draws > 1 ? "again" : "", figures: [this.draws] };
  }

  /** @param {number} seat */
  #pass(seat, mark = "") {
    if (mark) this.poolSize = mark === "empty" ? 0 : Math.max(this.poolSize, 1);
    this.#endTurn(seat, this.passes + 1);
    return { points: this.prices.passes[this.pool], why: this.poolSize ? "" : "empty" };
  }

  /** @param {string[]} hands */
  #block(hands) {
    const held = this.#handSums(hands);
    const sums = held.map(([, each]) => each);
    const lowest = Math.min(...sums);
    const gain = sum(sums) - lowest * (this.prices.differences ? sums.length : 2);
    const points = sums.length > 1 ? gain : 0;
    const seats = held.filter(([, each]) => points && each === lowest).map(([seat]) => seat);
    return { points, seats, why: seats.length ? "lightest" : "level" };
  }

  /** @param {string[]} hands */
  #handSums(hands) {
    return hands.flatMap((hand, seat) => {
      if (hand === NO_HAND) return [];
      const tiles = hand.split(",").map((tile) => this.prices.tiles[tile]);
      return [[seat, hand[0] === "=" ? Number(hand.slice(1)) : sum(tiles)]];
    });
  }
}

/** This follows an evening's entries: who is at the table, the match and its rounds. */
export class Totals {
  /** @type {Set<number>} */
  gone = new Set();
  /** @type {Standing[]} */
  earlier = [];
  #isCalledOff = false;

  /**
   * @param {[string, Entry][]} entries
   * @param {{players: number, target: number | null, prices: Prices}} start
   */
  constructor(entries, { players, target, prices }) {
    this.target = target;
    this.prices = prices;
    this.order = SEATS.slice(0, players);
    this.rounds = [new Round(prices, this.present)];
    for (const [key, entry] of entries) this.#enter(key, entry);
  }

  /**
   * @param {string} key
   * @param {Entry} entry
   */
  #enter(key, entry) {
    const { kind, details } = entry;
    const isPlay = [...MOVES, ...ENDS, "turn"].includes(kind);
    // Between two rounds, "this round" is the one that is about to begin.
    const isForNextRound = isPlay || (details[0] === "round" && !this.isOver);
    if (isForNextRound && this.current.hasEnded) {
      this.rounds.push(new Round(this.prices, this.present));
    }
    if (isPlay || ["length", "finish", "rematch"].includes(kind)) {
      this.#isCalledOff = kind === "finish";
    }
    if (isPlay || kind === "adjust") {
      this.current.enter(key, entry);
    } else if (kind === "length") {
      this.target = Number(details[0]) || null;
    } else if (kind === "rematch") {
      if (this.played.length) this.earlier.push(this.standing);
      this.rounds = [new Round(this.prices, this.present)];
    } else if (kind !== "finish") {
      this.#reseat(entry);
    }
  }

  /** @param {Entry} entry */
  #reseat({ kind, seat, details }) {
    if (seat === null) {
      const wanted = [...details.map(Number), ...this.order];
      this.order.sort((a, b) => wanted.indexOf(a) - wanted.indexOf(b));
    } else if (kind === "leave") {
      this.gone.add(seat);
    } else if (this.order.includes(seat)) {
      this.gone.delete(seat);
    } else {
      this.order.push(seat);
    }
    this.current.seat(this.present);
  }

  get current() {
    return this.rounds[this.rounds.length - 1];
  }

  get present() {
    return this.order.filter((seat) => !this.gone.has(seat));
  }

  get played() {
    return this.rounds.filter(({ lines }) => lines.length);
  }

  /** @returns {Standing} */
  get standing() {
    const rounds = this.played.length ? this.played : this.rounds;
    const seats = this.order.filter((seat) =>
      rounds.some(({ dealt, scores }) => dealt.includes(seat) || scores[seat]),
    );
    const shown = seats.length ? seats : this.order;
    return new Map(shown.map((seat) => [seat, sum(rounds.map(({ scores }) => scores[seat]))]));
  }

  get isOver() {
    const { standing, target } = this;
    const winner = winnerOf(standing);
    const isWon = !target || (winner !== null && (standing.get(winner) ?? 0) >= target);
    return this.#isCalledOff || (this.current.hasEnded && isWon);
  }

  /** @returns {Standing} This counts the matches won, for each seat that has won any. */
  get wins() {
    const winners = [...this.earlier, ...(this.isOver ? [this.standing] : [])].map(winnerOf);
    const seats = this.order.filter((seat) => winners.includes(seat));
    return new Map(seats.map((seat) => [seat, winners.filter((each) => each === seat).length]));
  }

  /** @param {string} key */
  roundWith(key) {
    return this.rounds.find(({ lines }) => lines.some((line) => line.key === key));
  }
}

// A step is what the pad asks for now, and what each of its buttons does. games/pad/steps.py takes
// the same steps for a page without scripts, and explains actions and drafts.
import { ENDS, MOVES, NO_HAND } from "./journal.js";
import { SEATS, sum } from "./totals.js";
import { description, listed, number, say, tileName } from "./words.js";

/** @import { Pad } from "./screen.js" */
/** @import { Round } from "./totals.js" */

/** @typedef {Record<string, string>} Actions */
/** @typedef {typeof BLANK} Step */

const BLANK = {
  panel: "keys",
  heading: "",
  hint: "",
  seat: /** @type {number | null} */ (null),
  actions: /** @type {Actions} */ ({}),
  choices: /** @type {Map<number, string>} */ (new Map()),
  suggests: "",
  mayBeBlocked: false,
  tiles: /** @type {string[]} */ ([]),
  figure: "",
  key: "",
  isResting: false,
};
const TILE_KEYS = [..."012345"];
const NUMBER_KEYS = [..."0123456789"];
const MOST_DIGITS = 3;

/** @param {string} digits */
const sorted = (digits) => [...digits].sort().join("");
/** @param {string} digits */
const inThrees = (digits) => digits.match(/.{1,3}/g) ?? [""];
/** @param {string} hand */
export const spelled = (hand) => (hand[0] === "=" ? hand : inThrees(hand).map(sorted).join(","));
/** @param {number | null} out */
const ending = (out) => (out === null ? "blocked" : `out ${out}`);

/**
 * @param {number[]} seats
 * @param {(seat: number) => string} action
 */
const bySeat = (seats, action) => new Map(seats.map((seat) => [seat, action(seat)]));

/**
 * @param {Pad} pad
 * @param {string} draft
 * @returns {Step}
 */
export function stepFor(pad, draft) {
  const words = draft.split(" ");
  const [how = "", key = ""] = ["fix", "before"].includes(words[0]) ? words.splice(0, 2) : [];
  const round = key ? pad.totals.roundWith(key) : pad.totals.current;
  return round ? { ...BLANK, ...new Steps(pad, round, how, key).at(words) } : stepFor(pad, "");
}

/**
 * @param {Pad} pad
 * @param {string} key
 */
export function draftToCorrect({ journal }, key) {
  const { kind = "", seat } = journal.entry(key) ?? {};
  if (ENDS.includes(kind)) return `fix ${key} out`;
  return kind && `fix ${key} ${kind === "adjust" ? kind : "tile"} ${seat} `;
}

/** @param {string} action */
export const draftAfter = (action) =>
  /^(name|join|leave|order|length)/.test(action) ? "players" : "";

class Steps {
  /**
   * @param {Pad} pad
   * @param {Round} round
   * @param {string} how
   * @param {string} key
   */
  constructor(pad, round, how, key) {
    this.pad = pad;
    this.round = round;
    this.how = how;
    this.key = key;
    this.place = key && `${how} ${key} `;
    this.corrected = how === "fix" ? pad.journal.entry(key) : null;
  }

  /**
   * @param {string[]} words
   * @returns {Partial<Step>}
   */
  at([kind, ...words]) {
    // Another device may have ended the round meanwhile.
    if (this.round.hasEnded && !this.key && ["tile", ...ENDS].includes(kind)) return this.at([""]);
    const [seat, typed] = [Number(words[0]), words.at(-1) ?? ""];
    const isAsked = !words.length;
    if (kind === "tile") {
      if (!isAsked) return this.tile(seat, typed);
      const following = this.pad.journal.entry(this.key);
      const hint = following ? say("goes_before", description(following, this.pad.names)) : "";
      return { ...this.who("who_was_forgotten", this.round.dealt, kind), hint };
    }
    if (kind === "adjust") {
      const seats = [...this.pad.totals.standing.keys()];
      return isAsked ? this.who("who_gets_points", seats, kind) : this.points(seat, typed);
    }
    if (kind === "out")
      return isAsked ? this.whoIsOut() : this.hand(seat, words.slice(1, -1), typed);
    if (kind === "blocked") return this.hand(null, words.slice(0, -1), typed);
    if (kind === "turn") return this.whoseTurn({ back: "?" });
    if (kind === "players") return this.players();
    if (kind !== "name" && kind !== "join") return { ...this.resting(), isResting: true };
    const actions = { back: "?players", save: `${kind} ${seat}` };
    if (kind === "name") return { panel: "name", heading: say("rename"), seat, actions };
    return { panel: "name", heading: say("who_comes"), actions };
  }

  resting() {
    const { totals, journal, rows } = this.pad;
    if (this.round.turn !== null && !totals.isOver) return this.tile(this.round.turn, "");
    const tools = this.tools("", "");
    const end = this.round.lines.find(({ entry }) => ENDS.includes(entry.kind));
    if (end) tools.forgot = `?before ${end.key} tile`;
    if (!totals.isOver) return this.whoseTurn(tools);
    const rematch = journal.taps.size <= rows.most - rows.match ? "rematch" : "";
    return { panel: "over", actions: { ...tools, go_on: "?turn", rematch } };
  }

  /**
   * @param {string} start
   * @param {string} typed
   */
  erase(start, typed) {
    return typed && `?${this.place}${start}${typed.slice(0, -1)}`;
  }

  /**
   * @param {string} start
   * @param {string} typed
   * @returns {Actions}
   */
  tools(start, typed) {
    const [undo, tap] = [this.erase(start, typed), this.pad.journal.undoableTap];
    if (!this.key) return { undo: undo || (tap && `undo ${tap}`) };
    if (typed || !this.corrected) return { back: "?", undo };
    const tools = { back: "?", remove: `fix ${this.key}` };
    if (this.corrected.kind === "adjust") return tools;
    return { ...tools, forgot: `?before ${this.key} tile` };
  }

  /**
   * @param {string[]} digits
   * @param {string} start
   * @param {string} typed
   * @param {number} most
   * @returns {Actions}
   */
  keys(digits, start, typed, most) {
    const draft = typed.length < most ? `?${this.place}${start}${typed}` : "";
    return Object.fromEntries(digits.map((digit) => [`key${digit}`, draft && draft + digit]));
  }

  /**
   * @param {string} phrase
   * @param {number[]} seats
   * @param {string} kind
   */
  who(phrase, seats, kind) {
    const choices = bySeat(seats, (seat) => `?${this.place}${kind} ${seat} `);
    return { panel: "who", heading: say(phrase), actions: { back: "?" }, choices };
  }

  /** @param {Actions} actions */
  whoseTurn(actions) {
    const { totals, names } = this.pad;
    const { hasBegun, hasEnded, playing } = this.round;
    const isUnderWay = hasBegun && !hasEnded;
    const best = Math.max(...totals.standing.values());
    const leaders = [...totals.standing].filter(([, total]) => total === best);
    const isTied = hasEnded && leaders.length > 1 && best >= (totals.target ?? Infinity);
    return {
      panel: "who",
      heading: say(
        isUnderWay ? "whose_turn" : "who_opens",
        totals.rounds.length + Number(hasEnded),
      ),
      hint: isTied ? say("tied", listed(leaders.map(([seat]) => names[seat])), number(best)) : "",
      actions,
      choices: bySeat(isUnderWay ? playing : totals.present, (seat) => `turn ${seat}`),
    };
  }

  /**
   * @param {number} seat
   * @param {string} typed
   */
  tile(seat, typed) {
    const { place, key, round, corrected: old } = this;
    const [start, name] = [`tile ${seat} `, this.pad.names[seat]];
    const actions = { ...this.tools(start, typed), ...this.keys(TILE_KEYS, start, typed, 2) };
    const mark = old?.kind === "tile" ? old.details.slice(1) : [];
    for (const digit of typed.length === 2 ? TILE_KEYS : []) {
      actions[`key${digit}`] = [place + start + sorted(typed + digit), ...mark].join(" ");
    }
    for (const kind of ["draw", "pass"]) actions[kind] = `${place}${kind} ${seat}`;
    const choices = bySeat(key ? round.dealt : round.playing, (each) => {
      if (typed || this.how === "before") return `?${place}tile ${each} ${typed}`;
      return old ? [`${place}${old.kind} ${each}`, ...old.details].join(" ") : `turn ${each}`;
    });
    const step = { seat, actions, choices, tiles: [typed] };
    if (old) return { ...step, heading: say("correct"), hint: say("type_anew"), key };
    if (key) return { ...step, heading: say("what_was_laid", name), hint: say("type_tile") };
    const [advice, suggests] = this.advice();
    actions.end = "?out";
    return {
      ...step,
      heading: say(round.laid.length ? "has_turn" : "opens", name),
      hint: say(advice, tileName(round.laid.at(-1))),
      suggests,
      mayBeBlocked: ["seems_blocked", "seems_empty"].includes(advice),
      isResting: true,
    };
  }

  advice() {
    const { lines, laid, handSizes, passes, playing, poolSize, draws, prices } = this.round;
    const last = lines.at(-1)?.entry;
    if (last?.kind === "tile") {
      const suggests = handSizes[last.seat ?? 0] <= 0 ? "end" : "";
      if (laid.slice(0, -1).includes(last.details[0])) return ["repeat", suggests];
      if (suggests) return ["seems_out", suggests];
    }
    if (passes >= playing.length) return ["seems_blocked", "end"];
    if (!poolSize) return ["seems_empty", draws ? "pass" : ""];
    return draws >= prices.draws ? ["should_pass", "pass"] : ["type_tile", ""];
  }

  /**
   * @param {number} seat
   * @param {string} typed
   */
  points(seat, typed) {
    const start = `adjust ${seat} `;
    const [plus, minus] = [..."+-"].map(
      (sign) => typed && this.place + start + sign + Number(typed),
    );
    const own = { back: "?", undo: this.erase(start, typed), plus, minus };
    const tools = this.key && !typed ? this.tools(start, typed) : own;
    return {
      heading: say("how_many_points", this.pad.names[seat]),
      seat,
      actions: { ...this.keys(NUMBER_KEYS, start, typed, MOST_DIGITS), ...tools },
      figure: typed || "0",
      key: this.key,
    };
  }

  whoIsOut() {
    const { key, round } = this;
    const moves = round.lines.filter(({ entry }) => MOVES.includes(entry.kind));
    const last = this.corrected ?? moves.at(-1)?.entry;
    const guess = ["tile", "out"].includes(last?.kind ?? "") ? `choice${last?.seat}` : "blocked";
    return {
      panel: "who",
      heading: say("who_is_out"),
      actions: {
        ...(key ? this.tools("", "") : { back: "?" }),
        blocked: this.afterHands(null, []),
      },
      choices: bySeat(round.playing, (seat) => this.afterHands(seat, [])),
      suggests: last ? guess : "",
      mayBeBlocked: true,
      key,
    };
  }

  /** @param {number | null} out */
  holders(out) {
    return this.round.playing.filter((seat) => seat !== out);
  }

  /**
   * @param {number | null} out
   * @param {string[]} hands
   */
  afterHands(out, hands) {
    const [start, holders] = [this.place + ending(out), this.holders(out)];
    if (hands.length < holders.length) {
      const seat = holders[hands.length];
      const earlier = seat === this.corrected?.seat ? "" : (this.corrected?.details[seat] ?? "");
      return [`?${start}`, ...hands, earlier.replace(/[,-]/g, "")].join(" ");
    }
    const seats = SEATS.slice(0, Math.max(...this.pad.totals.order) + 1);
    const held = seats.map((seat) => (seat === out ? "=0" : hands[holders.indexOf(seat)]));
    return [start, ...held.map((hand) => (hand ? spelled(hand) : NO_HAND))].join(" ");
  }

  /**
   * @param {number | null} out
   * @param {string[]} hands
   * @param {string} typed
   */
  hand(out, hands, typed) {
    const holders = this.holders(out);
    if (hands.length >= holders.length) return this.whoIsOut();
    const [seat, start] = [holders[hands.length], [ending(out), ...hands, ""].join(" ")];
    const isSum = typed.startsWith("=");
    const isWhole = isSum ? typed.length > 1 : Boolean(typed) && typed.length % 3 === 0;
    const onward = hands.length + 1 < holders.length ? "next" : "done";
    const tools = {
      back: `?${this.place}${hands.length ? start.slice(0, -1) : "out"}`,
      undo: this.erase(start, typed),
      [onward]: isWhole ? this.afterHands(out, [...hands, typed]) : "",
    };
    const heading = say("what_is_left", this.pad.names[seat]);
    const step = { heading, seat, suggests: isWhole ? onward : "" };
    if (isSum) {
      const actions = { ...this.keys(NUMBER_KEYS, start, typed, 1 + MOST_DIGITS), ...tools };
      return { ...step, hint: say("type_sum"), figure: typed.slice(1) || "0", actions };
    }
    const most = 3 * Object.keys(this.round.prices.tiles).length;
    return {
      ...step,
      hint: typed ? say("hand_sum", sum([...typed].map(Number))) : say("type_hand"),
      tiles: inThrees(typed),
      actions: {
        ...this.keys(TILE_KEYS, start, typed, most),
        ...tools,
        sum: `?${this.place}${start}=`,
      },
    };
  }

  players() {
    const { order, gone, present, played, isOver } = this.pad.totals;
    /** @type {Actions} */
    const actions = { close: "?" };
    for (const [place, seat] of order.entries()) {
      const moved = [
        ...order.slice(0, place - 1),
        seat,
        order[place - 1],
        ...order.slice(place + 1),
      ];
      actions[`rename${seat}`] = `?name ${seat}`;
      actions[`up${seat}`] = place ? `order ${moved.join(" ")}` : "";
      if (gone.has(seat)) actions[`return${seat}`] = `join ${seat}`;
      else actions[`leave${seat}`] = present.length > 2 ? `leave ${seat}` : "";
    }
    const free = SEATS.find((seat) => !order.includes(seat));
    if (free !== undefined) actions.add = `?join ${free}`;
    if (played.length && !isOver) actions.finish = "finish";
    return { panel: "players", heading: say("players"), actions };
  }
}

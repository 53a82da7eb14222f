// A pad is drawn into its page here, as games/pad/screen.py and the templates draw it on the server.
import { find, findAll, make, setAttribute, setText } from "../site/dom.js";
import { Journal, parseAction } from "./journal.js";
import { fill, paintFace, paintTile, setSentence, show } from "./paint.js";
import { ranked, Totals, winnerOf } from "./totals.js";
import { breakdown, confirmation, description, number, ranking, say, signed } from "./words.js";

/** @import { PadData, Tap } from "./outbox.js" */
/** @import { Actions, Step } from "./steps.js" */
/** @import { Line } from "./totals.js" */

/** @typedef {Omit<PadData, "journal"> & {journal: Journal, totals: Totals}} Pad */

const page = find(document, "#pad", HTMLElement);
/** @param {string} selector */
const part = (selector) => find(page, selector);

/**
 * Adds up what the server has, and after that the taps that it does not have yet.
 * @param {PadData} data
 * @param {Tap[]} waiting
 * @returns {Pad}
 */
export function padOf(data, waiting) {
  const [journal, names] = [new Journal(data.journal), [...data.names]];
  for (const { tap, do: action, seat_name: name } of waiting) {
    if (name && !journal.taps.has(tap)) names[parseAction(action).entry?.seat ?? 0] = name;
    journal.apply(tap, action);
  }
  return { ...data, names, journal, totals: new Totals(journal.entries, data) };
}

/**
 * @param {Pad} pad
 * @param {Step} step
 * @param {number} roundOnShow This is 0 for the latest round.
 */
export function paintScreen(pad, step, roundOnShow) {
  const { totals, names, prices } = pad;
  const lines = totals.rounds.flatMap((round) => round.lines);
  const change = pad.journal.lastChange;
  const line = lines.find(({ key }) => key === (step.key || change?.key)) ?? lines.at(-1);
  const isPlain = change?.how === "fix" && lines.at(-1)?.key === change.key;
  const hint = change && step.isResting && !isPlain ? confirmation(change, names) : step.hint;
  const isWanted = step.isResting && (step.panel !== "over" || Boolean(hint && line));

  page.dataset.panel = step.panel;
  paintScorers(pad, step);
  paintCard(pad, line, isWanted || Boolean(step.key));
  setSentence(part("#tur"), step.heading, names);
  setSentence(part(".hint span"), hint, names);
  const typed = step.figure || [...step.tiles.join("")].join(" ") || say("nothing");
  part(".typed").setAttribute("aria-label", say("typed", typed));
  setText(part(".typed b"), step.figure);
  fill(part("#typed"), step.tiles, paintTile);
  setText(part("#draw small"), number(prices.draw));
  setText(part("#pass small"), number(prices.passes[totals.current.pool]));
  show(part("#rule-laast"), step.mayBeBlocked);
  show(part("#to-lines"), step.isResting);
  paintPlayers(pad, step);
  paintResult(pad);
  paintHistory(pad, roundOnShow);
  const marks = step.isResting || step.key ? markActions(pad, line, step) : {};
  paintButtons(step, marks);
}

/**
 * @param {Step} step
 * @param {Actions} marks
 */
function paintButtons({ actions, choices, suggests }, marks) {
  const all = { ...actions, ...marks };
  for (const [seat, action] of choices) all[`choice${seat}`] = action;
  for (const button of findAll(page, "[data-button]", HTMLButtonElement)) {
    const action = all[button.id];
    Object.assign(button, { value: action ?? "", hidden: action === undefined, disabled: !action });
    button.toggleAttribute("data-lit", button.id === suggests);
  }
}

/**
 * @param {Pad} pad
 * @param {Step} step
 */
function paintScorers(pad, step) {
  const { order, gone, present, current, standing } = pad.totals;
  const playing = current.hasEnded ? present : current.playing;
  const seats = order.filter((seat) => standing.has(seat) || !gone.has(seat));
  page.dataset.players = String(seats.length);
  fill(part("#scorers"), seats, (row, seat) => {
    const note = say(gone.has(seat) ? "gone" : playing.includes(seat) ? "" : "waiting");
    const [button, value] = [find(row, "button"), step.choices.get(seat) ?? ""];
    Object.assign(button, { value, disabled: !value });
    setAttribute(button, "aria-current", seat === step.seat ? "true" : null);
    row.classList.toggle("is-away", Boolean(note));
    paintFace(row, pad, seat);
    setText(find(row, "strong"), number(standing.get(seat) ?? 0));
    setText(find(row, "small"), note);
  });
}

/**
 * @param {Pad} pad
 * @param {Line | undefined} line
 * @param {Step} step
 * @returns {Actions}
 */
function markActions({ prices }, line, step) {
  const { kind, seat, details = [] } = line?.entry ?? {};
  const start = `fix ${line?.key} ${kind} ${seat}`;
  /** @type {(marks: object, action: (mark: string) => string) => Actions} */
  const each = (marks, action) => Object.fromEntries(Object.keys(marks).map((m) => [m, action(m)]));
  if (kind === "pass" && prices.passes.stocked !== prices.passes.empty) {
    return each(prices.passes, (mark) => `${start} ${mark}`);
  }
  if (kind !== "tile" || ["first", "opening"].includes(line?.why ?? "")) {
    return step.tiles.length ? each(prices.marks, () => "") : {};
  }
  const plain = `${start} ${details[0]}`;
  return each(prices.marks, (mark) => (mark === line?.why ? plain : `${plain} ${mark}`));
}

/** @param {Pad} pad */
function tallyOf({ totals: { earlier, wins }, names }) {
  return earlier.length && wins.size ? say("wins", ranking(wins, names)) : "";
}

/** @param {Pad} pad */
function terms({ totals: { target }, rules }) {
  return say(target ? "to_target" : "one_round", rules.name, target);
}

/**
 * @param {Pad} pad
 * @param {Line | undefined} line
 * @param {boolean} isShown
 */
function paintCard(pad, line, isShown) {
  const [card, { names }] = [part(".latest-line"), pad];
  const digits = line?.entry.kind === "tile" ? line.entry.details[0] : "";
  const mark = line?.why || (line?.entry.kind === "pass" ? "stocked" : "");
  const greeting = say(pad.totals.earlier.length ? "welcome_back" : "welcome", tallyOf(pad));
  show(card, isShown);
  card.classList.toggle("no-tile", !digits);
  paintTile(card, digits);
  setSentence(find(card, "b"), line ? description(line.entry, names) : greeting, names);
  setSentence(find(card, "small > span"), line ? breakdown(line, names) : terms(pad), names);
  setText(find(card, "strong"), line ? signed(line.points) : "");
  show(part("#rule-bro"), mark === "bridge");
  for (const button of findAll(card, "button")) {
    button.setAttribute("aria-pressed", String(button.id === mark));
  }
}

/**
 * @param {Pad} pad
 * @param {Step} step
 */
function paintPlayers(pad, { panel, choices }) {
  fill(part("#choices"), panel === "who" ? [...choices.keys()] : [], (button, seat) => {
    button.id = `choice${seat}`;
    paintFace(button, pad, seat);
  });
  fill(part("#seated"), pad.totals.order, (row, seat) => {
    const name = pad.names[seat];
    for (const button of findAll(row, "button")) button.id = button.id.replace(/\d?$/, `${seat}`);
    for (const unseen of findAll(row, ".unseen")) setText(unseen, `${name} `);
    paintFace(row, pad, seat);
  });
  const length = `length ${pad.totals.target ?? "round"}`;
  for (const button of findAll(page, ".lengths button", HTMLButtonElement)) {
    button.setAttribute("aria-pressed", String(button.value === length));
  }
}

/** @param {Pad} pad */
function paintResult(pad) {
  const { totals, names } = pad;
  const { standing, target } = totals;
  if (!totals.isOver) return;
  const winner = winnerOf(standing);
  const won = !target && totals.played.length < 2 ? "won_round" : "won_match";
  const outcome = winner === null ? say("drawn") : say(won, names[winner]);
  const tally = tallyOf(pad);
  show(part(".laureate"), winner !== null);
  paintFace(part(".laureate"), pad, winner);
  setSentence(part("#outcome"), outcome, names);
  setSentence(part("#tally"), tally, names);
  fill(part("#ranking"), ranked(standing), (row, [seat, total]) => {
    row.setAttribute("class", `s${seat}`);
    row.style.setProperty("--total", String(total));
    row.style.setProperty("--goal", String(Math.max(1, ...standing.values())));
    paintFace(row, pad, seat);
    setText(find(row, "strong"), number(total));
  });
  const link = find(page, "#new-pad", HTMLAnchorElement).href;
  const shared = [say("shared", outcome), ranking(standing, names), tally, link];
  setText(part(".share textarea"), shared.filter(Boolean).join("\n"));
  paintChart(totals);
}

/** @param {Totals} totals */
function paintChart({ standing, played }) {
  const seats = [...standing.keys()];
  let running = new Map(seats.map((seat) => [seat, 0]));
  const moments = [running];
  const ends = played.map(({ lines }) => {
    for (const line of lines) {
      const gain = (/** @type {number} */ seat) => (line.seats.includes(seat) ? line.points : 0);
      running = new Map([...running].map(([seat, total]) => [seat, total + gain(seat)]));
      moments.push(running);
    }
    return moments.length - 1;
  });
  const values = moments.flatMap((moment) => [...moment.values()]);
  const [top, bottom] = [-Math.max(1, ...values), -Math.min(...values)];
  const box = `0 ${top} ${Math.max(moments.length - 1, 1)} ${bottom - top}`;
  const grid = ends.slice(0, -1).map((x) => `M${x} ${top}V${bottom}`);
  part(".race-chart svg").setAttribute("viewBox", box);
  part(".race-chart path").setAttribute("d", grid.join(""));
  fill(part("#curves"), seats, (curve, seat) => {
    const points = moments.map((moment, x) => `${x},${-(moment.get(seat) ?? 0)}`);
    curve.setAttribute("class", `s${seat}`);
    curve.setAttribute("points", points.join(" "));
  });
  const leaders = moments.map(winnerOf).filter((seat) => seat !== null);
  const count = leaders.filter((seat, index) => index && seat !== leaders[index - 1]).length;
  const phrase = ["led_throughout", "lead_changed_once"][count] ?? "lead_changed";
  setText(part("figcaption"), say(phrase, count));
}

/**
 * @param {Pad} pad
 * @param {number} wanted
 */
function paintHistory(pad, wanted) {
  const { totals, names, address, rules } = pad;
  const { rounds } = totals;
  const seats = [...totals.standing.keys()];
  const latest = Math.max(rounds.length - Number(!totals.current.lines.length), 1);
  const shown = wanted ? Math.min(wanted, rounds.length) : latest;
  show(part(".by-round"), rounds.length > 1);
  fill(part("#columns"), [null, ...seats], (cell, seat) => {
    if (seat !== null) paintFace(cell, pad, seat);
  });
  fill(part("#rounds"), [...rounds.entries()], (row, [index, { scores }]) => {
    const link = find(row, "a");
    link.setAttribute("href", `${address}regnskab/?runde=${index + 1}#round-on-show`);
    setText(find(link, "b"), String(index + 1));
    for (const cell of findAll(row, "td")) cell.remove();
    const texts = seats.map((seat) => number(scores[seat]));
    row.append(...texts.map((textContent) => make("td", { className: "num", textContent })));
  });
  setText(part("#round-on-show"), say("round", shown));
  fill(part("#lines"), [...rounds[shown - 1].lines].reverse(), (row, line) => {
    find(row, "a").setAttribute("href", `${address}linje/${line.key}/`);
    paintFace(row, pad, line.entry.seat);
    setSentence(find(row, ".what"), description(line.entry, names), names);
    setSentence(find(row, "small"), breakdown(line, names), names);
    setText(find(row, "strong"), signed(line.points));
  });
  fill(part("#earlier"), [...totals.earlier.entries()], (row, [index, standing]) => {
    setSentence(row, say("match", index + 1, ranking(standing, names)), names);
  });
  setText(part("#terms"), terms(pad));
  part("#to-share").setAttribute("href", `${address}del/`);
  part("#to-rules").setAttribute("href", rules.address);
  for (const rule of ["bro", "laast"]) {
    part(`#rule-${rule}`).setAttribute("href", `${rules.address}#${rule}`);
  }
}

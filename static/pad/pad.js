// On the score pad a tap counts at once, and joins the outbox. The page adds up what the server has
// and what is still waiting, so it looks the same with a network and without.
import { stayAwake } from "../site/awake.js";
import { closeOnBack } from "../site/back.js";
import { closest, find, findAll, findIfAny, focusInPlace, setText } from "../site/dom.js";
import { throwConfetti } from "../site/motion.js";
import { onWake } from "../site/retries.js";
import "../site/share.js";
import { recall, store } from "../site/storage.js";
import { guardEveryTap } from "../site/taps.js";
import { copies, Shelf } from "./copies.js";
import { watchConnection } from "./offline.js";
import { Outbox } from "./outbox.js";
import { show } from "./paint.js";
import { padOf, paintScreen } from "./screen.js";
import { draftAfter, draftToCorrect, stepFor } from "./steps.js";
import { takeOverOldTaps } from "./upgrade.js";
import { say } from "./words.js";

/** @import { PadData } from "./outbox.js" */

const POLL_MS = 4000;
const IDLE_MS = 60 * 60_000;

const page = find(document, "#pad", HTMLElement);
const nameField = find(page, "#seat-name", HTMLInputElement);

/** @param {string} text */
function notify(text) {
  const notice = find(page, "#notice");
  setText(notice, text);
  show(notice, Boolean(text));
  if (text) notice.scrollIntoView({ block: "nearest" });
}

/** @param {string} name */
const plain = (name) =>
  name
    .replace(/[\u2068\u2069]/g, "")
    .replace(/\s+/g, " ")
    .trim();

/**
 * The server has the last word on a name, but may not see it until much later.
 * @param {string} name
 * @param {string[]} others
 */
function errorInName(name, others) {
  if (!name) return say("no_name");
  if ([...new Intl.Segmenter().segment(name)].length > Number(nameField.dataset.longest)) {
    return say("long_name");
  }
  const isTaken = others.some((other) => plain(other).toLowerCase() === name.toLowerCase());
  return isTaken ? say("taken_name", name) : "";
}

/** @param {PadData} data */
function keepScore(data) {
  const draftKey = `draft ${data.address}`;
  const shelf = new Shelf(data);
  const outbox = new Outbox(data, shelf, onAnswer);
  const showConnection = watchConnection(page, outbox, notify);
  const keepInStep = closeOnBack(
    () => !step.isResting,
    () => goTo(step.actions.back?.slice(1) ?? ""),
  );
  takeOverOldTaps(outbox);
  let roundOnShow = Number(new URLSearchParams(location.search).get("runde")) || 0;
  let draft = page.dataset.draft || (recall("sessionStorage", draftKey) ?? "");
  let pad = padOf(outbox.pad, outbox.waiting);
  let step = stepFor(pad, draft);

  function paint() {
    const wasOver = pad.totals.isOver;
    pad = padOf(outbox.pad, outbox.waiting);
    step = stepFor(pad, draft);
    paintScreen(pad, step, roundOnShow);
    // Two quick taps erase two digits, but do not undo two lines.
    const undo = find(page, "#undo", HTMLButtonElement);
    undo.toggleAttribute("data-repeats", undo.value.startsWith("?"));
    page.dispatchEvent(new Event("screen:ready"));
    store("sessionStorage", draftKey, draft);
    stayAwake(!pad.totals.isOver);
    showConnection();
    keepInStep();
    if (pad.totals.isOver && !wasOver) throwConfetti(find(page, ".pad"));
  }

  function onAnswer() {
    if (outbox.isStale) return location.reload();
    if (outbox.refusal) notify(outbox.refusal);
    outbox.refusal = "";
    paint();
  }

  /**
   * Shows a draft. If that asks another question, it takes the reader there.
   * @param {string} next
   */
  function goTo(next) {
    const [before, focused] = [step, document.activeElement?.id];
    // With nothing typed, the turn must be free to move on.
    draft = next === `tile ${pad.totals.current.turn} ` ? "" : next;
    paint();
    const heading = find(page, step.panel === "over" ? "#outcome" : "#tur");
    const parts = /** @type {const} */ (["panel", "isResting", "key"]);
    const isElsewhere = parts.some((part) => step[part] !== before[part]);
    if (isElsewhere || (!step.isResting && step.heading !== before.heading)) {
      heading.scrollIntoView();
      focusInPlace(heading);
    } else if (focused) {
      // A player who is moved up takes their buttons along, and a button may have been disabled.
      focusInPlace(findIfAny(page, `[id="${focused}"]:not(:disabled)`) ?? heading);
    }
    if (step.panel === "name" && before.panel !== "name") {
      nameField.value = step.seat === null ? "" : plain(pad.names[step.seat]);
      nameField.select();
      nameField.focus();
    }
  }

  /** @param {HTMLButtonElement} button */
  function press({ value: action, id, parentElement }) {
    notify("");
    if (action.startsWith("?")) return goTo(action.slice(1));
    const name = id === "save" ? plain(nameField.value) : "";
    const others = pad.totals.order.flatMap((seat) => (seat === step.seat ? [] : pad.names[seat]));
    const isFull = pad.journal.taps.size >= pad.rows.most;
    const error = id === "save" && errorInName(name, others);
    if (isFull || error) return notify(error || say("full"));
    outbox.add({ do: action, ...(name && { seat_name: name }) });
    if (!step.key) roundOnShow = 0;
    // Marking a line does not interrupt the tile that is being typed.
    goTo(step.isResting && parentElement?.matches(".marks") ? draft : draftAfter(action));
    const next = step.panel === "over" ? "#outcome" : "#tur, .hint span";
    const told = findAll(page, `.latest-line:not([hidden]) :is(b, small > span, strong), ${next}`);
    const sentences = told.map(({ textContent }) => textContent.replace(/[^.?!]$/, "$&."));
    find(page, "#told").textContent = sentences.join(" ");
  }

  page.addEventListener("submit", (event) => {
    event.preventDefault();
    if (event.submitter instanceof HTMLButtonElement) press(event.submitter);
  });

  page.addEventListener("click", (event) => {
    const link = closest(event.target, "#lines a, #rounds a, #to-lines", HTMLAnchorElement);
    if (!link) return;
    event.preventDefault();
    if (link.matches("#lines a")) return goTo(draftToCorrect(pad, link.pathname.split("/")[4]));
    roundOnShow = Number(new URLSearchParams(link.search).get("runde"));
    paint();
    const target = find(page, link.hash);
    target.scrollIntoView();
    focusInPlace(target);
  });

  document.addEventListener("keydown", ({ key, repeat, ctrlKey, metaKey, altKey }) => {
    if (repeat || ctrlKey || metaKey || altKey || step.panel !== "keys") return;
    if (/^\d$/.test(key)) find(page, `#key${key}`, HTMLElement).click();
  });

  /** Follows the browser's other tabs. A blank page must not go on showing another person's pad. */
  function reread() {
    outbox.isStale ||= !page.dataset.pad && !shelf.copy && !outbox.isUnsafe;
    outbox.catchUp();
    onAnswer();
  }
  window.addEventListener(
    "storage",
    ({ key }) => /^trekant-(pads|taps)/.test(key ?? "") && reread(),
  );
  window.addEventListener("pageshow", ({ persisted }) => persisted && reread());

  // Another device may be writing on the same pad, for as long as someone is at this one.
  let touched = performance.now();
  page.addEventListener("pointerdown", () => {
    touched = performance.now();
  });
  setInterval(() => {
    if (!document.hidden && !outbox.trouble && performance.now() - touched < IDLE_MS) outbox.sync();
  }, POLL_MS);

  history.replaceState(history.state, "", data.address);
  guardEveryTap(page);
  show(page, true);
  paint();
  outbox.sync();
}

/** The blank page has no copy for this address, so it shows the way to the newest that it has. */
function offerNewest() {
  const [newest] = copies();
  const link = find(document, "#to-kept", HTMLAnchorElement);
  if (newest) Object.assign(link, { href: newest.address, hidden: false });
  find(document, "#again", HTMLAnchorElement).href = location.pathname;
  show(find(document, "#no-network"), true);
  onWake(() => navigator.onLine && location.reload());
}

const copy = copies().find(({ address }) => location.pathname.startsWith(address));
if (page.dataset.pad) keepScore(JSON.parse(page.dataset.pad));
else if (copy) keepScore(copy);
else offerNewest();

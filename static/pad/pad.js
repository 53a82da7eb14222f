// On the score pad a tap shows at once and joins the outbox. The server's answers bring the points.
import { closeOnBack } from "../site/back.js";
import { closest, find, findAll, focusInPlace, setText } from "../site/dom.js";
import { throwConfetti } from "../site/motion.js";
import { recall, store } from "../site/storage.js";
import { afterSwap, beforeSwap, holdSwaps, swapWhenSafe } from "../site/swaps.js";
import { guardChosenTaps } from "../site/taps.js";
import { Outbox } from "./outbox.js";
import { PadScreen } from "./screen.js";

const SLOW_MS = 1500; // After this long, a tap that is under way counts as not saved.
const FORM_PANELS = ["end", "adjust"];
const TILES = /^([0-5]{3}){1,56}$/;
const STAY_HERE =
  "Den side kan først åbnes, når der er forbindelse igen. Du kan stadig skrive og fortryde.";

const pad = find(document, "#pad", HTMLElement);
const form = find(pad, "#write", HTMLFormElement);
const digitsKey = `digits ${form.getAttribute("action")}`;
const outbox = new Outbox(form, paint);
const ignoreDouble = guardChosenTaps();
const keepInStep = closeOnBack(
  () => Boolean(chosenPanel),
  () => show(() => choosePanel("")),
);

let chosenPanel = "";
let releaseSwaps = () => {};
let screen = readScreen();
let ahead = [...outbox.waiting]; // The server's screen does not hold these taps.
let state = screen.predict(ahead);
let digits = find(pad, ".typed").dataset.digits || (recall("sessionStorage", digitsKey) ?? "");
let focusedId = "";
let slowTimer = 0;
let isSlow = false;
/** @type {Promise<WakeLockSentinel> | undefined} This lasts until the browser lets go. */
let wakeLock;

function readScreen() {
  const fresh = new PadScreen(find(pad, "#screen", HTMLElement));
  if (fresh.panel !== fresh.sent.panel) choosePanel(fresh.panel);
  return fresh;
}

/**
 * An answer would wipe what is being typed in a form, so it waits while one is on show.
 * @param {string} name
 */
function choosePanel(name) {
  const releaseEarlier = releaseSwaps;
  chosenPanel = name;
  releaseSwaps = FORM_PANELS.includes(name) ? holdSwaps() : () => {};
  releaseEarlier();
}

/** The phone lies on the table, so its screen must stay on until the match is over. */
function stayAwake() {
  if (state.panel === "over") {
    wakeLock?.then((lock) => lock.release()).catch(() => {});
  } else if (!wakeLock && !document.hidden) {
    const forget = () => {
      wakeLock = undefined;
    };
    wakeLock = navigator.wakeLock?.request("screen");
    wakeLock?.then((lock) => lock.addEventListener("release", forget), forget);
  }
}

function paint() {
  const unsaved = outbox.waiting.length;
  if (unsaved) {
    slowTimer ||= setTimeout(() => {
      isSlow = true;
      paint();
    }, SLOW_MS);
  } else {
    clearTimeout(slowTimer);
    slowTimer = 0;
    isSlow = false;
  }
  const waitsLong = unsaved > 0 && (isSlow || Boolean(outbox.trouble));
  state = screen.predict(ahead);
  screen.paint(state, { panel: chosenPanel || state.panel, digits, unsaved, waitsLong });
  store("sessionStorage", digitsKey, digits);
  stayAwake();
  keepInStep();
  const count = unsaved === 1 ? "1 linje" : `${unsaved} linjer`;
  const warning = `${count} er ikke gemt endnu. ${outbox.trouble || "Spil bare videre."}`;
  setText(find(pad, "#unsaved"), waitsLong ? warning : "");
}

/**
 * Makes a change and paints it. If that brings another panel, it takes the reader there.
 * @param {() => void} change
 */
function show(change) {
  const before = screen.panel;
  change();
  paint();
  if (screen.panel === before) return;
  const heading = find(pad, `.${screen.panel}-panel h2`);
  heading.scrollIntoView();
  focusInPlace(heading);
  ignoreDouble();
}

/** @param {Record<string, string>} fields */
function write(fields) {
  digits = "";
  ahead.push(outbox.add(fields));
  choosePanel("");
}

/** @param {HTMLButtonElement} button */
function press(button) {
  const typed = digits;
  if (button.matches(".digit")) {
    if (typed.length < 2) digits += button.textContent;
    else write({ do: `tile:${typed}${button.textContent}`, seat: state.turn });
  } else if (button.id === "undo") {
    if (typed) digits = typed.slice(0, -1);
    else write({ do: "undo", seat: state.turn });
  } else {
    write({ do: button.value, seat: state.turn });
    // Giving the turn or marking a line does not interrupt the tile that is being typed.
    if (/^(turn|mark):/.test(button.value)) digits = typed;
  }
}

const endForm = () => find(pad, ".end-panel", HTMLFormElement);
const whoWentOut = () => /** @type {RadioNodeList} */ (endForm().elements.namedItem("out"));

/** @param {string} text */
const digitsIn = (text) => text.replace(/\D/g, "");

/**
 * @param {string} tiles
 * @param {string} sum
 */
function errorInHand(tiles, sum) {
  if (sum && !/^\d+$/.test(sum)) return "Skriv et helt tal, fx 25.";
  if (sum) return Number(sum) > 999 ? "Tallet er for stort. Skriv højst 999." : "";
  if (!tiles) return "Skriv brikkerne eller summen.";
  return TILES.test(digitsIn(tiles)) ? "" : "En brik har tre tal fra 0 til 5, fx 345.";
}

/** The server checks a round's end too, but may not see it until the next round is under way. */
function checkHands() {
  for (const row of findAll(endForm(), ".holding")) {
    const [tiles, sum] = row.querySelectorAll("input");
    const typedSum = sum.value.trim();
    const error = row.dataset.seat === whoWentOut().value ? "" : errorInHand(tiles.value, typedSum);
    tiles.setCustomValidity(typedSum ? "" : error);
    sum.setCustomValidity(typedSum ? error : "");
  }
}

/**
 * A phone's number keys have no space, so the tiles are set apart as they are typed.
 * @param {HTMLInputElement} field
 */
function spaceTiles(field) {
  const before = digitsIn(field.value.slice(0, field.selectionStart ?? 0)).length;
  field.value = (digitsIn(field.value).match(/\d{1,3}/g) ?? []).join(" ");
  const caret = before + Math.max(Math.ceil(before / 3) - 1, 0);
  field.setSelectionRange(caret, caret);
}

pad.addEventListener("input", ({ target }) => {
  if (!closest(target, ".end-panel")) return;
  const row = closest(target, ".holding");
  if (row) {
    const [tiles, sum] = row.querySelectorAll("input");
    if (target === tiles) spaceTiles(tiles);
    // A hand is given by its tiles or by its sum, never by both.
    const [typed, other] = target === tiles ? [tiles, sum] : [sum, tiles];
    if (typed.value) other.value = "";
  }
  checkHands();
});

pad.addEventListener("submit", (event) => {
  const { target, submitter } = event;
  const panel = closest(target, ".pad-form", HTMLFormElement);
  if (target === form && submitter instanceof HTMLButtonElement) {
    event.preventDefault();
    show(() => press(submitter));
  } else if (panel) {
    event.preventDefault();
    const entries = [...new FormData(panel)].map(([name, value]) => [name, String(value)]);
    const { csrfmiddlewaretoken, player, ...fields } = Object.fromEntries(entries);
    panel.reset();
    show(() => write(fields));
  }
});

pad.addEventListener("click", (event) => {
  const link = closest(event.target, "a");
  if (!link) return;
  const panel = link.dataset.show;
  if (panel !== undefined) {
    event.preventDefault();
    if (panel === "end") whoWentOut().value = state.out;
    checkHands();
    show(() => choosePanel(panel));
  } else if (link.id !== "to-lines" && (outbox.trouble || !navigator.onLine)) {
    // The other page would not load, and this one could not be brought back.
    event.preventDefault();
    find(pad, "#unsaved").textContent = STAY_HERE;
    outbox.sendNext();
  }
});

pad.addEventListener("keydown", ({ key, repeat, ctrlKey, metaKey, altKey }) => {
  if (repeat || ctrlKey || metaKey || altKey || screen.panel !== "keys") return;
  if (/^[0-5]$/.test(key)) find(pad, `#key${key}`, HTMLElement).click();
});

beforeSwap(pad, () => {
  focusedId = document.activeElement?.id ?? "";
});

afterSwap(pad, () => {
  const wasOver = screen.sent.panel === "over";
  ahead = [...outbox.waiting];
  screen = readScreen();
  paint();
  // htmx gives the focus back before the paint, when its control may be hidden or disabled.
  const focused = document.getElementById(focusedId);
  if (focused && document.activeElement === document.body) focusInPlace(focused);
  if (ahead.length) return;
  const isOver = state.panel === "over";
  const next = isOver ? ".over-panel h2" : `.${state.panel}-panel :is(h2, .hint)`;
  const parts = findAll(pad, `.latest-line > :is(p, strong), ${next}`);
  find(pad, "#told").textContent = parts.map((part) => part.textContent).join(". ");
  if (isOver && !wasOver) throwConfetti(find(pad, ".pad"));
  if (document.activeElement === document.body) {
    focusInPlace(find(pad, `.${screen.panel}-panel h2`));
  }
});

window.addEventListener("online", paint);
document.addEventListener("visibilitychange", stayAwake);
swapWhenSafe(pad);
checkHands();
paint();
outbox.sendNext();

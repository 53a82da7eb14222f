// The score pad. A tap shows at once and joins the outbox; the server's answers bring the points.
import { focusInPlace } from "../site/focus.js";
import { recall, store } from "../site/storage.js";
import { stillness } from "../site/motion.js";
import { ignoreEcho, stayAwake } from "./device.js";
import { forecast, stateOf } from "./forecast.js";
import { checkHoldings, followHoldings } from "./holdings.js";
import { openOutbox } from "./outbox.js";
import { painter } from "./paint.js";
import { afterSwap, holdSwaps, swapWhenSafe } from "../site/swaps.js";
import { scatter } from "../play/tally.js";

const PATIENCE_MS = 1500; // before a tap that is under way counts as not saved
const FORMS = ["end", "adjust"];

const pad = document.getElementById("pad");
const one = (selector) => pad.querySelector(selector);
const form = one("#write");
const digitsKey = `digits ${form.getAttribute("action")}`;
const outbox = openOutbox(form, paint);

let sent, draw, state; // the server's screen, its painter, and the forecast
let ahead = [...outbox.waiting]; // the taps that the server's screen does not hold
let digits = one(".typed").dataset.digits || (recall("sessionStorage", digitsKey) ?? "");
let chosenPanel = "";
let release = () => {};
let patience = 0;
let isSlow = false;

function readScreen() {
  const screen = one("#screen");
  [sent, draw] = [stateOf(screen), painter(screen)];
  if (screen.dataset.panel !== sent.panel) choosePanel(screen.dataset.panel);
}

/** An answer would wipe what is being typed in a form, so it waits. */
function choosePanel(name) {
  const earlier = release;
  chosenPanel = name;
  release = FORMS.includes(name) ? holdSwaps() : () => {};
  earlier();
}

function paint() {
  const unsaved = outbox.waiting.length;
  if (!unsaved) {
    clearTimeout(patience);
    [patience, isSlow] = [0, false];
  } else {
    patience ||= setTimeout(() => ((isSlow = true), paint()), PATIENCE_MS);
  }
  const waitsLong = unsaved > 0 && (isSlow || Boolean(outbox.trouble));
  state = forecast(sent, ahead);
  draw(state, { panel: chosenPanel || state.panel, digits, unsaved, waitsLong });
  store("sessionStorage", digitsKey, digits);
  stayAwake(state.panel !== "over");
  const count = unsaved === 1 ? "1 linje" : `${unsaved} linjer`;
  const warning = waitsLong ? `${count} er ikke gemt endnu. ${outbox.trouble || "Spil bare videre."}` : "";
  if (one("#unsaved").textContent !== warning) one("#unsaved").textContent = warning;
}

/** Runs `change`, and if that brings another panel, takes the reader there. */
function showing(change) {
  const before = one("#screen").dataset.panel;
  change();
  paint();
  const { panel } = one("#screen").dataset;
  if (panel === before) return;
  const heading = one(`.${panel}-panel h2`);
  heading.scrollIntoView();
  focusInPlace(heading);
  ignoreEcho();
}

function write(fields) {
  digits = "";
  ahead.push(outbox.add(fields));
  choosePanel("");
}

function press(action) {
  const [kind, detail] = action.split(":");
  const typed = digits;
  if (kind === "undo" && typed) digits = typed.slice(0, -1);
  else if (kind === "digit" && typed.length < 2) digits += detail;
  else if (kind === "digit") write({ do: `tile:${typed}${detail}`, seat: state.turn });
  else write({ do: action, seat: state.turn });
  if (kind === "turn" || kind === "mark") digits = typed;
}

pad.addEventListener("submit", (event) => {
  const { target, submitter } = event;
  if (target === form) {
    const action = submitter.matches(".digit") ? `digit:${submitter.textContent}` : submitter.id === "undo" ? "undo" : submitter.value;
    showing(() => press(action));
  } else if (target.matches(".pad-form")) {
    const { csrfmiddlewaretoken, player, ...fields } = Object.fromEntries(new FormData(target));
    target.reset();
    showing(() => write(fields));
  } else return;
  event.preventDefault();
});

pad.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (link?.dataset.show !== undefined) {
    event.preventDefault();
    if (link.dataset.show === "end") one(".end-panel").elements.out.value = state.out;
    checkHoldings(one(".end-panel"));
    showing(() => choosePanel(link.dataset.show));
  } else if (link && !link.matches("#to-lines") && (outbox.trouble || !navigator.onLine)) {
    // The other page would not load, and this one could not be brought back.
    event.preventDefault();
    one("#unsaved").textContent = "Den side kan først åbnes, når der er forbindelse igen. Du kan stadig skrive og fortryde.";
    outbox.send();
  }
});

pad.addEventListener("keydown", ({ key, repeat, ctrlKey, metaKey, altKey }) => {
  if (repeat || ctrlKey || metaKey || altKey || one("#screen").dataset.panel !== "keys") return;
  if (/^[0-5]$/.test(key)) one(`#key${key}`).click();
});

afterSwap(pad, () => {
  const wasOver = sent.panel === "over";
  ahead = [...outbox.waiting];
  readScreen();
  paint();
  if (ahead.length) return;
  const isOver = state.panel === "over";
  const next = isOver ? ".over-panel h2" : `.${state.panel}-panel :is(h2, .hint)`;
  const parts = pad.querySelectorAll(`.latest-line > :is(p, strong), ${next}`);
  one("#told").textContent = [...parts].map((part) => part.textContent).join(". ");
  if (isOver && !wasOver && !stillness.matches) scatter(one(".pad"));
  if (document.activeElement === document.body) focusInPlace(one(`.${one("#screen").dataset.panel}-panel h2`));
});

window.addEventListener("online", paint);
swapWhenSafe(pad);
followHoldings(pad);
readScreen();
checkHoldings(one(".end-panel"));
paint();
outbox.send();

// A finished round is stepped through by buttons, a slider or the arrow keys.
import { Camera, watchGestures } from "../play/camera.js";
import { clamp } from "../play/framing.js";
import { find } from "../site/dom.js";
import { onFailure, send } from "../site/retries.js";
import { afterSwap, swapWhenSafe } from "../site/swaps.js";

/** @type {Partial<Record<string, string>>} */
const BUTTONS = { ArrowLeft: "#previous", ArrowRight: "#following" };
/** @type {Partial<Record<string, number>>} */
const STEPS = { previous: -1, following: 1 };

const game = find(document, "#game", HTMLElement);
const slider = find(game, "[type=range]", HTMLInputElement);
const shown = () => Number(find(game, "#screen").dataset.step);
const last = Number(find(game, "#screen").dataset.last);

swapWhenSafe(game);
watchGestures(game, new Camera(game));

// Each tap counts from where the last one led, whether or not its answer has come.
let wanted = shown();
game.addEventListener("htmx:configRequest", ({ detail: { triggeringEvent, formData } }) => {
  const step = STEPS[triggeringEvent?.submitter?.id ?? ""];
  wanted = step ? clamp(wanted + step, 0, last) : Number(formData.get("traek"));
  formData.set("traek", String(wanted));
});

slider.addEventListener("input", () => {
  send("get", location.pathname, find(game, "#step"), { traek: slider.value });
});

// Taps that were never answered must not add up to a leap.
onFailure(game, () => {
  wanted = shown();
  slider.valueAsNumber = wanted;
});

afterSwap(game, () => {
  slider.valueAsNumber = wanted;
  try {
    history.replaceState(null, "", `?traek=${shown()}`);
  } catch {
    // Safari refuses more than a few changes a second, and the next step mends the address.
  }
});

document.addEventListener("keydown", (event) => {
  const button = BUTTONS[event.key];
  if (!button || event.target === slider || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  find(game, button, HTMLElement).click();
});

document.addEventListener("submit", ({ submitter }) => {
  if (submitter?.closest(".graded")) game.scrollIntoView({ block: "start" });
});

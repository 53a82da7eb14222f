// Stepping through a finished round: the table's own camera, and the arrow keys.
import { Camera } from "../play/camera.js";
import { onFailure } from "../site/causes.js";
import { clamp } from "../play/framing.js";
import { watchGestures } from "../play/gestures.js";
import { afterSwap, swapWhenSafe } from "../site/swaps.js";

const BUTTONS = { ArrowLeft: "previous", ArrowRight: "following" };
const STEPS = { previous: -1, following: 1 };
const game = document.getElementById("game");
const shown = () => Number(game.querySelector("#screen").dataset.step);
const last = Number(game.querySelector("#screen").dataset.last);

swapWhenSafe(game);
watchGestures(game, new Camera(game));

// Each tap counts from where the last one led, whether or not its answer has come.
let wanted = shown();
game.addEventListener("htmx:configRequest", ({ detail }) => {
  const by = STEPS[detail.triggeringEvent?.submitter?.id];
  wanted = by ? clamp(wanted + by, 0, last) : Number(detail.formData.get("traek"));
  detail.formData.set("traek", wanted);
});

const slider = game.querySelector("[type=range]");
slider.addEventListener("input", () => {
  htmx.ajax("get", location.pathname, { source: "#step", values: { traek: slider.value } }).catch(() => {}); // also an event
});

// Taps that were never answered must not add up to a leap.
onFailure(game, () => (slider.value = wanted = shown()));

afterSwap(game, () => {
  slider.value = wanted;
  try {
    history.replaceState(null, "", `?traek=${shown()}`);
  } catch {
    // Safari refuses more than a few a second, and the next step mends it.
  }
});

document.addEventListener("keydown", (event) => {
  const button = document.getElementById(BUTTONS[event.key]);
  if (!button || event.target === slider || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  button.click();
});

document.addEventListener("submit", ({ submitter }) => {
  if (submitter?.closest(".graded")) game.scrollIntoView({ block: "start" });
});

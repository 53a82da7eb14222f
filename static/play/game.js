// The table works as plain forms. These modules add what forms cannot do, and know no rules.
import { closeOnBack } from "../site/back.js";
import { find, findIfAny } from "../site/dom.js";
import { afterSwap, swapWhenSafe } from "../site/swaps.js";
import { guardEveryTap } from "../site/taps.js";
import { Camera, watchGestures } from "./camera.js";
import { allowDragging, answerTaps } from "./hand.js";
import { keepFocus, watchKeys } from "./keyboard.js";
import { Playback } from "./playback.js";
import { orderRequests, retryFailures } from "./requests.js";
import { offerSound } from "./sounds.js";

// Each hears of a swap in this order, so the moves are wound back before the camera measures.
const game = find(document, "#game", HTMLElement);
swapWhenSafe(game);
orderRequests(game);
offerSound(game);
const playback = new Playback(game);
const camera = new Camera(game, () => playback.rewind());
playback.start(camera);

guardEveryTap(game);
allowDragging(game, camera);
watchGestures(game, camera);
answerTaps(game, camera);
keepFocus(game);
watchKeys(game);
retryFailures(game);

// Back does what a sheet's own button does, or folds a rematch's choices away. A result and a cover
// have no such button, so they stay.
const closer = () => findIfAny(game, "#close, .next-terms [open] > summary", HTMLElement);
const keepInStep = closeOnBack(
  () => Boolean(closer()),
  () => closer()?.click(),
);
game.addEventListener("toggle", keepInStep, { capture: true });
afterSwap(game, keepInStep);
keepInStep();

// Solving a puzzle: the table's own camera, keys and guard against second taps.
import { Camera } from "./camera.js";
import { watchGestures } from "./gestures.js";
import { watchKeys } from "./keys.js";
import { swapWhenSafe } from "./swaps.js";
import { guardTaps } from "./taps.js";

const game = document.getElementById("game");

swapWhenSafe(game);
watchGestures(game, new Camera(game));
watchKeys(game);
guardTaps(game);

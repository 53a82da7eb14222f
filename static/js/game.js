// The table works as plain forms. These modules add what forms cannot do.
import { Camera } from "./camera.js";
import { watchConnection } from "./connection.js";
import { keepFocus } from "./focus.js";
import { watchGestures } from "./gestures.js";
import { watchKeys } from "./keys.js";
import { answerTaps } from "./taps.js";

const game = document.getElementById("game");
const camera = new Camera(game);

watchGestures(game, camera);
keepFocus(game);
watchKeys(game);
answerTaps(game);
watchConnection(game);

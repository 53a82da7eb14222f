// The table works as plain forms. These modules add what forms cannot do, and know no rules.
import { Camera } from "./camera.js";
import { watchConnection } from "./connection.js";
import { allowDragging } from "./dragging.js";
import { keepFocus } from "../site/focus.js";
import { watchGestures } from "./gestures.js";
import { watchKeys } from "./keys.js";
import { answerTaps } from "./picking.js";
import { Playback } from "./playback.js";
import { orderRequests } from "../site/requests.js";
import { offerSound } from "./sounds.js";
import { swapWhenSafe } from "../site/swaps.js";
import { guardTaps } from "../site/taps.js";

// Each hears of a swap in this order: the moves are wound back before the camera measures.
const game = document.getElementById("game");
swapWhenSafe(game);
orderRequests(game);
offerSound(game);
const playback = new Playback(game);
const camera = new Camera(game, playback.rewind);
playback.start(camera);

guardTaps(game);
allowDragging(game, camera);
watchGestures(game, camera);
answerTaps(game, camera);
keepFocus(game);
watchKeys(game);
watchConnection(game);

// Stepping through a finished round: the table's own camera, and the arrow keys.
import { Camera } from "./camera.js";
import { watchGestures } from "./gestures.js";

const BUTTONS = { ArrowLeft: "previous", ArrowRight: "following" };
const game = document.getElementById("game");

watchGestures(game, new Camera(game));

document.addEventListener("keydown", (event) => {
  const button = document.getElementById(BUTTONS[event.key]);
  if (!button || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  button.click();
});

document.querySelector(".lessons")?.addEventListener("click", () => game.scrollIntoView({ block: "start" }));

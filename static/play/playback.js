// Playing new moves one at a time. The server's screen is the end; this holds its parts back.
import { ACTS } from "./choreography.js";
import { recall, store } from "../site/storage.js";
import { stillness } from "../site/motion.js";
import { sound } from "./sounds.js";
import { Stage } from "./stage.js";
import { afterSwap, beforeSwap, holdSwaps, isRefresh, positionOf } from "../site/swaps.js";
import { spendPress } from "../site/taps.js";

const SLOW = 1.9;
const UNHURRIED = 3; // other players; the moves of more take no longer than theirs
const STAYS_LIVE = "button:not(.main), a";

export class Playback {
  #game;
  #stage = null;
  #alreadyLaid = false;
  #release = () => {};

  constructor(game) {
    this.#game = game;
    beforeSwap(game, () => (this.#alreadyLaid = Boolean(game.querySelector(".filled"))));
  }

  /** Wind a new screen back to before its moves. It must run before the screen is measured. */
  rewind = () => {
    const screen = this.#game.querySelector("#screen");
    const [played, position] = [recall("sessionStorage", "played"), positionOf(this.#game)];
    const isRepeat = !this.camera && played === position; // a reload
    store("sessionStorage", "played", position);
    this.#stage = null;
    if (!screen.dataset.beats || isRepeat) return;
    const isSlow = screen.matches(".slow-tempo");
    const beats = JSON.parse(screen.dataset.beats);
    if (document.hidden || (stillness.matches && !isSlow)) return soundOnly(screen, beats);
    const movers = new Set(beats.map((beat) => beat.seat).filter((seat) => seat >= 0 && seat !== Number(screen.dataset.seat)));
    const tempo = (isSlow ? SLOW : 1) * Math.min(1, UNHURRIED / movers.size);
    this.#stage = new Stage(screen, beats, tempo, this.#alreadyLaid);
  };

  start(camera) {
    this.camera = camera;
    const game = this.#game;
    afterSwap(game, ({ detail }) => this.#play(isRefresh(detail)));

    // The tap or key that skips must not also press what it brings out.
    const skipByTap = ({ target }) => this.#skip() && !target.closest(STAYS_LIVE) && spendPress();
    const skipByKey = (event) => this.#skip() && ["Enter", " "].includes(event.key) && !event.target.closest(STAYS_LIVE) && event.preventDefault();
    game.addEventListener("pointerdown", skipByTap, { capture: true });
    game.addEventListener("click", () => this.#skip(), { capture: true }); // a screen reader's
    document.addEventListener("keydown", skipByKey, { capture: true });
    document.addEventListener("visibilitychange", () => this.#skip());
    this.#play(false);
  }

  async #play(byAnother) {
    const stage = this.#stage;
    if (!stage) return;
    this.#release = holdSwaps(); // one queue: the next moves wait for these
    stage.camera = this.camera;
    for (const beat of stage.beats) {
      if (stage.isOver) return;
      await ACTS[beat.kind](stage, beat);
    }
    if (stage.isOver) return;
    if (byAnother && !stage.screen.matches("[data-waiting], .with-sheet")) sound("turn");
    this.#skip();
  }

  /** Returns whether the controls were waiting for it. */
  #skip() {
    const stage = this.#stage;
    if (!stage) return false;
    this.#stage = null;
    const wasHidingControls = stage.screen.matches(".playing");
    stage.finish();
    this.camera.attend();
    this.#release();
    return wasHidingControls;
  }
}

function soundOnly(screen, beats) {
  const last = beats.at(-1);
  if (screen.querySelector(".victory")) sound("victory");
  else if (last.kind !== "before") sound(beats.some((each) => each.bonus && each.seat === Number(screen.dataset.seat)) ? "ownBonus" : last.kind);
}

// Holds the view across swaps, and moves it: after the play, or as the player asks.
import { MAX_SCALE, MIN_SCALE, clamp, fit, follow, including, parseBox, union } from "./framing.js";
import { drawMarkers } from "./markers.js";
import { afterSwap, isRefresh } from "./swaps.js";

const GLIDE_MS = 280;
const ZOOM_STEP = 1.35;
const INSET = { top: 28, right: 48, bottom: 6, left: 6 }; // clear of the facts and the buttons
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export class Camera {
  #game;
  #view;
  #destination;
  #following = true;
  #glide = 0;
  #round;
  #resizes = new ResizeObserver(() => this.#resized());

  constructor(game) {
    this.#game = game;
    game.classList.add("has-camera");
    this.#attach();
    this.#jump(this.#followed());

    afterSwap(game, ({ detail }) => {
      this.#attach();
      this.#draw();
      if (this.#following && !isRefresh(detail)) this.#glideTo(this.#followed());
    });
    game.addEventListener("click", ({ target }) => this.#command(target.closest("[data-camera]")));
    game.addEventListener("focusin", ({ target }) => {
      if (target.matches(".spot:focus-visible")) this.reveal(target);
    });
  }

  pan(across, down) {
    const { x, y, scale } = this.#view;
    this.#take({ x: x - across / scale, y: y - down / scale, scale });
  }

  /** Zoom round a point of the window, which stays where it is. */
  zoom(factor, clientX, clientY) {
    const { left, top } = this.board.getBoundingClientRect();
    const across = clientX - left - this.frame.x - this.frame.width / 2;
    const down = clientY - top - this.frame.y - this.frame.height / 2;
    const { x, y, scale } = this.#view;
    const closer = clamp(scale * factor, MIN_SCALE, MAX_SCALE);
    const shift = 1 / scale - 1 / closer;
    this.#take({ x: x + across * shift, y: y + down * shift, scale: closer });
  }

  reveal(spot) {
    this.#glideTo(including(this.#destination, parseBox(spot.dataset.box), this.frame));
  }

  #command(button) {
    const command = button?.dataset.camera;
    if (command === "fit") {
      this.#following = true;
      this.#glideTo(fit(union([this.scene.tiles, ...this.scene.slots]), this.frame));
    } else if (command) {
      this.#following = false;
      const scale = this.#destination.scale * (command === "in" ? ZOOM_STEP : 1 / ZOOM_STEP);
      this.#glideTo({ ...this.#destination, scale: clamp(scale, MIN_SCALE, MAX_SCALE) });
    }
  }

  #attach() {
    this.board = this.#game.querySelector(".board");
    this.world = this.board.querySelector(".world");
    this.spots = [...this.world.querySelectorAll(".spot")];
    this.spots.sort((a, b) => b.dataset.points - a.dataset.points);
    const { box, tiles, watch } = this.world.dataset;
    const slots = [watch, ...this.spots.map((spot) => spot.dataset.box)].filter(Boolean);
    this.scene = { surroundings: parseBox(box), tiles: parseBox(tiles), slots: slots.map(parseBox) };

    const { round } = this.#game.querySelector("#screen").dataset;
    if (round !== this.#round) this.#following = true;
    this.#round = round;

    this.#measure();
    this.#resizes.disconnect();
    this.#resizes.observe(this.board);
  }

  #measure() {
    const width = Math.max(this.board.clientWidth - INSET.left - INSET.right, 60);
    const height = Math.max(this.board.clientHeight - INSET.top - INSET.bottom, 60);
    const changed = width !== this.frame?.width || height !== this.frame?.height;
    this.frame = { x: INSET.left, y: INSET.top, width, height };
    return changed;
  }

  #resized() {
    if (this.#measure()) this.#jump(this.#following ? this.#followed() : this.#view);
  }

  #followed() {
    return follow(this.scene, this.frame);
  }

  /** The player moves the view, but never so far that the tiles are lost. */
  #take({ x, y, scale }) {
    const box = this.scene.surroundings;
    this.#following = false;
    this.#jump({ x: clamp(x, box.x, box.x + box.width), y: clamp(y, box.y, box.y + box.height), scale });
  }

  #jump(view) {
    cancelAnimationFrame(this.#glide);
    this.#view = this.#destination = view;
    this.#draw();
  }

  #glideTo(to) {
    if (stillness.matches) return this.#jump(to);
    cancelAnimationFrame(this.#glide);
    this.#destination = to;
    const from = this.#view;
    const started = performance.now();
    const step = () => {
      const left = (1 - Math.min((performance.now() - started) / GLIDE_MS, 1)) ** 3;
      const between = (key) => to[key] + (from[key] - to[key]) * left;
      this.#view = { x: between("x"), y: between("y"), scale: between("scale") };
      this.#draw();
      if (left) this.#glide = requestAnimationFrame(step);
    };
    this.#glide = requestAnimationFrame(step);
  }

  /** Where a box of the drawing is on the board, in pixels. */
  onScreen(box, { x, y, scale } = this.#view) {
    return {
      x: this.frame.x + this.frame.width / 2 + (box.x - x) * scale,
      y: this.frame.y + this.frame.height / 2 + (box.y - y) * scale,
      width: box.width * scale,
      height: box.height * scale,
    };
  }

  #draw() {
    const { x, y } = this.onScreen(this.scene.surroundings);
    this.world.style.setProperty("--unit", `${this.#view.scale}px`);
    this.world.style.transform = `translate(${x}px, ${y}px)`;
    drawMarkers(this, this.#destination);
  }
}

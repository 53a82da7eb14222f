// Holds the view across swaps, and moves it: after the play, or as the player asks.
import { LARGE, LEGIBLE, MAX_SCALE, MIN_SCALE, OVERVIEW, boxOf, clamp, fit, follow, including, padded, parseBox, union } from "./framing.js";
import { drawMarkers } from "./markers.js";
import { stillness } from "../site/motion.js";
import { afterSwap, isRefresh } from "../site/swaps.js";

const GLIDE_MS = 280;
const REDRAW_MS = 120; // of rest after a pinch
const ZOOM_STEP = 1.35;
const INSET = 3;

export class Camera {
  #game;
  #view;
  #destination;
  #drawnAt; // the scale that the table is laid out for; between redraws it is only stretched
  #glide = 0;
  #rest = 0;
  #setting;
  #showsAllSlots;
  #resizes = new ResizeObserver(() => this.#resized());

  /** `prepare` may change a new screen before it is measured. */
  constructor(game, prepare = () => {}) {
    this.#game = game;
    game.classList.add("has-camera");
    prepare();
    this.#attach();
    this.#jump(this.#followed());

    afterSwap(game, ({ detail }) => {
      prepare();
      const isNew = this.#attach();
      this.#draw(true);
      // Another person's move leaves the view alone: a marker shows where it is.
      this.isPinned = isRefresh(detail) && !isNew;
      if (!game.querySelector(".playing")) this.attend();
    });
    game.addEventListener("click", ({ target }) => this.#command(target.closest("[data-camera]")));
    game.addEventListener("focusin", ({ target }) => {
      if (target.matches(".spot") && document.documentElement.matches(".by-keys")) this.reveal(target);
    });
  }

  /** Whether the camera follows the play. It does not once the player has moved the view. */
  get #following() {
    return !this.#game.classList.contains("is-moved");
  }

  set #following(follows) {
    this.#game.classList.toggle("is-moved", !follows);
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

  reveal(element) {
    this.#glideTo(including(this.#destination, padded(boxOf(element), 20), this.frame));
  }

  /** To the middle, so that it does not come to lie under the finger that asked for it. */
  centreOn(element) {
    const { x, y, width, height } = boxOf(element);
    this.#glideTo({ x: x + width / 2, y: y + height / 2, scale: this.#destination.scale });
  }

  /** Frame the action, or one tile, unless the player has set the view. */
  attend(tile) {
    this.#scan();
    const staysPut = !this.#following || this.isPinned || (!tile && this.world.querySelector(".unmarked"));
    if (staysPut) drawMarkers(this, this.#destination);
    else this.#glideTo(this.#followed(tile));
  }

  /** Where a box of the drawing is on the board, in pixels. */
  onBoard(box, { x, y, scale } = this.#destination) {
    return {
      x: this.frame.x + this.frame.width / 2 + (box.x - x) * scale,
      y: this.frame.y + this.frame.height / 2 + (box.y - y) * scale,
      width: box.width * scale,
      height: box.height * scale,
    };
  }

  /** Where an element of the table is in the window, once the camera has come to rest. */
  placeOf(element) {
    const { left, top } = this.board.getBoundingClientRect();
    const box = this.onBoard(boxOf(element));
    return { ...box, x: box.x + left, y: box.y + top };
  }

  #command(button) {
    const command = button?.dataset.camera;
    if (command === "fit") {
      if (button === document.activeElement) this.#game.querySelector("#settings")?.focus({ preventScroll: true }); // Midt goes
      this.#following = true;
      const slots = [...this.world.querySelectorAll(".spot")].map(boxOf);
      this.#glideTo(fit(padded(union([this.scene.tiles, ...slots]), 6), this.frame));
    } else if (command) {
      this.#following = false;
      const scale = this.#destination.scale * (command === "in" ? ZOOM_STEP : 1 / ZOOM_STEP);
      this.#glideTo({ ...this.#destination, scale: clamp(scale, MIN_SCALE, MAX_SCALE) });
    }
  }

  /** Returns whether the view must be found anew: for another round, size of tiles or frame. */
  #attach() {
    const screen = this.#game.querySelector("#screen");
    this.board = screen.querySelector(".board");
    this.world = this.board.querySelector(".world");
    const { box, tiles, reach } = this.world.dataset;
    const least = screen.matches(".big-tiles") ? LARGE : screen.matches("[data-overview=table]") ? OVERVIEW : LEGIBLE;
    this.scene = { surroundings: parseBox(box), tiles: parseBox(tiles), reach: parseBox(reach), least };
    this.#showsAllSlots = screen.matches("[data-overview]");
    this.#scan();

    const setting = `${screen.dataset.round} ${least}`;
    const isNew = setting !== this.#setting;
    this.#following ||= isNew;
    this.#setting = setting;
    this.#resizes.disconnect();
    this.#resizes.observe(this.board);
    return this.#measure() || isNew;
  }

  #scan() {
    const all = (selector) => [...this.world.querySelectorAll(selector)];
    this.spots = all(".spot:not(.unmarked)").sort((a, b) => b.dataset.points - a.dataset.points);
    this.marks = all(".marks");
    this.lastMoves = all("[data-move][data-box]").reverse();
  }

  #measure() {
    const width = Math.max(this.board.clientWidth - 2 * INSET, 60);
    const height = Math.max(this.board.clientHeight - 2 * INSET, 60);
    const changed = width !== this.frame?.width || height !== this.frame?.height;
    this.frame = { x: INSET, y: INSET, width, height };
    return changed;
  }

  #resized() {
    if (this.#measure()) this.#jump(this.#following ? this.#followed() : this.#view);
  }

  #followed(tile) {
    const wanted = tile ? [tile] : [...this.marks, ...this.spots, ...this.lastMoves];
    return follow(this.scene, [...this.#slotsOfATask(), ...wanted.map(boxOf)], this.frame, this.#destination);
  }

  /** In a task one must see every slot of the chosen tile, and before that those of all tiles. */
  #slotsOfATask() {
    if (!this.#showsAllSlots || this.marks.length) return [];
    const ready = [...this.world.querySelectorAll("template")].flatMap(({ content }) => [...content.children]);
    const slots = this.spots.length ? this.spots : [...this.world.querySelectorAll(".spot"), ...ready];
    return slots.length ? [union(slots.map(boxOf))] : [];
  }

  /** The player moves the view, but never so far that the tiles are lost. */
  #take({ x, y, scale }) {
    const box = this.scene.surroundings;
    this.#following = false;
    this.#jump({ x: clamp(x, box.x, box.x + box.width), y: clamp(y, box.y, box.y + box.height), scale }, false);
    clearTimeout(this.#rest);
    this.#rest = setTimeout(() => this.#draw(true), REDRAW_MS);
  }

  #jump(view, redraw = true) {
    cancelAnimationFrame(this.#glide);
    this.#view = this.#destination = view;
    this.#draw(redraw);
    drawMarkers(this, view);
  }

  #glideTo(to) {
    const from = this.#view;
    const isThere = Math.hypot(to.x - from.x, to.y - from.y) < 1 && Math.abs(to.scale - from.scale) < 0.001;
    if (stillness.matches || isThere) return this.#jump(to);
    cancelAnimationFrame(this.#glide);
    this.#destination = to;
    drawMarkers(this, to);
    const started = performance.now();
    const step = () => {
      const left = (1 - Math.min((performance.now() - started) / GLIDE_MS, 1)) ** 3;
      const between = (key) => to[key] + (from[key] - to[key]) * left;
      this.#view = { x: between("x"), y: between("y"), scale: between("scale") };
      this.#draw(!left);
      if (left) this.#glide = requestAnimationFrame(step);
    };
    this.#glide = requestAnimationFrame(step);
  }

  #draw(redraw) {
    const { style } = this.world;
    const { scale } = this.#view;
    if (redraw) style.setProperty("--unit", `${(this.#drawnAt = scale)}px`);
    const { x, y } = this.onBoard(this.scene.surroundings, this.#view);
    style.transform = `translate(${x}px, ${y}px) scale(${scale / this.#drawnAt})`;
  }
}

// The camera holds its view of the table across swaps. It follows the play, until the player moves
// it by a drag, a pinch, Ctrl+wheel or a button.
import { closest, find, findAll, findIfAny } from "../site/dom.js";
import { reducedMotion } from "../site/motion.js";
import { afterSwap, isRefresh } from "../site/swaps.js";
import { ignoreClicks } from "../site/taps.js";
import {
  boxOf,
  clamp,
  fit,
  follow,
  including,
  LARGE,
  LEGIBLE,
  MAX_SCALE,
  MIN_SCALE,
  middleOf,
  OVERVIEW,
  padded,
  parseBox,
  union,
} from "./framing.js";
import { drawMarkers } from "./markers.js";

/** @import { PageElement } from "../site/dom.js" */
/** @import { Box } from "../site/motion.js" */
/** @import { Scene, View } from "./framing.js" */

export const DRAG_THRESHOLD_PX = 10; // A tap may wobble this much.
const GLIDE_MS = 280;
const REDRAW_MS = 120; // The table is redrawn sharply once a pinch has rested this long.
const ZOOM_STEP = 1.35;
const INSET_PX = 3;

/**
 * @param {Element} screen
 * @returns {Scene}
 */
function sceneOf(screen) {
  const { box, tiles, reach } = find(screen, ".world").dataset;
  const usual = screen.matches("[data-overview=table]") ? OVERVIEW : LEGIBLE;
  return {
    surroundings: parseBox(box),
    tiles: parseBox(tiles),
    reach: parseBox(reach),
    leastScale: screen.matches(".big-tiles") ? LARGE : usual,
  };
}

export class Camera {
  /** While this is set, the play does not move the view. */
  isPinned = false;
  frame = { x: INSET_PX, y: INSET_PX, width: 0, height: 0 };
  /** @type {PageElement[]} These are the lit slots, with the richest first. */
  spots = [];
  /** @type {PageElement[]} These are the latest tiles, with the newest first. */
  lastMoves = [];
  /** @type {PageElement[]} */
  #marks = [];
  #game;
  #scene;
  /** @type {View} */
  #view;
  /** @type {View} */
  #destination;
  #drawnScale = 1; // The table is laid out for this scale, and only stretched between redraws.
  #glideFrame = 0;
  #redrawTimer = 0;
  #roundAndSize = "";
  #resizes = new ResizeObserver(() => this.#resized());

  /**
   * @param {HTMLElement} game
   * @param {() => void} prepare This may change a new screen before it is measured.
   */
  constructor(game, prepare = () => {}) {
    this.#game = game;
    game.classList.add("has-camera");
    prepare();
    this.board = find(game, ".board");
    this.world = find(game, ".world");
    this.#scene = sceneOf(find(game, "#screen"));
    this.#attach();
    this.#view = this.#viewOfPlay();
    this.#destination = this.#view;
    this.#jump(this.#view);

    afterSwap(game, (request) => {
      prepare();
      this.board = find(game, ".board");
      this.world = find(game, ".world");
      this.#scene = sceneOf(find(game, "#screen"));
      const isNew = this.#attach();
      this.#draw(true);
      // Another person's move leaves the view alone, and a marker shows where it is.
      this.isPinned = isRefresh(request) && !isNew;
      if (!game.querySelector(".playing")) this.showPlay();
    });
    game.addEventListener("click", ({ target }) => {
      const button = closest(target, "[data-camera]");
      if (button) this.#obey(button);
    });
    game.addEventListener("focusin", ({ target }) => {
      const spot = closest(target, ".by-keys .spot");
      if (spot) this.#glideTo(including(this.#destination, padded(boxOf(spot), 20), this.frame));
    });
  }

  /** The camera follows the play until the player moves the view. */
  get #isFollowing() {
    return !this.#game.classList.contains("is-moved");
  }

  set #isFollowing(isFollowing) {
    this.#game.classList.toggle("is-moved", !isFollowing);
  }

  /**
   * @param {number} across
   * @param {number} down
   */
  pan(across, down) {
    const { x, y, scale } = this.#view;
    this.#moveByHand({ x: x - across / scale, y: y - down / scale, scale });
  }

  /**
   * Zooms round a point of the window, which stays where it is.
   * @param {number} factor
   * @param {number} clientX
   * @param {number} clientY
   */
  zoom(factor, clientX, clientY) {
    const { left, top } = this.board.getBoundingClientRect();
    const across = clientX - left - this.frame.x - this.frame.width / 2;
    const down = clientY - top - this.frame.y - this.frame.height / 2;
    const { x, y, scale } = this.#view;
    const closer = clamp(scale * factor, MIN_SCALE, MAX_SCALE);
    const shift = 1 / scale - 1 / closer;
    this.#moveByHand({ x: x + across * shift, y: y + down * shift, scale: closer });
  }

  /**
   * Brings an element to the middle, so that it does not end under the finger that asked for it.
   * @param {PageElement} element
   */
  centreOn(element) {
    this.#glideTo({ ...middleOf(boxOf(element)), scale: this.#destination.scale });
  }

  /**
   * Frames the play, or one tile, unless the player has set the view.
   * @param {PageElement} [tile]
   */
  showPlay(tile) {
    this.#findTargets();
    const isSearching = !tile && this.world.querySelector(".unmarked");
    if (!this.#isFollowing || this.isPinned || isSearching) drawMarkers(this, this.#destination);
    else this.#glideTo(this.#viewOfPlay(tile));
  }

  /**
   * Says where a box of the drawing is on the board, in pixels.
   * @param {Box} box
   * @returns {Box}
   */
  onBoard(box, { x, y, scale } = this.#destination) {
    return {
      x: this.frame.x + this.frame.width / 2 + (box.x - x) * scale,
      y: this.frame.y + this.frame.height / 2 + (box.y - y) * scale,
      width: box.width * scale,
      height: box.height * scale,
    };
  }

  /**
   * Says where an element of the table is in the window, once the camera has come to rest.
   * @param {PageElement} element
   * @returns {Box}
   */
  placeOf(element) {
    const { left, top } = this.board.getBoundingClientRect();
    const box = this.onBoard(boxOf(element));
    return { ...box, x: box.x + left, y: box.y + top };
  }

  /** @param {PageElement} button */
  #obey(button) {
    const command = button.dataset.camera;
    if (command === "fit") {
      // Midt is about to be hidden, so the focus goes to the button beside it.
      if (button === document.activeElement) {
        findIfAny(this.#game, "#settings")?.focus({ preventScroll: true });
      }
      this.#isFollowing = true;
      const slots = findAll(this.world, ".spot").map(boxOf);
      this.#glideTo(fit(padded(union([this.#scene.tiles, ...slots]), 6), this.frame));
    } else {
      this.#isFollowing = false;
      const scale = this.#destination.scale * (command === "in" ? ZOOM_STEP : 1 / ZOOM_STEP);
      this.#glideTo({ ...this.#destination, scale: clamp(scale, MIN_SCALE, MAX_SCALE) });
    }
  }

  /** Says whether the view must be found anew, as for a new round, its end, or another size. */
  #attach() {
    this.#findTargets();
    const screen = find(this.#game, "#screen");
    const round = `${screen.dataset.round} ${screen.matches(".is-over")}`;
    const roundAndSize = `${round} ${this.#scene.leastScale}`;
    const isNew = roundAndSize !== this.#roundAndSize;
    this.#isFollowing ||= isNew;
    this.#roundAndSize = roundAndSize;
    this.#resizes.disconnect();
    this.#resizes.observe(this.board);
    return this.#measure() || isNew;
  }

  #findTargets() {
    const { world } = this;
    this.spots = findAll(world, ".spot:not(.unmarked)");
    this.spots.sort((a, b) => Number(b.dataset.points) - Number(a.dataset.points));
    this.#marks = findAll(world, ".marks");
    this.lastMoves = findAll(world, "[data-move][data-box]").reverse();
  }

  /** Says whether the frame has changed its size. */
  #measure() {
    const width = Math.max(this.board.clientWidth - 2 * INSET_PX, 60);
    const height = Math.max(this.board.clientHeight - 2 * INSET_PX, 60);
    const hasChanged = width !== this.frame.width || height !== this.frame.height;
    this.frame = { ...this.frame, width, height };
    return hasChanged;
  }

  #resized() {
    if (this.#measure()) this.#jump(this.#isFollowing ? this.#viewOfPlay() : this.#view);
  }

  /**
   * @param {PageElement} [tile]
   * @returns {View}
   */
  #viewOfPlay(tile) {
    const isFinished = this.#game.querySelector(".is-over:not(.playing)");
    if (isFinished) return fit(padded(this.#scene.tiles, 12), this.frame);
    return follow(this.#scene, this.#wanted(tile), this.frame, this.#destination);
  }

  /** @param {PageElement} [tile] */
  #wanted(tile) {
    const targets = tile ? [tile] : [...this.#marks, ...this.spots, ...this.lastMoves];
    return [...this.#slotsOfAnExercise(), ...targets.map(boxOf)];
  }

  /** In an exercise one must see every slot of the chosen tile, and before that those of all. */
  #slotsOfAnExercise() {
    if (!this.#game.querySelector("#screen[data-overview]") || this.#marks.length) return [];
    const templates = [...this.world.querySelectorAll("template")];
    const unlit = templates.flatMap(({ content }) => findAll(content, ".spot"));
    const slots = this.spots.length ? this.spots : [...findAll(this.world, ".spot"), ...unlit];
    return slots.length ? [union(slots.map(boxOf))] : [];
  }

  /**
   * The player may move the view, but never so far that the tiles are lost.
   * @param {View} view
   */
  #moveByHand(view) {
    const box = this.#scene.surroundings;
    const x = clamp(view.x, box.x, box.x + box.width);
    const y = clamp(view.y, box.y, box.y + box.height);
    this.#isFollowing = false;
    this.#jump({ x, y, scale: view.scale }, false);
    clearTimeout(this.#redrawTimer);
    this.#redrawTimer = setTimeout(() => this.#draw(true), REDRAW_MS);
  }

  /** @param {View} view */
  #jump(view, redraw = true) {
    cancelAnimationFrame(this.#glideFrame);
    this.#view = view;
    this.#destination = view;
    this.#draw(redraw);
    drawMarkers(this, view);
  }

  /** @param {View} to */
  #glideTo(to) {
    const from = this.#view;
    const isThere =
      Math.hypot(to.x - from.x, to.y - from.y) < 1 && Math.abs(to.scale - from.scale) < 0.001;
    if (reducedMotion.matches || isThere) return this.#jump(to);
    cancelAnimationFrame(this.#glideFrame);
    this.#destination = to;
    drawMarkers(this, to);
    const started = performance.now();
    const step = () => {
      const left = (1 - Math.min((performance.now() - started) / GLIDE_MS, 1)) ** 3;
      /** @param {keyof View} key */
      const between = (key) => to[key] + (from[key] - to[key]) * left;
      this.#view = { x: between("x"), y: between("y"), scale: between("scale") };
      this.#draw(!left);
      if (left) this.#glideFrame = requestAnimationFrame(step);
    };
    this.#glideFrame = requestAnimationFrame(step);
  }

  /** @param {boolean} redraw */
  #draw(redraw) {
    const { style } = this.world;
    const { scale } = this.#view;
    if (redraw) {
      this.#drawnScale = scale;
      style.setProperty("--unit", `${scale}px`);
    }
    const { x, y } = this.onBoard(this.#scene.surroundings, this.#view);
    style.transform = `translate(${x}px, ${y}px) scale(${scale / this.#drawnScale})`;
  }
}

/**
 * Lets a drag, a pinch and Ctrl+wheel move the camera. A plain wheel is left to scroll the page.
 * @param {HTMLElement} game
 * @param {Camera} camera
 */
export function watchGestures(game, camera) {
  /** @type {Map<number, {x: number, y: number}>} */
  const pointers = new Map();
  let isDragged = false;

  function middle() {
    const [a, b = a] = pointers.values();
    return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, spread: Math.hypot(a.x - b.x, a.y - b.y) };
  }

  /** @param {PointerEvent} event */
  function lift(event) {
    pointers.delete(event.pointerId);
    if (!pointers.size) game.classList.remove("panning");
  }

  /**
   * A quick drag would start an unseen fling, and Chromium swallows the tap that ends one.
   * @param {TouchEvent} event
   */
  function preventFling(event) {
    if (isDragged && event.cancelable) event.preventDefault();
  }

  /** @param {WheelEvent} event */
  function zoomByWheel(event) {
    if (!event.ctrlKey || !closest(event.target, ".board")) return;
    event.preventDefault();
    camera.zoom(Math.exp(-clamp(event.deltaY, -25, 25) / 100), event.clientX, event.clientY);
  }

  game.addEventListener("pointerdown", (event) => {
    if (event.isPrimary) {
      pointers.clear();
      isDragged = false;
    }
    if (event.button !== 0 || !closest(event.target, ".board")) return;
    pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
  });

  game.addEventListener("pointermove", (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return;
    const travelled = Math.hypot(event.clientX - last.x, event.clientY - last.y);
    if (!isDragged && pointers.size === 1 && travelled < DRAG_THRESHOLD_PX) return;

    // Capturing any earlier would swallow taps. The game element outlives a swap.
    isDragged = true;
    game.setPointerCapture(event.pointerId);
    game.classList.add("panning");

    const before = middle();
    pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    const after = middle();
    camera.pan(after.x - before.x, after.y - before.y);
    if (before.spread && after.spread) camera.zoom(after.spread / before.spread, after.x, after.y);
  });

  window.addEventListener("pointerup", lift);
  window.addEventListener("pointercancel", lift);
  game.addEventListener("touchmove", preventFling, { passive: false });
  game.addEventListener("wheel", zoomByWheel, { passive: false });

  // The click that ends a drag is not meant, but one that a key makes is.
  window.addEventListener("keydown", () => {
    isDragged = false;
  });
  ignoreClicks(game, ({ isTrusted }) => {
    if (!isDragged || !isTrusted) return false;
    isDragged = false;
    return true;
  });
}

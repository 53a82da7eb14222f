// Things travel across the screen by transforms alone, since those need no layout.
import { find, make } from "./dom.js";

/** @typedef {{x: number, y: number, width?: number}} Place This is a corner in the window. */
/** @typedef {{x: number, y: number, width: number, height: number}} Box */

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
export const TILE_HEIGHT = 0.87; // This is a share of the tile's width.
const EASE = "cubic-bezier(.3, 0, .2, 1)";

/**
 * @param {Element} element
 * @returns {Box}
 */
export function rectOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x, y, width, height };
}

/** A flyer lifts its content above the page, until it is removed. */
export class Flyer {
  #element;
  #width;

  /**
   * @param {Node | string} content
   * @param {number} width It is laid out as a tile this wide, and scaled from there. Text takes 0.
   */
  constructor(content, width, classes = "") {
    this.#width = width;
    const element = make("div", { className: `flying ${classes}` });
    element.setAttribute("aria-hidden", "true");
    if (width) {
      element.style.width = `${width}px`;
      element.style.height = `${width * TILE_HEIGHT}px`;
    }
    element.append(content);
    find(document, "#screen").append(element);
    this.#element = element;
  }

  /** @param {Place} place */
  moveTo(place) {
    this.#element.style.transform = this.#transform(place);
  }

  /**
   * Resolves when the flyer has arrived, or been cut short.
   * @param {Place} from
   * @param {Place} to
   * @param {number} duration
   * @returns {Promise<unknown>}
   */
  travel(from, to, duration, delay = 0) {
    this.moveTo(to);
    if (reducedMotion.matches) return Promise.resolve();
    const path = {
      transform: [this.#transform(from), this.#transform(to)],
      visibility: ["visible", "visible"],
    };
    if (delay) this.#element.style.visibility = "hidden";
    return this.#element.animate(path, { duration, delay, easing: EASE }).finished.catch(() => {});
  }

  remove() {
    this.#element.remove();
  }

  /** @param {Place} place */
  #transform({ x, y, width }) {
    return `translate(${x}px, ${y}px) scale(${width && this.#width ? width / this.#width : 1})`;
  }
}

/**
 * Lets small tiles drift down over an element, once.
 * @param {Element} element
 */
export function throwConfetti(element) {
  if (reducedMotion.matches) return;
  const fall = element.clientHeight + 40;
  for (let index = 0; index < 28; index++) {
    const piece = make("i", { className: `confetti s${index % 6}` });
    piece.style.left = `${Math.random() * 96}%`;
    element.append(piece);
    const [drift, spin] = [Math.random() * 60 - 30, Math.random() * 600 - 300];
    const landing = `translate(${drift}px, ${fall}px) rotate(${spin}deg)`;
    const timing = {
      duration: 1800 + Math.random() * 900,
      delay: Math.random() * 1200,
      easing: "ease-in",
    };
    piece.animate({ transform: ["none", landing] }, timing).onfinish = () => piece.remove();
  }
}

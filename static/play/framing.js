// This geometry decides where the camera should look. Boxes are in the drawing's units, and the
// frame is the part of the board that shows them, in pixels.

/** @import { PageElement } from "../site/dom.js" */
/** @import { Box } from "../site/motion.js" */

/**
 * A view is the drawing's point at the middle of the frame, and the pixels to a drawing unit.
 * @typedef {{x: number, y: number, scale: number}} View
 */

/**
 * @typedef {object} Scene
 * @property {Box} tiles
 * @property {Box} reach This holds the tiles and the slots that the hand can use.
 * @property {Box} surroundings This has room for any slot.
 * @property {number} leastScale
 */

export const MIN_SCALE = 0.12;
export const MAX_SCALE = 2.2;
export const LEGIBLE = 0.45; // Numerals are then 13 px, and a slot is 45 px wide.
export const OVERVIEW = 0.36; // A puzzle needs the whole table.
export const LARGE = 0.64; // With Store brikker, numerals are then 20 px.
const HITTABLE = 0.28; // A slot is then 24 px high.
const ROOMY = 0.9;
const CLOSEST_FIT = 1.25;

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/** @returns {Box} */
export function parseBox(text = "") {
  const [x, y, width, height] = text.split(" ").map(Number);
  return { x, y, width, height };
}

/**
 * Gives the box of a slot, or of anything with `data-box`.
 * @param {PageElement} element
 * @returns {Box}
 */
export function boxOf(element) {
  if (element.dataset.box) return parseBox(element.dataset.box);
  const [x, y] = ["--x", "--y"].map((name) => Number(element.style.getPropertyValue(name)));
  return { x, y, width: 100, height: 87 };
}

/** @param {Box} box */
export const middleOf = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });

/** @param {Box[]} boxes */
export function union(boxes) {
  const x = Math.min(...boxes.map((box) => box.x));
  const y = Math.min(...boxes.map((box) => box.y));
  const right = Math.max(...boxes.map((box) => box.x + box.width));
  const bottom = Math.max(...boxes.map((box) => box.y + box.height));
  return { x, y, width: right - x, height: bottom - y };
}

/**
 * @param {Box} box
 * @param {number} by
 */
export function padded({ x, y, width, height }, by) {
  return { x: x - by, y: y - by, width: width + 2 * by, height: height + 2 * by };
}

/** @type {(box: Box, frame: Box) => number} */
const scaleToFit = (box, frame) => Math.min(frame.width / box.width, frame.height / box.height);

/**
 * @param {Box} box
 * @param {Box} frame
 * @returns {View}
 */
export function fit(box, frame) {
  return { ...middleOf(box), scale: Math.min(scaleToFit(box, frame), CLOSEST_FIT) };
}

/**
 * Moves the view as little as it takes to show the box.
 * @param {View} view
 * @param {Box} box
 * @param {Box} frame
 * @returns {View}
 */
export function including(view, box, frame) {
  /** @type {(middle: number, start: number, size: number, room: number) => number} */
  const along = (middle, start, size, room) => {
    const half = room / view.scale / 2;
    return size > 2 * half ? start + size / 2 : clamp(middle, start + size - half, start + half);
  };
  const x = along(view.x, box.x, box.width, frame.width);
  const y = along(view.y, box.y, box.height, frame.height);
  return { x, y, scale: view.scale };
}

/**
 * Moves the view as little as it takes to show no empty felt where it could show the box.
 * @param {View} view
 * @param {Box} box
 * @param {Box} frame
 * @returns {View}
 */
function within(view, box, frame) {
  /** @type {(middle: number, start: number, size: number, room: number) => number} */
  const along = (middle, start, size, room) => {
    const half = room / view.scale / 2;
    return size < 2 * half ? start + size / 2 : clamp(middle, start + half, start + size - half);
  };
  const x = along(view.x, box.x, box.width, frame.width);
  const y = along(view.y, box.y, box.height, frame.height);
  return { x, y, scale: view.scale };
}

/**
 * Shows the whole table while it is legible, and after that as many wanted boxes as fit, in order.
 * @param {Scene} scene
 * @param {Box[]} wanted
 * @param {Box} frame
 * @param {View} [from]
 * @returns {View}
 */
export function follow({ surroundings, reach, leastScale }, wanted, frame, from) {
  const roomy = fit(surroundings, frame);
  if (roomy.scale >= ROOMY) return roomy;
  const whole = fit(reach, frame);
  // What is wanted most is shown whole, even if it is two marks far apart, while they can be hit.
  const most = wanted.length
    ? Math.max(scaleToFit(padded(wanted[0], 8), frame), HITTABLE)
    : Infinity;
  const scale = Math.min(clamp(whole.scale, leastScale, ROOMY), most);
  const view = within({ ...(from ?? whole), scale }, reach, frame);
  if (!wanted.length) return view;

  let shown = wanted[0];
  for (const box of wanted) {
    const wider = union([shown, box]);
    if (scaleToFit(wider, frame) >= scale) shown = wider;
  }
  // With room to spare, what lies round them is shown too.
  const around = within(including(view, padded(shown, 60), frame), reach, frame);
  return including(around, shown, frame);
}

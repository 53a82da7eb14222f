// A marker at the table's edge points at a slot, or another's last move, that is out of view.
import { copyOf, find, findAll, focusInPlace, make } from "../site/dom.js";
import { boxOf, clamp, middleOf } from "./framing.js";

/** @import { PageElement } from "../site/dom.js" */
/** @import { Box } from "../site/motion.js" */
/** @import { Camera } from "./camera.js" */
/** @typedef {{x: number, y: number, radius: number}} Circle */

const RADIUS = 26;
/** @type {WeakMap<Element, HTMLElement>} */
const markers = new WeakMap();

/**
 * @param {Camera} camera
 * @param {PageElement} target
 */
function createMarker(camera, target) {
  // Tab skips a marker, since it reaches the slot itself, and the log tells of the moves.
  const marker = make("button", { type: "button", className: "marker", tabIndex: -1 });
  if (target.matches(".spot")) {
    marker.textContent = `+${target.dataset.points}`;
    marker.setAttribute("aria-label", `Vis pladsen til ${target.dataset.points} point`);
  } else {
    // A tile's last class gives it the colour of the seat that laid it.
    const [colour] = [...find(target, ".last").classList].slice(-1);
    const seat = find(document, `.seat.${colour}`);
    marker.classList.add(colour);
    marker.append(copyOf(find(seat, ".portrait")));
    marker.setAttribute("aria-label", `Vis, hvad ${find(seat, "b").textContent} lagde`);
  }
  marker.addEventListener("click", () => {
    if (target.matches(".spot")) focusInPlace(target);
    camera.centreOn(target);
  });
  markers.set(target, marker);
  return marker;
}

/**
 * Says whether enough of a circle is between two edges to be seen and hit.
 * @type {(middle: number, radius: number, start: number, length: number) => boolean}
 */
const showsAlong = (middle, radius, start, length) =>
  middle - radius * 0.7 >= start && middle + radius * 0.7 <= start + length;

/**
 * Finds the nearest place along the edge where a marker hides nothing that matters.
 * @param {Circle} target
 * @param {Box} frame
 * @param {Circle[]} keptClear
 */
function freePlace(target, frame, keptClear) {
  const right = frame.x + frame.width - RADIUS;
  const bottom = frame.y + frame.height - RADIUS;
  const [x, y] = [clamp(target.x, RADIUS, right), clamp(target.y, RADIUS, bottom)];
  const slidesAcross = showsAlong(target.x, target.radius, frame.x, frame.width);
  return [0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5]
    .map((steps) => (slidesAcross ? { x: x + steps * RADIUS, y } : { x, y: y + steps * RADIUS }))
    .filter(({ x, y }) => x === clamp(x, RADIUS, right) && y === clamp(y, RADIUS, bottom))
    .find(({ x, y }) =>
      keptClear.every((other) => {
        return Math.max(Math.abs(other.x - x), Math.abs(other.y - y)) > other.radius + 20;
      }),
    );
}

/**
 * @param {Camera} camera
 * @param {import("./framing.js").View} view
 */
export function drawMarkers(camera, view) {
  const { frame, board, spots, lastMoves } = camera;

  /** @param {PageElement} element */
  function circleOf(element) {
    const box = camera.onBoard(boxOf(element), view);
    return { ...middleOf(box), radius: box.width / 2 };
  }

  const keptClear = [...spots, ...lastMoves].map(circleOf);
  const targets = spots.length ? spots : lastMoves.filter((each) => each.querySelector(".last"));
  /** @type {{marker: Element, angle: number}[]} */
  const shown = [];
  for (const target of targets) {
    const circle = circleOf(target);
    const { x, y, radius } = circle;
    const isInView =
      showsAlong(x, radius, frame.x, frame.width) && showsAlong(y, radius, frame.y, frame.height);
    const angle = Math.atan2(y - frame.height / 2, x - frame.width / 2);
    // Slots that lie the same way share the marker of the richest.
    if (isInView || shown.some((other) => Math.abs(other.angle - angle) < 0.35)) continue;
    const place = freePlace(circle, frame, keptClear);
    if (!place) continue;
    const marker = markers.get(target) ?? createMarker(camera, target);
    marker.style.transform = `translate(${place.x}px, ${place.y}px)`;
    marker.style.setProperty("--angle", `${Math.atan2(y - place.y, x - place.x)}rad`);
    if (!marker.isConnected) board.append(marker);
    shown.push({ marker, angle });
    keptClear.push({ ...place, radius: RADIUS });
  }
  for (const marker of findAll(board, ".marker")) {
    if (!shown.some((each) => each.marker === marker)) marker.remove();
  }
}

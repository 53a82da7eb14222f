// Markers at the table's edge, each pointing at a slot, or another's last move, that is out of view.
import { focusInPlace } from "../site/focus.js";
import { boxOf, clamp } from "./framing.js";

const RADIUS = 26;
const markers = new WeakMap();

function createMarker(camera, target) {
  const marker = Object.assign(document.createElement("button"), { type: "button", className: "marker" });
  marker.tabIndex = -1; // Tab reaches a slot itself, and the log tells of the moves
  if (target.matches(".spot")) {
    marker.textContent = `+${target.dataset.points}`;
    marker.setAttribute("aria-label", `Vis pladsen til ${target.dataset.points} point`);
  } else {
    const colour = [...target.firstChild.classList].at(-1);
    const seat = document.querySelector(`.seat.${colour}`);
    marker.classList.add(colour);
    marker.append(seat.querySelector(".portrait").cloneNode(true));
    marker.setAttribute("aria-label", `Vis, hvad ${seat.querySelector("b").textContent} lagde`);
  }
  marker.addEventListener("click", () => {
    if (target.matches(".spot")) focusInPlace(target);
    camera.centreOn(target);
  });
  markers.set(target, marker);
  return marker;
}

const middle = (box) => ({ x: box.x + box.width / 2, y: box.y + box.height / 2, reach: box.width / 2 });

/** Whether enough of something round `at` is between the edges to be seen and hit. */
const showsAlong = (at, reach, start, length) => at - reach * 0.7 >= start && at + reach * 0.7 <= start + length;

/** The nearest place along the edge where a marker hides nothing that matters. */
function freePlace({ x, y, reach }, frame, keptClear) {
  const [right, bottom] = [frame.x + frame.width - RADIUS, frame.y + frame.height - RADIUS];
  const place = (across, down) => ({ x: clamp(x, RADIUS, right) + across, y: clamp(y, RADIUS, bottom) + down });
  const slides = showsAlong(x, reach, frame.x, frame.width) ? (by) => place(by, 0) : (by) => place(0, by);
  return [0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5]
    .map((steps) => slides(steps * RADIUS))
    .filter((each) => each.x === clamp(each.x, RADIUS, right) && each.y === clamp(each.y, RADIUS, bottom))
    .find((each) => keptClear.every((other) => Math.max(Math.abs(other.x - each.x), Math.abs(other.y - each.y)) > other.reach + 20));
}

export function drawMarkers(camera, view) {
  const { frame, board, spots, lastMoves } = camera;
  const inView = ({ x, y, reach }) => showsAlong(x, reach, frame.x, frame.width) && showsAlong(y, reach, frame.y, frame.height);
  const at = new Map([...spots, ...lastMoves].map((each) => [each, middle(camera.onBoard(boxOf(each), view))]));
  const keptClear = [...at.values()];
  const targets = spots.length ? spots : lastMoves.filter((each) => each.querySelector(".last"));
  const shown = [];
  for (const target of targets) {
    const point = at.get(target);
    const angle = Math.atan2(point.y - frame.height / 2, point.x - frame.width / 2);
    // Slots that lie the same way share the marker of the richest.
    if (inView(point) || shown.some((other) => Math.abs(other.angle - angle) < 0.35)) continue;
    const place = freePlace(point, frame, keptClear);
    if (!place) continue;
    const marker = markers.get(target) ?? createMarker(camera, target);
    marker.style.transform = `translate(${place.x}px, ${place.y}px)`;
    marker.style.setProperty("--angle", `${Math.atan2(point.y - place.y, point.x - place.x)}rad`);
    if (!marker.isConnected) board.append(marker);
    shown.push({ marker, angle });
    keptClear.push({ ...place, reach: RADIUS });
  }
  for (const marker of board.querySelectorAll(".marker")) {
    if (!shown.some((each) => each.marker === marker)) marker.remove();
  }
}

// Markers at the table's edge, each pointing at a slot that is out of view.
import { clamp, parseBox } from "./framing.js";

const RADIUS = 28;
const markers = new WeakMap();

function createMarker(camera, spot) {
  const marker = document.createElement("button");
  marker.type = "button";
  marker.className = "marker";
  marker.tabIndex = -1; // Tab reaches the slot itself, and the camera follows
  marker.textContent = `+${spot.dataset.points}`;
  marker.setAttribute("aria-label", `Vis pladsen til ${spot.dataset.points} point`);
  marker.addEventListener("click", () => {
    spot.focus({ preventScroll: true });
    camera.reveal(spot);
  });
  camera.board.append(marker);
  markers.set(spot, marker);
  return marker;
}

export function drawMarkers(camera, view) {
  const { frame } = camera;
  const placed = [];
  for (const spot of camera.spots) {
    const slot = camera.onScreen(parseBox(spot.dataset.box), view);
    const x = slot.x + slot.width / 2;
    const y = slot.y + slot.height / 2;
    const inView = x === clamp(x, frame.x, frame.x + frame.width) && y === clamp(y, frame.y, frame.y + frame.height);
    const left = clamp(x, frame.x + RADIUS, frame.x + frame.width - RADIUS);
    const top = clamp(y, frame.y + RADIUS, frame.y + frame.height - RADIUS);
    // Slots that lie the same way share the marker of the richest.
    const covered = placed.some((other) => Math.hypot(other.left - left, other.top - top) < 2 * RADIUS);

    const marker = markers.get(spot) ?? createMarker(camera, spot);
    marker.hidden = inView || covered;
    if (marker.hidden) continue;
    placed.push({ left, top });
    marker.style.translate = `${left}px ${top}px`;
    marker.style.setProperty("--angle", `${Math.atan2(y - top, x - left)}rad`);
  }
}

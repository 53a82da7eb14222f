// Dragging a tile from the hand to a slot. Letting go there presses the slot's button.
import { boxOf } from "./framing.js";
import { travel } from "../site/motion.js";
import { Ghost, pick } from "./picking.js";
import { line } from "../site/requests.js";
import { holdSwaps } from "../site/swaps.js";

const THRESHOLD = 10; // pixels; a tap may wobble this much
const PULL = 34; // how near a slot draws the tile in
const ABOVE_THE_FINGER = 36;
const RETURN_MS = 220;

class Drag {
  constructor(game, camera, piece, pointerType) {
    this.release = holdSwaps();
    this.wasChosen = piece.matches('[aria-pressed="true"]');
    pick(game, camera, piece);
    this.camera = camera;
    this.ghost = new Ghost(piece);
    this.lift = pointerType === "touch" ? ABOVE_THE_FINGER : 0;
    this.board = camera.board.getBoundingClientRect();
    this.spots = [...camera.world.querySelectorAll(".spot")].map((spot) => {
      const box = camera.onBoard(boxOf(spot));
      const place = { x: box.x + this.board.x, y: box.y + this.board.y, width: box.width };
      return { spot, place, x: place.x + box.width / 2, y: place.y + box.height * (spot.matches(".up") ? 0.6 : 0.4) };
    });
  }

  /** The slot under the finger, or else the nearest to the tile that it carries. */
  #slotNear(x, y) {
    const { left, right, top, bottom } = this.board;
    const nearest = (y, within) => {
      if (x < left || x > right || y < top || y > bottom) return undefined;
      const distance = (each) => Math.hypot(each.x - x, each.y - y);
      return this.spots.filter((each) => distance(each) < within(each.place.width)).sort((a, b) => distance(a) - distance(b))[0];
    };
    return nearest(y, (width) => width / 5) ?? nearest(y - this.lift, (width) => Math.max(PULL, width * 0.55));
  }

  move({ clientX: x, clientY: y }) {
    const { ghost } = this;
    const near = this.#slotNear(x, y);
    if (near !== this.near) ghost.turnFor(near?.spot);
    this.near = near;
    const width = ghost.home.width * 1.1;
    this.place = near ? ghost.placeIn(near.spot, near.place) : { x: x - width / 2, y: y - this.lift - width / 2, width };
    ghost.flyer.style.transform = ghost.flyer.at(this.place);
  }

  async end(isDropped) {
    const { ghost, near } = this;
    if (isDropped && near) {
      ghost.settleIn(near.spot);
      near.spot.click();
    } else {
      ghost.turnFor(null);
      await travel(ghost.flyer, this.place, ghost.home, RETURN_MS);
      ghost.remove();
      if (!this.wasChosen && ghost.piece.matches('[aria-pressed="true"]') && !line.acting) ghost.piece.click(); // the server says where it fits
    }
    this.release();
  }
}

/** Whether the style sheet leaves a finger that moves this way to the browser. */
function scrolls(piece, across, down) {
  const { touchAction } = getComputedStyle(piece);
  return touchAction === "pan-x" ? Math.abs(across) > Math.abs(down) : touchAction !== "none";
}

export function allowDragging(game, camera) {
  let press = null;
  let drag = null;
  let wasDragged = false;

  game.addEventListener("pointerdown", (event) => {
    const piece = event.target.closest(".hand .piece");
    wasDragged = false;
    if (piece && event.button === 0 && !drag) press = { piece, id: event.pointerId, x: event.clientX, y: event.clientY };
  });

  window.addEventListener("pointermove", (event) => {
    if (event.pointerId !== press?.id || press.isCancelled) return;
    if (!drag) {
      const [across, down] = [event.clientX - press.x, event.clientY - press.y];
      if (Math.hypot(across, down) < THRESHOLD || line.acting || !press.piece.isConnected) return;
      if (event.pointerType === "touch" && scrolls(press.piece, across, down)) return;
      drag = new Drag(game, camera, press.piece, event.pointerType);
    }
    drag.move(event);
  });

  for (const type of ["pointerup", "pointercancel"]) {
    window.addEventListener(type, (event) => {
      if (event.pointerId !== press?.id) return;
      const ended = drag;
      [press, drag, wasDragged] = [null, null, Boolean(ended || press.isCancelled)];
      ended?.end(type === "pointerup");
    });
  }

  function cancel(event) {
    if (event.key !== "Escape" || !drag) return;
    event.stopPropagation();
    drag.end(false);
    [drag, press.isCancelled] = [null, true];
  }
  window.addEventListener("keydown", cancel, { capture: true });

  // Neither a fling nor the click that ends a drag is meant.
  game.addEventListener("touchmove", (event) => drag && event.cancelable && event.preventDefault(), { passive: false });
  window.addEventListener("keydown", () => (wasDragged = false));
  game.addEventListener(
    "click",
    (event) => {
      if (!wasDragged || !event.isTrusted) return;
      wasDragged = false;
      event.preventDefault();
      event.stopImmediatePropagation();
    },
    { capture: true },
  );
}

// A tile is tapped or dragged from the hand to a slot, without waiting for the server. Its slots
// light from the templates that came with the screen, which mostly hold the whole answer too.
import { closest, copyOf, find, findAll, findIfAny } from "../site/dom.js";
import { Flyer, rectOf, TILE_HEIGHT } from "../site/motion.js";
import { holdSwaps } from "../site/swaps.js";
import { ignoreClicks } from "../site/taps.js";
import { DRAG_THRESHOLD_PX } from "./camera.js";
import { isActing, mayBeStale } from "./requests.js";

/** @import { Place } from "../site/motion.js" */
/** @import { Camera } from "./camera.js" */

const LAY_MS = 200;
const RETURN_MS = 220;
const PULL_PX = 34; // A slot draws the tile in from this far.
const ABOVE_THE_FINGER_PX = 36;
const CHOSEN = '[aria-pressed="true"]';

/**
 * Lifts a tile in the hand, and lights its slots.
 * @param {HTMLElement} game
 * @param {Camera} camera
 * @param {HTMLButtonElement} piece
 */
function choose(game, camera, piece) {
  if (piece.matches(`${CHOSEN}:not(.away)`)) return;
  for (const each of findAll(game, ".piece")) {
    each.setAttribute("aria-pressed", String(each === piece));
  }
  if (isActing()) return; // The table is about to change.

  const { world, board } = camera;
  // Another tile may still lie in a slot, if its move never reached the server.
  board.classList.remove("laying");
  world.querySelector(".filled .ghost")?.remove();
  for (const each of findAll(game, ".filled, .away")) each.classList.remove("filled", "away");
  const selector = `template[data-tile="${piece.value}"], template[data-tile="any"]`;
  const slots = findIfAny(world, selector, HTMLTemplateElement);
  const oldSlots = slots ? ".spot" : ".spot:not(.unmarked)";
  for (const each of findAll(world, `${oldSlots}, .marks, .preview`)) each.remove();
  if (slots) world.append(copyOf(slots.content));
  htmx.process(world); // Without this, htmx would not send a new button's value.
  for (const spot of findAll(world, ".unmarked", HTMLButtonElement)) {
    spot.value = spot.value.replace(/\d{3}/, piece.value);
  }

  // Læg her and Drej still show the state of the tile that was chosen before.
  game.querySelector("#lay")?.setAttribute("disabled", "");
  game.querySelector("#turn")?.removeAttribute("disabled");
  camera.isPinned = false;
  camera.showPlay();
}

/**
 * Shows what the server would answer to a tap on a tile, and says whether the screen held that.
 * @param {HTMLElement} game
 * @param {HTMLButtonElement} piece
 */
function answerChoice(game, piece) {
  const { prompt, turned } = findIfAny(game, `template[data-tile="${piece.value}"]`)?.dataset ?? {};
  if (!prompt || !turned) return false;
  for (const each of findAll(game, ".prompt span, #announcer")) each.textContent = prompt;
  find(game, "#turn", HTMLButtonElement).value = turned;
  find(game, "#screen").dataset.choice = piece.value; // A refresh sends this back.
  piece.classList.remove("pressed");
  game.dispatchEvent(new Event("screen:chosen", { bubbles: true }));
  return true;
}

/** A ghost is a copy of a tile in the hand, which can travel and turn. */
class Ghost {
  #sixths;
  #drawing;
  #middle;

  /** @param {HTMLElement} piece */
  constructor(piece) {
    const picture = find(piece, "svg");
    this.piece = piece;
    this.home = rectOf(picture);
    this.#sixths = Number(piece.dataset.sixths ?? 0);
    this.#drawing = copyOf(picture);
    this.#drawing.setAttribute("class", "ghost");
    // The triangle's middle lies this far down, in widths. Its picture is 0.91 widths high.
    this.#middle = this.#sixths % 2 ? 0.31 : 0.6;
    this.#drawing.style.transformOrigin = `50% ${this.#middle / 0.0091}%`;
    this.flyer = new Flyer(this.#drawing, this.home.width);
    piece.classList.add("away");
  }

  /**
   * Turns to fit a slot, or back. If the slot does not tell the rotation, it only points its way.
   * @param {HTMLElement} [spot]
   */
  turnFor(spot) {
    const own = this.#sixths;
    const pointing = own + ((own + (spot?.matches(".down") ? 1 : 0)) % 2);
    const sixths = spot ? Number(spot.dataset.sixths ?? pointing) - own : 0;
    this.#drawing.style.setProperty("--turn", `${(((sixths + 8) % 6) - 2) * 60}deg`);
  }

  /**
   * Says where the ghost lies in a slot that has this place.
   * @param {HTMLElement} spot
   * @param {Required<Place>} place
   */
  placeIn(spot, { x, y, width }) {
    return { x, y: y + ((spot.matches(".up") ? 0.58 : 0.29) - this.#middle) * width, width };
  }

  remove() {
    this.flyer.remove();
    this.piece.classList.remove("away");
  }

  /**
   * Leaves the air, and waits in the slot for the server's tile.
   * @param {HTMLElement} spot
   */
  settleIn(spot) {
    const inPercent = { x: 0, y: 0, width: 100 / TILE_HEIGHT };
    this.#drawing.style.top = `${this.placeIn(spot, inPercent).y}%`;
    spot.append(this.#drawing);
    spot.classList.add("filled");
    spot.closest(".board")?.classList.add("laying");
    this.flyer.remove();
  }
}

/**
 * @param {HTMLElement} game
 * @param {Camera} camera
 */
export function answerTaps(game, camera) {
  game.addEventListener("click", ({ target }) => {
    const piece = closest(target, ".hand .piece", HTMLButtonElement);
    if (piece) choose(game, camera, piece);
  });

  game.addEventListener("htmx:confirm", (request) => {
    const tap = request.detail.triggeringEvent;
    const piece = closest(
      tap instanceof SubmitEvent ? tap.submitter : null,
      ".hand .piece",
      HTMLButtonElement,
    );
    if (!piece || mayBeStale() || !answerChoice(game, piece)) return;
    request.preventDefault();
    camera.isPinned = false; // The tile may have been chosen already, with the view elsewhere.
    camera.showPlay();
  });

  game.addEventListener("submit", async ({ target, submitter: spot }) => {
    const piece = findIfAny(game, `.hand .piece${CHOSEN}:not(.away)`, HTMLElement);
    if (!closest(target, "#act") || !piece || !spot?.matches(".spot:not(.unmarked)")) return;
    const releaseSwaps = holdSwaps();
    const ghost = new Ghost(piece);
    const to = ghost.placeIn(spot, camera.placeOf(spot));
    ghost.turnFor(spot);
    await ghost.flyer.travel(ghost.home, to, LAY_MS);
    ghost.settleIn(spot);
    releaseSwaps();
  });
}

/** @typedef {{spot: HTMLElement, place: Required<Place>, x: number, y: number}} Slot */

/** A drag carries a ghost. Letting go over a slot presses that slot's button. */
class Drag {
  #releaseSwaps = holdSwaps();
  #wasChosen;
  #ghost;
  #lift;
  #board;
  /** @type {Slot[]} */
  #slots;
  /** @type {Slot | undefined} */
  #near;
  /** @type {Place} */
  #place;

  /**
   * @param {HTMLElement} game
   * @param {Camera} camera
   * @param {HTMLButtonElement} piece
   * @param {boolean} isByTouch
   */
  constructor(game, camera, piece, isByTouch) {
    this.#wasChosen = piece.matches(CHOSEN);
    choose(game, camera, piece);
    this.#ghost = new Ghost(piece);
    this.#place = this.#ghost.home;
    this.#lift = isByTouch ? ABOVE_THE_FINGER_PX : 0;
    this.#board = camera.board.getBoundingClientRect();
    this.#slots = findAll(camera.world, ".spot", HTMLElement).map((spot) => {
      const place = camera.placeOf(spot);
      const y = place.y + place.height * (spot.matches(".up") ? 0.6 : 0.4);
      return { spot, place, x: place.x + place.width / 2, y };
    });
  }

  /** @param {PointerEvent} event */
  move({ clientX: x, clientY: y }) {
    const ghost = this.#ghost;
    // A slot right under the finger comes before the one nearest to the tile above the finger.
    const near =
      this.#nearest(x, y, (width) => width / 5) ??
      this.#nearest(x, y - this.#lift, (width) => Math.max(PULL_PX, width * 0.55));
    if (near !== this.#near) ghost.turnFor(near?.spot);
    this.#near = near;
    const width = ghost.home.width * 1.1;
    const carried = { x: x - width / 2, y: y - this.#lift - width / 2, width };
    this.#place = near ? ghost.placeIn(near.spot, near.place) : carried;
    ghost.flyer.moveTo(this.#place);
  }

  /** @param {boolean} isDropped */
  async end(isDropped) {
    const ghost = this.#ghost;
    if (isDropped && this.#near) {
      ghost.settleIn(this.#near.spot);
      this.#near.spot.click();
    } else {
      ghost.turnFor();
      await ghost.flyer.travel(this.#place, ghost.home, RETURN_MS);
      ghost.remove();
      // The tile stays chosen, so the prompt must say where it fits.
      if (!this.#wasChosen && ghost.piece.matches(CHOSEN) && !isActing()) ghost.piece.click();
    }
    this.#releaseSwaps();
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {(slotWidth: number) => number} reach
   * @returns {Slot | undefined}
   */
  #nearest(x, y, reach) {
    const { left, right, top, bottom } = this.#board;
    if (x < left || x > right || y < top || y > bottom) return undefined;
    /** @param {Slot} slot */
    const distance = (slot) => Math.hypot(slot.x - x, slot.y - y);
    const inReach = this.#slots.filter((slot) => distance(slot) < reach(slot.place.width));
    return inReach.sort((a, b) => distance(a) - distance(b))[0];
  }
}

/**
 * Says whether the style sheet leaves a finger that moves this way to the browser.
 * @param {Element} piece
 * @param {number} across
 * @param {number} down
 */
function scrolls(piece, across, down) {
  return getComputedStyle(piece).touchAction === "pan-x" && Math.abs(across) > Math.abs(down);
}

/**
 * @param {HTMLElement} game
 * @param {Camera} camera
 */
export function allowDragging(game, camera) {
  /** @type {{piece: HTMLButtonElement, start: PointerEvent, isCancelled?: boolean} | null} */
  let press = null;
  /** @type {Drag | null} */
  let drag = null;
  let wasDragged = false;

  /** @param {PointerEvent} event */
  function letGo(event) {
    if (!press || event.pointerId !== press.start.pointerId) return;
    const ended = drag;
    wasDragged = Boolean(ended || press.isCancelled);
    press = null;
    drag = null;
    ended?.end(event.type === "pointerup");
  }

  /** @param {KeyboardEvent} event */
  function cancelByEscape(event) {
    if (event.key !== "Escape" || !drag || !press) return;
    event.stopPropagation();
    drag.end(false);
    drag = null;
    press.isCancelled = true;
  }

  /** @param {TouchEvent} event */
  function preventFling(event) {
    if (drag && event.cancelable) event.preventDefault();
  }

  game.addEventListener("pointerdown", (event) => {
    const piece = closest(event.target, ".hand .piece", HTMLButtonElement);
    wasDragged = false;
    if (piece && event.button === 0 && !drag) press = { piece, start: event };
  });

  window.addEventListener("pointermove", (event) => {
    if (!press || event.pointerId !== press.start.pointerId || press.isCancelled) return;
    if (!drag) {
      const { piece, start } = press;
      const [across, down] = [event.clientX - start.clientX, event.clientY - start.clientY];
      if (Math.hypot(across, down) < DRAG_THRESHOLD_PX || isActing() || !piece.isConnected) return;
      const isByTouch = event.pointerType === "touch";
      if (isByTouch && scrolls(piece, across, down)) return;
      drag = new Drag(game, camera, piece, isByTouch);
    }
    drag.move(event);
  });

  window.addEventListener("pointerup", letGo);
  window.addEventListener("pointercancel", letGo);
  window.addEventListener("keydown", cancelByEscape, { capture: true });
  game.addEventListener("touchmove", preventFling, { passive: false });

  // The click that ends a drag is not meant, but one that a key makes is.
  window.addEventListener("keydown", () => {
    wasDragged = false;
  });
  ignoreClicks(game, ({ isTrusted }) => {
    if (!wasDragged || !isTrusted) return false;
    wasDragged = false;
    return true;
  });
}

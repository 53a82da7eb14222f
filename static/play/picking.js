// A tapped tile lifts and its slots light at once, from the templates that came with the screen.
// A tapped slot gets its tile at once too. The server's answer then takes their place.
import { airborne, rectOf, travel } from "../site/motion.js";
import { line } from "../site/requests.js";
import { holdSwaps } from "../site/swaps.js";

const LAY_MS = 200;

export function pick(game, camera, piece) {
  if (piece.matches('[aria-pressed="true"]:not(.away)')) return;
  for (const each of game.querySelectorAll(".piece")) each.setAttribute("aria-pressed", each === piece);
  if (line.acting) return; // the table is about to change

  const { world, board } = camera;
  // A tile may still lie in a slot, if it never got there.
  board.classList.remove("laying");
  world.querySelector(".filled .ghost")?.remove();
  game.querySelectorAll(".filled, .away").forEach((each) => each.classList.remove("filled", "away"));
  const ready = world.querySelector(`template[data-tile="${piece.value}"], template[data-tile="any"]`);
  world.querySelectorAll(`.spot${ready ? "" : ":not(.unmarked)"}, .marks, .preview`).forEach((each) => each.remove());
  if (ready) world.append(ready.content.cloneNode(true));
  htmx.process(world); // or it would not send a new button's value
  for (const spot of world.querySelectorAll(".unmarked")) spot.value = spot.value.replace(/\d{3}/, piece.value);

  // These two still hold the tile that was chosen before.
  game.querySelector("#lay")?.setAttribute("disabled", "");
  game.querySelector("#turn")?.removeAttribute("disabled");
  camera.isPinned = false;
  camera.attend();
}

/** A copy of a tile in the hand that can travel and turn. */
export class Ghost {
  constructor(piece) {
    const picture = piece.querySelector("svg");
    this.piece = piece;
    this.home = rectOf(picture);
    this.sixths = Number(piece.dataset.sixths ?? 0);
    this.drawing = picture.cloneNode(true);
    this.drawing.setAttribute("class", "ghost");
    this.middle = this.sixths % 2 ? 31 / 100 : 60 / 100; // how far down the triangle's middle is, in widths
    this.drawing.style.transformOrigin = `50% ${this.middle / 0.0091}%`;
    this.flyer = airborne(this.drawing, this.home.width);
    piece.classList.add("away");
  }

  /** Turn to fit a slot, or back. Where the rotation is not told, only point its way. */
  turnFor(spot) {
    const blind = this.sixths + ((this.sixths + spot?.matches(".down")) % 2);
    const sixths = spot ? Number(spot.dataset.sixths ?? blind) - this.sixths : 0;
    this.drawing.style.setProperty("--turn", `${(((sixths + 8) % 6) - 2) * 60}deg`);
  }

  /** Where it lies in a slot that has this place. */
  placeIn(spot, { x, y, width }) {
    return { x, y: y + ((spot.matches(".up") ? 0.58 : 0.29) - this.middle) * width, width };
  }

  remove() {
    this.flyer.remove();
    this.piece.classList.remove("away");
  }

  /** Leave the air, and wait in the slot for the server's tile. */
  settleIn(spot) {
    this.drawing.style.top = `${this.placeIn(spot, { y: 0, width: 100 / 0.87 }).y}%`;
    spot.append(this.drawing);
    spot.classList.add("filled");
    spot.closest(".board").classList.add("laying");
    this.flyer.remove();
  }
}

export function answerTaps(game, camera) {
  game.addEventListener("click", ({ target }) => {
    const piece = target.closest(".hand .piece");
    if (piece) pick(game, camera, piece);
  });

  game.addEventListener("submit", async ({ target: form, submitter: spot }) => {
    const piece = game.querySelector('.hand .piece[aria-pressed="true"]:not(.away)');
    if (form.id !== "act" || !piece || !spot?.matches(".spot:not(.unmarked)")) return;
    const [release, ghost] = [holdSwaps(), new Ghost(piece)];
    const to = ghost.placeIn(spot, camera.placeOf(spot));
    ghost.turnFor(spot);
    await travel(ghost.flyer, ghost.home, to, LAY_MS);
    ghost.settleIn(spot);
    release();
  });
}

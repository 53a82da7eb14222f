// Each step of a playback has its animation. Times are in milliseconds at the normal tempo.
import { copyOf, find, findAll, findIfAny } from "../site/dom.js";
import { Flyer, rectOf, reducedMotion, TILE_HEIGHT, throwConfetti } from "../site/motion.js";
import { sound } from "./sounds.js";

/** @import { PageElement } from "../site/dom.js" */
/** @import { Place } from "../site/motion.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Beats, MoveBeat, Stage } from "./playback.js" */

const SVG = "http://www.w3.org/2000/svg";
const FACE_DOWN_PX = 30; // A face-down tile in the air is this wide.
const THINKING_MS = 300;
const COUNTING_STEPS = 16;

/**
 * @param {Stage} stage
 * @param {Camera} camera
 * @param {Beats[number]} beat
 */
export function animate(stage, camera, beat) {
  switch (beat.kind) {
    case "deal":
      return deal(stage, beat.text);
    case "place":
      return place(stage, camera, beat);
    case "draw":
      return draw(stage, beat);
    case "pass":
      return pass(stage, beat);
    case "end":
      return end(stage, camera, beat);
  }
}

/**
 * Gives the place of a tile of some width over the middle of an element.
 * @param {Element} element
 * @returns {Place}
 */
function over(element, width = element.clientWidth * 0.85) {
  const box = rectOf(element);
  const x = box.x + (box.width - width) / 2;
  return { x, y: box.y + (box.height - width * TILE_HEIGHT) / 2, width };
}

/** @param {Element} seat */
const rackOf = (seat) => find(seat, ".rack i");

/**
 * @param {Stage} stage
 * @param {Flyer} flyer
 * @param {Place} from
 * @param {Place} to
 * @param {number} duration
 */
async function fly(stage, flyer, from, to, duration, delay = 0) {
  await Promise.all([
    flyer.travel(from, to, duration * stage.tempo, delay * stage.tempo),
    reducedMotion.matches && stage.pause(duration),
  ]);
  flyer.remove();
}

/**
 * @param {Stage} stage
 * @param {Place} to
 * @param {number} duration
 */
function flyFromPool(stage, to, duration, delay = 0) {
  if (reducedMotion.matches) return stage.pause(duration);
  const flyer = new Flyer("", FACE_DOWN_PX, "back");
  return fly(stage, flyer, over(find(stage.screen, ".pool"), FACE_DOWN_PX), to, duration, delay);
}

/**
 * Gives the mover the turn and tells of the move. Says whether the playback still goes on.
 * @param {Stage} stage
 * @param {MoveBeat} beat
 */
async function announce(stage, beat) {
  const isNewTurn = !stage.seats[beat.seat].hasAttribute("aria-current");
  stage.giveTurn(beat.seat);
  if (isNewTurn && beat.seat !== stage.ownSeat) await stage.pause(THINKING_MS);
  if (!stage.isOver) stage.say(beat.text, Boolean(beat.bonus));
  return !stage.isOver;
}

/**
 * @param {Stage} stage
 * @param {string} text
 */
async function deal(stage, text) {
  const pieces = findAll(stage.screen, ".hand > :not(.due)");
  for (const piece of pieces) piece.classList.add("due");
  stage.say(text);
  sound("deal");
  const places = pieces.map((piece) => over(piece));
  const others = stage.seats.filter((_, seat) => seat !== stage.ownSeat);
  const racks = others.map((seat) => over(rackOf(seat), 14));
  await Promise.all([
    ...pieces.map(async (piece, index) => {
      await flyFromPool(stage, places[index], 320, 1 + index * 60);
      piece.classList.remove("due");
    }),
    ...racks.flatMap((rack) =>
      [1, 160, 320, 480].map((delay) => flyFromPool(stage, rack, 320, delay)),
    ),
  ]);
}

/**
 * @param {Stage} stage
 * @param {Camera} camera
 * @param {MoveBeat} beat
 */
async function place(stage, camera, beat) {
  const isLaid = stage.isFirstLaid && beat === stage.beats[1];
  if (isLaid) stage.reveal(beat.move);
  if (!(await announce(stage, beat))) return;
  const tile = find(stage.screen, `.world [data-move="${beat.move}"]`);
  stage.showCounts(beat);
  camera.showPlay(tile);
  if (!isLaid && !reducedMotion.matches) {
    const isOwn = beat.seat === stage.ownSeat;
    const to = camera.placeOf(tile);
    const from = isOwn
      ? over(find(stage.screen, ".hand"), 56)
      : over(rackOf(stage.seats[beat.seat]), 16);
    const picture = document.createElementNS(SVG, "svg");
    picture.setAttribute("viewBox", tile.dataset.box ?? "");
    picture.append(copyOf(find(tile, ".tile")));
    await fly(stage, new Flyer(picture, to.width), from, to, isOwn ? 240 : 420);
    if (stage.isOver) return;
  }
  stage.reveal(beat.move);
  sound("place");
  if (beat.bonus) await celebrate(stage, camera, beat, tile);
  stage.showStanding(beat);
  if (!isLaid) await stage.pause(reducedMotion.matches ? 600 : 200);
}

/**
 * Lets a bonus's points rise from its lit tiles to the score.
 * @param {Stage} stage
 * @param {Camera} camera
 * @param {MoveBeat} beat
 * @param {PageElement} tile
 */
async function celebrate(stage, camera, beat, tile) {
  const isOwn = beat.seat === stage.ownSeat;
  const score = find(stage.seats[beat.seat], "strong");
  sound(isOwn ? "ownBonus" : "theirBonus");
  await stage.pause(isOwn ? 650 : 450);
  if (stage.isOver) return;
  const [from, to] = [camera.placeOf(tile), rectOf(score)];
  const points = new Flyer(beat.bonus ?? "", 0, isOwn ? "points own" : `points s${beat.seat}`);
  await fly(stage, points, { x: from.x, y: from.y - 30 }, { x: to.x - 24, y: to.y }, 520);
  if (stage.isOver) return;
  stage.showStanding(beat);
  if (!reducedMotion.matches) score.animate({ transform: ["none", "scale(1.5)", "none"] }, 320);
  await stage.pause(350);
  for (const glow of findAll(stage.screen, `[data-move="${beat.move}"] .cheer`)) glow.remove();
}

/**
 * @param {Stage} stage
 * @param {MoveBeat} beat
 */
async function draw(stage, beat) {
  if (!(await announce(stage, beat))) return;
  const piece = beat.tile ? findIfAny(document, `#tile-${beat.tile}`, HTMLElement) : null;
  const hand = piece?.parentElement;
  if (hand) hand.scrollTo({ left: piece.offsetLeft - hand.offsetLeft - piece.clientWidth });
  sound("draw");
  await flyFromPool(stage, piece ? over(piece) : over(rackOf(stage.seats[beat.seat]), 14), 280);
  piece?.classList.remove("due");
  stage.reveal(beat.move);
  stage.showStanding(beat);
  // The player gets time to see each of their own tiles before the next comes.
  if (beat !== stage.beats.at(-1)) await stage.pause(beat.tile ? 450 : 90);
}

/**
 * @param {Stage} stage
 * @param {MoveBeat} beat
 */
async function pass(stage, beat) {
  if (!(await announce(stage, beat))) return;
  sound("pass");
  stage.reveal(beat.move);
  stage.showStanding(beat);
  await stage.pause(beat.seat === stage.ownSeat ? 350 : 650);
}

/**
 * Turns the hands over, counts the points up, and celebrates a won match.
 * @param {Stage} stage
 * @param {Camera} camera
 * @param {import("./playback.js").EndBeat} beat
 */
async function end(stage, camera, beat) {
  stage.giveTurn(null);
  stage.say(beat.text);
  await stage.pause(900);
  if (stage.isOver) return;
  if (stage.screen.querySelector(".pieces")) {
    stage.showStanding(beat);
    return gather(stage);
  }

  const rows = findAll(stage.screen, ".finishers li");
  const hidden = rows.flatMap((row, seat) =>
    seat === stage.ownSeat ? [] : findAll(row, ".loose"),
  );
  for (const tile of hidden) tile.classList.add("face-down");
  stage.atTheEnd(() => {
    for (const tile of hidden) tile.classList.remove("face-down");
    showPoints(stage, rows, 1);
  });
  showPoints(stage, rows, 0);
  stage.showControls();

  for (const tile of hidden) {
    await stage.pause(Math.min(160, 900 / hidden.length));
    if (stage.isOver) return;
    tile.classList.remove("face-down");
    if (!reducedMotion.matches) tile.animate({ transform: ["scaleX(0)", "none"] }, 160);
  }
  for (let step = 1; step <= COUNTING_STEPS; step++) {
    await stage.pause(45);
    if (stage.isOver) return;
    showPoints(stage, rows, step / COUNTING_STEPS);
  }
  const isVictory = Boolean(stage.screen.querySelector(".victory"));
  sound(isVictory ? "victory" : "end");
  if (isVictory) throwConfetti(camera.board);
}

/**
 * Lets the tiles give way to the round's mosaic, which the result's page then opens with.
 * @param {Stage} stage
 */
async function gather(stage) {
  stage.screen.classList.add("gathered");
  sound(stage.screen.querySelector("#onward[data-won]") ? "victory" : "end");
  await stage.pause(1300);
}

/**
 * @param {Stage} stage
 * @param {PageElement[]} rows The result has one for each seat.
 * @param {number} share This is how far the counting has come, from 0 to 1.
 */
function showPoints(stage, rows, share) {
  for (const [seat, row] of rows.entries()) {
    const [before, total] = [row.dataset.before, row.dataset.total].map(Number);
    const points = Math.round(before + (total - before) * share);
    const text = points.toLocaleString("da").replace("-", "−");
    row.style.setProperty("--total", String(points));
    find(row, "strong").textContent = text;
    find(stage.seats[seat], "strong").textContent = text;
  }
}

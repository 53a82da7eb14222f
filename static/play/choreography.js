// How each kind of beat looks. Times are in milliseconds at the normal tempo.
import { airborne, around, pulse, rectOf, stillness, travel } from "../site/motion.js";
import { sound } from "./sounds.js";
import { countUp } from "./tally.js";

const SVG = "http://www.w3.org/2000/svg";
const BACK = 30; // the width of a face-down tile in the air

const rackOf = (stage, seat) => rectOf(stage.seats[seat].querySelector(".rack i"));
const poolOf = (stage) => around(rectOf(stage.screen.querySelector(".pool")), BACK);

async function fly(stage, flyer, from, to, duration, delay = 0) {
  await Promise.all([travel(flyer, from, to, duration * stage.tempo, delay * stage.tempo), stillness.matches && stage.pause(duration)]);
  flyer.remove();
}

function flyBack(stage, to, duration, delay) {
  if (stillness.matches) return stage.pause(duration);
  return fly(stage, airborne("", BACK, "back"), poolOf(stage), to, duration, delay);
}

async function begin(stage, beat, thinking) {
  const isNewTurn = !stage.seats[beat.seat].hasAttribute("aria-current");
  stage.giveTurn(beat.seat);
  if (isNewTurn && beat.seat !== stage.own) await stage.pause(thinking);
  if (!stage.isOver) stage.say(beat.text, Boolean(beat.bonus));
  return !stage.isOver;
}

async function deal(stage, beat) {
  const pieces = stage.all(".hand > :not(.due)");
  pieces.forEach((piece) => piece.classList.add("due"));
  stage.say(beat.text);
  sound("deal");
  const places = pieces.map((piece) => around(rectOf(piece), piece.clientWidth * 0.85));
  const racks = stage.seats.map((_, seat) => around(rackOf(stage, seat), 14)).filter((_, seat) => seat !== stage.own);
  await Promise.all([
    ...pieces.map((piece, index) => flyBack(stage, places[index], 320, 1 + index * 60).then(() => piece.classList.remove("due"))),
    ...racks.flatMap((rack) => [1, 160, 320, 480].map((delay) => flyBack(stage, rack, 320, delay))),
  ]);
}

async function place(stage, beat) {
  const isLaid = stage.alreadyLaid && beat === stage.beats[1];
  if (isLaid) stage.bringOut(beat.move);
  if (!(await begin(stage, beat, 300))) return;
  const tile = stage.screen.querySelector(`.world [data-move="${beat.move}"]`);
  const { camera } = stage;
  stage.count(beat);
  camera.attend(tile);
  if (!isLaid && !stillness.matches) {
    const to = camera.placeOf(tile);
    const from = beat.seat === stage.own ? around(rectOf(stage.screen.querySelector(".hand")), 56) : around(rackOf(stage, beat.seat), 16);
    const picture = document.createElementNS(SVG, "svg");
    picture.setAttribute("viewBox", tile.dataset.box);
    picture.append(tile.firstChild.cloneNode(true));
    await fly(stage, airborne(picture, to.width), from, to, beat.seat === stage.own ? 240 : 420);
    if (stage.isOver) return;
  }
  stage.bringOut(beat.move);
  sound("place");
  if (beat.bonus) await celebrate(stage, beat, tile);
  stage.stand(beat);
  if (!isLaid) await stage.pause(stillness.matches ? 600 : 200);
}

/** The tiles are lit by now. The points rise from them to the score. */
async function celebrate(stage, beat, tile) {
  const isOwn = beat.seat === stage.own;
  const score = stage.seats[beat.seat].querySelector("strong");
  sound(isOwn ? "ownBonus" : "theirBonus");
  await stage.pause(isOwn ? 650 : 450);
  if (stage.isOver) return;
  const [from, to] = [stage.camera.placeOf(tile), rectOf(score)];
  const points = airborne(beat.bonus, 0, `points ${isOwn ? "own" : `s${beat.seat}`}`);
  await fly(stage, points, { x: from.x, y: from.y - 30 }, { x: to.x - 24, y: to.y }, 520);
  if (stage.isOver) return;
  stage.stand(beat);
  pulse(score, 1.5);
  await stage.pause(350);
  stage.all(`[data-move="${beat.move}"] .cheer`).forEach((each) => each.remove());
}

async function draw(stage, beat) {
  if (!(await begin(stage, beat, 300))) return;
  const piece = beat.tile && document.getElementById(`tile-${beat.tile}`);
  piece?.parentElement.scrollTo({ left: piece.offsetLeft - piece.parentElement.offsetLeft - piece.clientWidth });
  sound("draw");
  await flyBack(stage, piece ? around(rectOf(piece), piece.clientWidth * 0.85) : around(rackOf(stage, beat.seat), 14), 280);
  piece?.classList.remove("due");
  stage.bringOut(beat.move);
  stage.stand(beat);
  // Each of one's own tiles is there to be seen before the next comes.
  if (beat !== stage.beats.at(-1)) await stage.pause(beat.tile ? 450 : 90);
}

async function pass(stage, beat) {
  if (!(await begin(stage, beat, 300))) return;
  sound("pass");
  stage.bringOut(beat.move);
  stage.stand(beat);
  await stage.pause(beat.seat === stage.own ? 350 : 650);
}

async function end(stage, beat) {
  stage.giveTurn(null);
  stage.say(beat.text);
  await stage.pause(900);
  if (!stage.isOver) await countUp(stage);
}

export const ACTS = { before() {}, deal, place, draw, pass, end };

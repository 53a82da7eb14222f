// A round's end: the hands are turned over and counted up, and a won match is celebrated.
import { stillness } from "../site/motion.js";
import { sound } from "./sounds.js";

const STEPS = 16;
const written = (points) => points.toLocaleString("da").replace("-", "−");

export async function countUp(stage) {
  const rows = stage.all(".finishers li");
  const show = (share) =>
    rows.forEach((row, seat) => {
      const [before, total] = [row.dataset.before, row.dataset.total].map(Number);
      const points = Math.round(before + (total - before) * share);
      row.style.setProperty("--total", points);
      row.querySelector("strong").textContent = stage.seats[seat].querySelector("strong").textContent = written(points);
    });
  const hidden = rows.flatMap((row, seat) => (seat === stage.own ? [] : [...row.querySelectorAll(".loose")]));
  const turnOver = (tile) => tile.classList.remove("face-down");
  hidden.forEach((tile) => tile.classList.add("face-down"));
  stage.atTheEnd(() => (hidden.forEach(turnOver), show(1)));
  show(0);
  stage.showControls();

  for (const tile of hidden) {
    await stage.pause(Math.min(160, 900 / hidden.length));
    if (stage.isOver) return;
    turnOver(tile);
    if (!stillness.matches) tile.animate({ transform: ["scaleX(0)", "none"] }, 160);
  }
  for (let step = 1; step <= STEPS; step++) {
    await stage.pause(45);
    if (stage.isOver) return;
    show(step / STEPS);
  }
  const isVictory = Boolean(stage.screen.querySelector(".victory"));
  sound(isVictory ? "victory" : "end");
  if (isVictory && !stillness.matches) scatter(stage.camera.board);
}

/** Small tiles drift down over the table, once. */
export function scatter(board) {
  const fall = board.clientHeight + 40;
  for (let index = 0; index < 28; index++) {
    const piece = Object.assign(document.createElement("i"), { className: `confetti s${index % 6}` });
    piece.style.left = `${Math.random() * 96}%`;
    board.append(piece);
    const landing = `translate(${Math.random() * 60 - 30}px, ${fall}px) rotate(${Math.random() * 600 - 300}deg)`;
    const timing = { duration: 1800 + Math.random() * 900, delay: Math.random() * 1200, easing: "ease-in" };
    piece.animate({ transform: ["none", landing] }, timing).onfinish = () => piece.remove();
  }
}

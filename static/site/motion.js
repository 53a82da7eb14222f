// Things that travel across the screen. Only transforms are animated, which needs no layout.

export const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const EASE = "cubic-bezier(.3, 0, .2, 1)";

export function rectOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x, y, width, height };
}

/** A box of some width round the middle of another, shaped like a tile. */
export const around = (box, width) => ({ x: box.x + (box.width - width) / 2, y: box.y + (box.height - width * 0.87) / 2, width });

/** Lifts `content` above the page. It is laid out `width` wide, and scaled from there. */
export function airborne(content, width, css = "") {
  const flyer = Object.assign(document.createElement("div"), { className: `flying ${css}` });
  flyer.setAttribute("aria-hidden", "true");
  if (width) Object.assign(flyer.style, { width: `${width}px`, height: `${width * 0.87}px` });
  flyer.append(content);
  document.getElementById("screen").append(flyer);
  flyer.at = ({ x, y, width: wanted }) => `translate(${x}px, ${y}px) scale(${wanted && width ? wanted / width : 1})`;
  return flyer;
}

/** Resolves when it has arrived, or been cut short. */
export function travel(flyer, from, to, duration, delay = 0) {
  flyer.style.transform = flyer.at(to);
  if (stillness.matches) return Promise.resolve();
  const path = { transform: [flyer.at(from), flyer.at(to)], visibility: ["visible", "visible"] };
  if (delay) flyer.style.visibility = "hidden";
  return flyer.animate(path, { duration, delay, easing: EASE }).finished.catch(() => {});
}

export function pulse(element, scale = 1.3) {
  if (!stillness.matches) element.animate({ transform: ["none", `scale(${scale})`, "none"] }, 320);
}

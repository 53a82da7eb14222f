// Where the camera should look. A view is {x, y, scale}: the drawing's point at the middle of the
// frame, and pixels to a drawing unit. A box is {x, y, width, height}.

export const MIN_SCALE = 0.12;
export const MAX_SCALE = 2.2;
export const LEGIBLE = 0.45; // numerals are then 13 px, and a slot 45 px wide
export const OVERVIEW = 0.36; // for a puzzle, which needs the whole table
const HITTABLE = 0.28; // a slot is then 24 px high
export const LARGE = 0.64; // with Store brikker, 20 px
const ROOMY = 0.9;
const CLOSEST_FIT = 1.25;

export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

export function parseBox(text) {
  const [x, y, width, height] = text.split(" ").map(Number);
  return { x, y, width, height };
}

/** A slot's box in the drawing, or that of anything with `data-box`. */
export function boxOf(element) {
  if (element.dataset.box) return parseBox(element.dataset.box);
  const [x, y] = ["--x", "--y"].map((name) => Number(element.style.getPropertyValue(name)));
  return { x, y, width: 100, height: 87 };
}

export function union(boxes) {
  const x = Math.min(...boxes.map((box) => box.x));
  const y = Math.min(...boxes.map((box) => box.y));
  const right = Math.max(...boxes.map((box) => box.x + box.width));
  const bottom = Math.max(...boxes.map((box) => box.y + box.height));
  return { x, y, width: right - x, height: bottom - y };
}

export const padded = ({ x, y, width, height }, by) => ({ x: x - by, y: y - by, width: width + 2 * by, height: height + 2 * by });

const scaleToFit = (box, frame) => Math.min(frame.width / box.width, frame.height / box.height);

export function fit(box, frame) {
  const scale = clamp(scaleToFit(box, frame), MIN_SCALE, CLOSEST_FIT);
  return { x: box.x + box.width / 2, y: box.y + box.height / 2, scale };
}

/** The view moved as little as it takes to show the box. */
export function including(view, box, frame) {
  const along = (middle, start, size, room) => {
    const half = room / view.scale / 2;
    return size > 2 * half ? start + size / 2 : clamp(middle, start + size - half, start + half);
  };
  return { x: along(view.x, box.x, box.width, frame.width), y: along(view.y, box.y, box.height, frame.height), scale: view.scale };
}

/** The view moved as little as it takes to show no empty felt where it could show the box. */
function within(view, box, frame) {
  const along = (middle, start, size, room) => {
    const half = room / view.scale / 2;
    return size < 2 * half ? start + size / 2 : clamp(middle, start + half, start + size - half);
  };
  return { x: along(view.x, box.x, box.width, frame.width), y: along(view.y, box.y, box.height, frame.height), scale: view.scale };
}

/** The whole table while it is legible. After that, as many of the `wanted` boxes as fit, in order. */
export function follow({ surroundings, reach, least }, wanted, frame, from) {
  const roomy = fit(surroundings, frame);
  if (roomy.scale >= ROOMY) return roomy;
  const whole = fit(reach, frame);
  // What is wanted most is shown whole, even if it is two marks far apart, while they can be hit.
  const most = wanted.length ? Math.max(scaleToFit(padded(wanted[0], 8), frame), HITTABLE) : Infinity;
  const scale = Math.min(clamp(whole.scale, least, ROOMY), most);
  const view = within({ ...(from ?? whole), scale }, reach, frame);
  if (!wanted.length) return view;

  let shown = wanted[0];
  for (const box of wanted) {
    const wider = union([shown, box]);
    if (scaleToFit(wider, frame) >= scale) shown = wider;
  }
  // With room to spare, show what lies round them too.
  const around = within(including(view, padded(shown, 60), frame), reach, frame);
  return including(around, shown, frame);
}

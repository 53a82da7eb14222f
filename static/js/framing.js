// Where the camera should look. A view is {x, y, scale}: the drawing's point at the middle of the
// frame, and pixels to a drawing unit. A box is {x, y, width, height}.

export const MIN_SCALE = 0.12;
export const MAX_SCALE = 2.2;
const TAPPABLE_SCALE = 0.5; // a slot is then 50 px wide
const CLOSEST_FIT = 1.25;

export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

export function parseBox(text) {
  const [x, y, width, height] = text.split(" ").map(Number);
  return { x, y, width, height };
}

export function union(boxes) {
  const x = Math.min(...boxes.map((box) => box.x));
  const y = Math.min(...boxes.map((box) => box.y));
  const right = Math.max(...boxes.map((box) => box.x + box.width));
  const bottom = Math.max(...boxes.map((box) => box.y + box.height));
  return { x, y, width: right - x, height: bottom - y };
}

const scaleToFit = (box, frame) => Math.min(frame.width / box.width, frame.height / box.height);

export function fit(box, frame) {
  const scale = clamp(scaleToFit(box, frame), MIN_SCALE, CLOSEST_FIT);
  return { x: box.x + box.width / 2, y: box.y + box.height / 2, scale };
}

/** The view moved as little as it takes to show the box. */
export function including(view, box, frame) {
  const across = frame.width / view.scale / 2;
  const down = frame.height / view.scale / 2;
  return {
    x: clamp(view.x, box.x + box.width - across, box.x + across),
    y: clamp(view.y, box.y + box.height - down, box.y + down),
    scale: view.scale,
  };
}

/** The whole table while that leaves the slots tappable; otherwise as many slots as fit. */
export function follow({ surroundings, tiles, slots }, frame) {
  const roomy = fit(surroundings, frame);
  if (roomy.scale >= TAPPABLE_SCALE) return roomy;
  const whole = fit(union([tiles, ...slots]), frame);
  if (!slots.length || whole.scale >= TAPPABLE_SCALE) return { ...whole, scale: Math.min(whole.scale, 0.7) };

  let shown = slots[0];
  if (scaleToFit(shown, frame) < TAPPABLE_SCALE) return fit(shown, frame);
  for (const slot of slots) {
    const wider = union([shown, slot]);
    if (scaleToFit(wider, frame) >= TAPPABLE_SCALE) shown = wider;
  }
  // With room to spare, show what lies round the slots too.
  const margin = { x: shown.x - 40, y: shown.y - 30, width: shown.width + 80, height: shown.height + 60 };
  const target = scaleToFit(margin, frame) >= TAPPABLE_SCALE ? margin : shown;
  return including({ ...whole, scale: TAPPABLE_SCALE }, target, frame);
}

// Drag, pinch and Ctrl+wheel on the table. A plain wheel is left to scroll the page.

const DRAG_THRESHOLD = 10; // pixels; a tap may wobble this much

export function watchGestures(game, camera) {
  const pointers = new Map();
  let dragged = false;

  const middle = () => {
    const [a, b = a] = pointers.values();
    return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, spread: Math.hypot(a.x - b.x, a.y - b.y) };
  };

  game.addEventListener("pointerdown", (event) => {
    if (event.isPrimary) {
      pointers.clear();
      dragged = false;
    }
    if (event.button !== 0 || !event.target.closest(".board")) return;
    pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
  });

  game.addEventListener("pointermove", (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return;
    const travelled = Math.hypot(event.clientX - last.x, event.clientY - last.y);
    if (!dragged && pointers.size === 1 && travelled < DRAG_THRESHOLD) return;

    // Capturing any earlier would swallow taps. The game element outlives a swap.
    dragged = true;
    game.setPointerCapture(event.pointerId);
    game.classList.add("panning");

    const before = middle();
    pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    const after = middle();
    camera.pan(after.x - before.x, after.y - before.y);
    if (before.spread && after.spread) camera.zoom(after.spread / before.spread, after.x, after.y);
  });

  // Left alone, a quick drag starts an unseen fling, and Chromium swallows the tap that ends it.
  game.addEventListener("touchmove", (event) => dragged && event.cancelable && event.preventDefault(), { passive: false });

  for (const type of ["pointerup", "pointercancel"]) {
    window.addEventListener(type, (event) => {
      pointers.delete(event.pointerId);
      if (!pointers.size) game.classList.remove("panning");
    });
  }

  window.addEventListener("keydown", () => (dragged = false));
  game.addEventListener(
    "click",
    (event) => {
      if (dragged && event.isTrusted) {
        event.preventDefault();
        event.stopPropagation();
        dragged = false;
      }
    },
    { capture: true },
  );

  game.addEventListener(
    "wheel",
    (event) => {
      if (!event.ctrlKey || !event.target.closest(".board")) return;
      event.preventDefault();
      const pixels = Math.sign(event.deltaY) * Math.min(Math.abs(event.deltaY), 25);
      camera.zoom(Math.exp(-pixels / 100), event.clientX, event.clientY);
    },
    { passive: false },
  );
}

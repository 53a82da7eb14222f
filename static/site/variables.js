// A proxy may add a stricter policy than ours, which voids `style` attributes. A script may still
// set their variables, from the copies in `data-` attributes.

const NAMES = ["x", "y", "left", "top", "w", "h", "columns", "size", "goal", "total"];

function restore(root) {
  for (const { style, dataset } of root.querySelectorAll("[style]")) {
    if (style.length) continue;
    for (const name of NAMES) if (name in dataset) style.setProperty(`--${name}`, dataset[name]);
  }
  root.querySelectorAll("template").forEach(({ content }) => restore(content));
}

restore(document);
document.addEventListener("htmx:afterSwap", () => restore(document), { capture: true });

// A proxy may add a stricter policy than ours, which voids `style` attributes. A script may still
// set their variables, from the copies in `data-` attributes.
import { findAll } from "./dom.js";

const NAMES = ["x", "y", "left", "top", "w", "h", "columns", "size", "goal", "total"];

/** @param {ParentNode} root */
function restore(root) {
  for (const { style, dataset } of findAll(root, "[style]")) {
    if (style.length) continue;
    for (const name of NAMES) style.setProperty(`--${name}`, dataset[name] ?? null);
  }
  for (const { content } of root.querySelectorAll("template")) restore(content);
}

restore(document);
document.addEventListener("htmx:afterSwap", () => restore(document), { capture: true });

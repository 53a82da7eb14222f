// When a score pad is started, a tap on a face writes its name in the next free field, and another
// tap takes it out.
import { closest, findAll, findIfAny } from "../site/dom.js";

const faces = findIfAny(document, ".known", HTMLElement);
const fields = findAll(document, ".names input", HTMLInputElement);

/** @param {string} name */
const fieldWith = (name) => fields.find((field) => field.value.trim() === name);

function showWhoIsIn() {
  for (const face of findAll(document, ".known > button", HTMLButtonElement)) {
    face.setAttribute("aria-pressed", String(Boolean(fieldWith(face.value))));
  }
}

/** @param {MouseEvent} click */
function toggle({ target }) {
  const name = closest(target, "button", HTMLButtonElement)?.value;
  if (!name) return;
  const [own, free] = [fieldWith(name), fieldWith("")];
  if (own) own.value = "";
  else if (free) free.value = name;
  showWhoIsIn();
}

if (faces) {
  faces.hidden = false;
  faces.addEventListener("click", toggle);
  faces.closest("form")?.addEventListener("input", showWhoIsIn);
  window.addEventListener("pageshow", showWhoIsIn);
  // The faces take the place of the browser's list of suggestions.
  for (const field of fields) field.removeAttribute("list");
}

// Starting a score pad: a tap on a face writes the name in the next free field, and another takes it out.

const known = document.querySelector(".known");
const fields = [...document.querySelectorAll(".names input")];
const fieldWith = (name) => fields.find((field) => field.value.trim() === name);

function showWhoIsIn() {
  for (const face of known.children) face.setAttribute("aria-pressed", Boolean(fieldWith(face.value)));
}

function toggle({ target }) {
  const name = target.closest("button")?.value;
  if (!name) return;
  const [own, free] = [fieldWith(name), fieldWith("")];
  if (own) own.value = "";
  else if (free) free.value = name;
  showWhoIsIn();
}

if (known) {
  known.hidden = false;
  known.addEventListener("click", toggle);
  known.closest("form").addEventListener("input", showWhoIsIn);
  window.addEventListener("pageshow", showWhoIsIn);
  fields.forEach((field) => field.removeAttribute("list")); // the faces take its place
}

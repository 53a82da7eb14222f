// A password is typed once and cannot be reset by e-mail, so people may see what they type.
import { find, findAll } from "../site/dom.js";

const fields = findAll(document, "input[type=password]", HTMLInputElement);
const reveal = find(document, "#reveal", HTMLElement);
const checkbox = find(reveal, "input", HTMLInputElement);

/** @param {boolean} isShown */
function show(isShown) {
  checkbox.checked = isShown;
  for (const field of fields) field.type = isShown ? "text" : "password";
}

reveal.hidden = !fields.length;
checkbox.addEventListener("change", () => show(checkbox.checked));
// A password that is sent as text is not offered to a password manager, and the browser keeps it.
checkbox.form?.addEventListener("submit", () => show(false));

// A refused form is the answer to a POST, which Back or a reload would ask to send again.
history.replaceState(null, "", location.href);

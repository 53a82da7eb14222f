// A password is typed once and cannot be reset by e-mail, so let people see what they type.
const fields = document.querySelectorAll("input[type=password]");
const reveal = document.getElementById("reveal");
const box = reveal.querySelector("input");

function show(isShown) {
  box.checked = isShown;
  for (const field of fields) field.type = isShown ? "text" : "password";
}

reveal.hidden = !fields.length;
box.addEventListener("change", () => show(box.checked));
// Or a password manager would not offer to save it, and the browser would keep it as plain text.
box.form.addEventListener("submit", () => show(false));

// A refused form is the answer to a POST. Back or a reload would ask to send it again.
history.replaceState(null, "", location.href);

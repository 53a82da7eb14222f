// A password is typed once and cannot be reset by e-mail, so let people see what they type.
const fields = document.querySelectorAll("input[type=password]");
const reveal = document.getElementById("reveal");

reveal.hidden = !fields.length;
reveal.addEventListener("change", ({ target }) => {
  for (const field of fields) field.type = target.checked ? "text" : "password";
});

// For a review: a request that fails says so, beside the form that sent it.
import { causeOf, onFailure } from "../site/causes.js";

const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const banner = make("p", { className: "alert failure" });
banner.setAttribute("role", "alert");

onFailure(document, (cause, { requestConfig: { verb, elt, formData } }) => {
  const values = Object.fromEntries(formData);
  delete values.csrfmiddlewaretoken; // the form's is the newest
  const path = elt.getAttribute(`hx-${verb}`);
  const again = make("button", { type: "button", className: "button", textContent: "Prøv igen" });
  again.addEventListener("click", () => htmx.ajax(verb, path, { source: elt, values }).catch(() => {}));
  banner.replaceChildren(`${causeOf(cause)} `, again);
  (elt.closest("#game") ?? elt).append(banner);
});

document.addEventListener("htmx:afterSwap", () => banner.remove());

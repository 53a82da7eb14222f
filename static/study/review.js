// In a review, a request that fails says so beside the form that sent it.
import { make } from "../site/dom.js";
import { explain, onFailure, repeaterOf } from "../site/retries.js";

const banner = make("p", { className: "alert failure" });
banner.setAttribute("role", "alert");

onFailure(document.documentElement, (cause, request) => {
  const again = make("button", { type: "button", className: "button", textContent: "Prøv igen" });
  again.addEventListener("click", repeaterOf(request));
  banner.replaceChildren(`${explain(cause)} `, again);
  (request.elt.closest("#game") ?? request.elt).append(banner);
});

document.addEventListener("htmx:afterSwap", () => banner.remove());

// The ways in which a request fails, and what a player is told of each.

const CAUSES = {
  offline: "Der er ingen forbindelse.",
  foreign: "Der er ingen forbindelse til os. Måske skal du logge ind på netværket.",
  timeout: "Serveren er længe om at svare.",
  403: "Siden har været åben længe.",
  429: "Der er meget travlt lige nu.",
};

export const causeOf = (cause) => CAUSES[cause] ?? "Noget gik galt hos os.";

export function onFailure(element, report) {
  element.addEventListener("htmx:sendError", ({ detail }) => report("offline", detail));
  // We cut off a look ourselves when another replaces it. Only the browser cuts off anything else.
  element.addEventListener("htmx:sendAbort", ({ detail }) => {
    const { verb, elt } = detail.requestConfig;
    if (verb === "post" || elt.id === "act") report("offline", detail);
  });
  element.addEventListener("htmx:timeout", ({ detail }) => report("timeout", detail));
  // A Wi-Fi portal answers in our place, and its page must not be swapped in.
  element.addEventListener("htmx:beforeOnLoad", (event) => {
    const { xhr } = event.detail;
    if (xhr.getResponseHeader("X-Trekant") || ![200, 511].includes(xhr.status)) return;
    event.preventDefault();
    report("foreign", event.detail);
  });
  element.addEventListener("htmx:responseError", ({ detail }) => {
    const token = detail.xhr.getResponseHeader("X-CSRFToken");
    if (token) document.querySelectorAll("[name=csrfmiddlewaretoken]").forEach((input) => (input.value = token));
    report(detail.xhr.status, detail);
  });
}

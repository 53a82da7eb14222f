// The ways in which a request fails, and what a player is told of each.

const CAUSES = {
  offline: "Der er ingen forbindelse.",
  timeout: "Serveren er længe om at svare.",
  403: "Siden har været åben længe.",
  429: "Der er meget travlt lige nu.",
};

export const causeOf = (cause) => CAUSES[cause] ?? "Noget gik galt hos os.";

export function onFailure(element, report) {
  element.addEventListener("htmx:sendError", ({ detail }) => report("offline", detail));
  element.addEventListener("htmx:timeout", ({ detail }) => report("timeout", detail));
  element.addEventListener("htmx:responseError", ({ detail }) => {
    const token = detail.xhr.getResponseHeader("X-CSRFToken");
    if (token) document.querySelectorAll("[name=csrfmiddlewaretoken]").forEach((input) => (input.value = token));
    report(detail.xhr.status, detail);
  });
}

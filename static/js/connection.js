// Recovering from a failed request, and keeping an old tab true.
// Sending an action again is always safe: it names its version, so the server applies it once.

const RETRY_SECONDS = [2, 4, 8, 15, 30];
const CAUSES = {
  offline: "Der er ingen forbindelse.",
  timeout: "Serveren er længe om at svare.",
  403: "Siden har været åben længe, så vi fornyer den.",
  429: "Der er meget travlt lige nu.",
  other: "Noget gik galt hos os.",
};

export function watchConnection(game) {
  const banner = game.querySelector("#trouble");
  let failed = null;
  let attempts = 0;
  let timer = 0;

  const send = ({ verb, path, form, values }) =>
    htmx.ajax(verb, path, { source: form, values }).catch(() => {}); // reported as an event too

  const retry = () => failed && send(failed);

  function report(cause, { requestConfig: { verb, elt, formData } }) {
    if (formData.has("if_changed") || formData.has("refresh")) return;
    const values = Object.fromEntries(formData);
    delete values.csrfmiddlewaretoken; // the form's is the newest
    failed = { verb, path: elt.getAttribute("action"), form: elt, values };

    const again = cause !== 429 && attempts < RETRY_SECONDS.length;
    const outlook = again ? "Dit spil er gemt, og vi prøver igen." : "Dit spil er gemt. Prøv igen om lidt.";
    banner.hidden = false;
    banner.querySelector("p").textContent = `${CAUSES[cause] ?? CAUSES.other} ${outlook}`;
    clearTimeout(timer);
    if (again) timer = setTimeout(retry, RETRY_SECONDS[attempts++] * 1000);
  }

  game.addEventListener("htmx:sendError", ({ detail }) => report("offline", detail));
  game.addEventListener("htmx:timeout", ({ detail }) => report("timeout", detail));
  game.addEventListener("htmx:responseError", ({ detail }) => {
    const token = detail.xhr.getResponseHeader("X-CSRFToken");
    if (token) document.querySelectorAll("[name=csrfmiddlewaretoken]").forEach((input) => (input.value = token));
    report(detail.xhr.status, detail);
  });

  game.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (!detail.shouldSwap) return;
    clearTimeout(timer);
    failed = null;
    attempts = 0;
    banner.hidden = true;
  });

  function catchUp() {
    if (failed) return retry();
    if (game.dataset.news) return; // family.js follows it
    const form = game.querySelector("#look");
    send({ verb: "get", path: form.getAttribute("action"), form, values: { if_changed: 1 } });
  }

  banner.querySelector("button").addEventListener("click", retry);
  window.addEventListener("online", catchUp);
  window.addEventListener("pageshow", ({ persisted }) => {
    const [navigation] = performance.getEntriesByType("navigation");
    if (persisted || navigation?.type === "back_forward") catchUp();
  });
  document.addEventListener("visibilitychange", () => document.hidden || catchUp());
}

// Del and Kopiér, for whatever text a `.share` holds. It may arrive in a swap.

const textOf = (source) => source.value ?? source.textContent;

async function copy(source, status) {
  const what = source.matches(".address") ? "Linket" : "Teksten";
  try {
    await navigator.clipboard.writeText(textOf(source)); // undefined on plain http
    status.textContent = `${what} er kopieret og klar til at sætte ind i en besked.`;
  } catch {
    source.hidden = false;
    if (source.select) (source.focus(), source.select());
    else getSelection().selectAllChildren(source);
    status.textContent = `${what} er markeret, så du selv kan kopiere.`;
  }
}

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-share], [data-copy]");
  if (!button) return;
  const share = button.closest(".share");
  const source = share.querySelector("textarea") ?? share.querySelector(".address");
  const status = share.querySelector("[role=status]");
  if (share.id === "share") button.parentElement.after(status); // its two buttons are far apart
  if (button.matches("[data-copy]")) return copy(source, status);
  try {
    await navigator.share({ text: [share.dataset.message, textOf(source)].filter(Boolean).join(" ") });
  } catch (error) {
    // Anything but a closed or an already open share sheet means that there is none here.
    if (!["AbortError", "InvalidStateError"].includes(error.name)) await copy(source, status);
  }
});

// The first time, Del asks for a name. Any trouble is left to the plain form, whose page explains it.
document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.matches("[data-before-sharing]")) return;
  event.preventDefault();
  const body = new URLSearchParams(new FormData(form));
  const answer = await fetch(form.action, { method: "POST", body }).catch(() => null);
  if (!answer?.ok || new URL(answer.url).pathname !== location.pathname) return form.submit();
  if (!form.isConnected) return; // a second tap
  const buttons = form.nextElementSibling;
  form.remove();
  buttons.hidden = false;
  buttons.firstElementChild.focus();
  buttons.firstElementChild.click();
});

document.documentElement.classList.add("has-scripts");

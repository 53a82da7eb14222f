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
  const source = share.querySelector(".address, textarea");
  const status = share.querySelector("[role=status]");
  if (button.matches("[data-copy]")) return copy(source, status);
  try {
    await navigator.share({ text: [share.dataset.message, textOf(source)].filter(Boolean).join(" ") });
  } catch (error) {
    // Anything but a closed or an already open share sheet means that there is none here.
    if (!["AbortError", "InvalidStateError"].includes(error.name)) await copy(source, status);
  }
});

document.documentElement.classList.add("has-scripts");

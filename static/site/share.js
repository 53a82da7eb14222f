// Del and Kopiér pass on the text in a `.share`. They listen on the document, since a swap may
// bring one.
import { closest, find, findIfAny } from "./dom.js";

/** @param {Element} source */
function textOf(source) {
  return source instanceof HTMLTextAreaElement ? source.value : source.textContent;
}

/**
 * @param {HTMLElement} source
 * @param {Element} status
 */
async function copy(source, status) {
  const what = source.matches(".address") ? "Linket" : "Teksten";
  try {
    await navigator.clipboard.writeText(textOf(source)); // Plain http has no clipboard.
    status.textContent = `${what} er kopieret og klar til at sætte ind i en besked.`;
  } catch {
    source.hidden = false;
    if (source instanceof HTMLTextAreaElement) {
      source.focus();
      source.select();
    } else {
      getSelection()?.selectAllChildren(source);
    }
    status.textContent = `${what} er markeret, så du selv kan kopiere.`;
  }
}

document.addEventListener("click", async ({ target }) => {
  const button = closest(target, "[data-share], [data-copy]");
  const share = closest(button, ".share");
  if (!button || !share) return;
  const source = findIfAny(share, "textarea", HTMLElement) ?? find(share, ".address", HTMLElement);
  const status = find(share, "[role=status]");
  // The daily result's two buttons are far apart, so the status goes to the one that was pressed.
  if (share.id === "share") button.parentElement?.after(status);
  if (button.matches("[data-copy]")) return copy(source, status);
  try {
    const text = [share.dataset.message, textOf(source)].filter(Boolean).join(" ");
    await navigator.share({ text });
  } catch (error) {
    // Anything but a closed or an already open share sheet means that there is none here.
    const hasSheet = error instanceof Error && /^(Abort|InvalidState)Error$/.test(error.name);
    if (!hasSheet) await copy(source, status);
  }
});

// The first time, Del asks for a name. Trouble is left to the plain form, whose page explains it.
document.addEventListener("submit", async (event) => {
  const form = closest(event.target, "[data-before-sharing]", HTMLFormElement);
  if (!form) return;
  event.preventDefault();
  const body = new URLSearchParams();
  for (const [name, value] of new FormData(form)) body.append(name, String(value));
  const answer = await fetch(form.action, { method: "POST", body }).catch(() => null);
  if (!answer?.ok || new URL(answer.url).pathname !== location.pathname) return form.submit();
  if (!form.isConnected) return; // An earlier tap has been answered already.
  const buttons = find(document, "[data-before-sharing] + *", HTMLElement);
  form.remove();
  buttons.hidden = false;
  const button = find(buttons, "[data-share]", HTMLElement);
  button.focus();
  button.click();
});

document.documentElement.classList.add("has-scripts");

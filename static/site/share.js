// Del and Kopiér pass on the text in a `.share`, and Del also its picture where the share sheet takes
// files. They listen on the document, since a swap may bring one.
import { closest, find, findAll, focusInPlace } from "./dom.js";

/** @type {WeakMap<Element, File[]>} */
const pictures = new WeakMap();

/**
 * Fetches the picture ahead, since a share sheet opens only while the tap is fresh.
 * @param {import("./dom.js").PageElement} share
 */
async function fetchPicture(share) {
  const type = "image/png";
  if (!navigator.canShare?.({ files: [new File([], "trekantdomino.png", { type })] })) return;
  const answer = await fetch(share.dataset.picture ?? "");
  if (answer.headers.get("Content-Type") !== type) return;
  pictures.set(share, [new File([await answer.blob()], "trekantdomino.png", { type })]);
}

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
    source.closest("details")?.setAttribute("open", "");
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
  const source = find(share, "textarea, .address", HTMLElement);
  const status = find(share, "[role=status]");
  if (button.matches("[data-copy]")) return copy(source, status);
  try {
    const text = [share.dataset.message, textOf(source)].filter(Boolean).join(" ");
    const files = pictures.get(share);
    await navigator.share(
      files && navigator.canShare({ text, files }) ? { text, files } : { text },
    );
  } catch (error) {
    // Anything but a closed or an already open share sheet means that there is none here.
    const hasSheet = error instanceof Error && /^(Abort|InvalidState)Error$/.test(error.name);
    if (!hasSheet) await copy(source, status);
  }
});

// The first time, Del asks for a name. Trouble is left to the plain form, whose page explains it.
for (const naming of findAll(document, ".naming", HTMLDetailsElement)) {
  const field = find(naming, "[name=name]", HTMLElement);
  naming.addEventListener("toggle", () => field.focus());
  // On a slow line, Del can be tapped before this script has come. The player may have gone on since.
  if (naming.open && document.activeElement?.matches("body, .naming summary")) focusInPlace(field);
}
document.addEventListener("submit", async (event) => {
  const form = closest(event.target, ".naming form", HTMLFormElement);
  if (!form) return;
  event.preventDefault();
  const body = new URLSearchParams();
  for (const [name, value] of new FormData(form)) body.append(name, String(value));
  const answer = await fetch(form.action, { method: "POST", body }).catch(() => null);
  if (!answer?.ok || new URL(answer.url).pathname !== location.pathname) return form.submit();
  if (!form.isConnected) return; // An earlier tap has been answered already.
  const buttons = find(document, ".naming + *", HTMLElement);
  find(document, ".naming").remove();
  buttons.hidden = false;
  const button = find(buttons, "[data-share]", HTMLElement);
  button.focus();
  button.click();
});

// Without its picture, the text is shared alone.
for (const share of findAll(document, "[data-picture]")) fetchPicture(share).catch(() => {});

document.documentElement.classList.add("has-scripts");

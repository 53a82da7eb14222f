// The form that ends a round on a score pad. It is checked here too, since it may have to wait
// for a connection, with the next round's taps behind it.

const digitsIn = (field) => field.value.replace(/\D/g, "");
const TILES = /^([0-5]{3}){1,56}$/;

function faultIn(tiles, sum) {
  if (sum.value.trim()) return /^\d{1,3}$/.test(sum.value.trim()) ? "" : "Skriv summen som et helt tal.";
  if (!tiles.value) return "Skriv brikkerne eller summen.";
  return TILES.test(digitsIn(tiles)) ? "" : "En brik har tre tal fra 0 til 5, fx 345.";
}

export function checkHoldings(form) {
  for (const row of form.querySelectorAll(".holding")) {
    const [tiles, sum] = row.querySelectorAll("input");
    const fault = row.dataset.seat === form.elements.out.value ? "" : faultIn(tiles, sum);
    tiles.setCustomValidity(sum.value.trim() ? "" : fault);
    sum.setCustomValidity(sum.value.trim() ? fault : "");
  }
}

/** A phone's number keys have no space, so the tiles are set apart as they are typed. */
function setApart(field) {
  const before = field.value.slice(0, field.selectionStart).replace(/\D/g, "").length;
  field.value = (digitsIn(field).match(/\d{1,3}/g) ?? []).join(" ");
  const caret = before + Math.max(Math.ceil(before / 3) - 1, 0);
  field.setSelectionRange(caret, caret);
}

export function followHoldings(pad) {
  pad.addEventListener("input", ({ target }) => {
    if (!target.closest(".end-panel")) return;
    const [tiles, sum] = target.closest(".holding")?.querySelectorAll("input") ?? [];
    if (target === tiles) setApart(tiles);
    if (tiles && target.value) (target === tiles ? sum : tiles).value = "";
    checkHoldings(target.form);
  });
}

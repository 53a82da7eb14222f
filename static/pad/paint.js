// Painting a forecast over the server's screen of a score pad.

const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const NOT_SAVED = "Ikke gemt endnu";

function paintTile(drawing, digits) {
  drawing.querySelectorAll("text").forEach((numeral, corner) => {
    numeral.textContent = digits[corner] ?? "·";
    numeral.setAttribute("class", corner < digits.length ? `n${digits[corner]}` : "blank");
  });
}

/** Gives a function that paints this screen, and can put back what the server said. */
export function painter(screen) {
  const one = (selector) => screen.querySelector(selector);
  const card = one(".latest-line");
  const told = [one(".latest-line .loose"), one(".latest-line p"), one(".latest-line strong"), one(".in-turn .hint")];
  const asSent = told.map((part) => part.cloneNode(true));
  const hadTile = !card.matches(".no-tile");
  const suggested = one(".suggested");
  const roundNumber = one(".round-number").textContent;

  function paintLine({ key, marks, mark, deed, digits = [], isMarked }, waitsLong) {
    card.classList.toggle("no-tile", deed ? !digits.length : !hadTile);
    card.dataset.marks = marks ?? "";
    if (deed) paintTile(told[0], digits);
    if (deed) card.querySelector("b").textContent = deed;
    if (deed || isMarked) {
      card.querySelector("small").textContent = waitsLong ? NOT_SAVED : "Gemmer …";
      told[2].textContent = "";
    }
    for (const button of card.querySelectorAll("button")) {
      const isPressed = button.dataset.mark === mark;
      button.setAttribute("aria-pressed", isPressed);
      button.value = `mark:${key}:${isPressed ? "none" : button.dataset.mark}`;
      button.disabled = !button.parentElement.matches(`.for-${marks}`);
    }
  }

  function paintTurn({ names, turn, isOpening, isNewRound }) {
    screen.querySelectorAll(".scorers button").forEach((button, seat) => {
      if (String(seat) === turn) button.setAttribute("aria-current", "true");
      else button.removeAttribute("aria-current");
    });
    one(".in-turn bdi").textContent = names[turn] ?? "Næste spiller";
    one(".in-turn h2 span").textContent = isOpening ? "åbner" : "har turen";
    one(".round-number").textContent = isNewRound ? "n" : roundNumber;
  }

  return (state, { panel, digits, unsaved, waitsLong }) => {
    const isBehind = state.sentences.length > 0;
    if (screen.matches(".behind")) told.forEach((part, index) => part.replaceChildren(...asSent[index].cloneNode(true).childNodes));
    if (isBehind) told[3].textContent = "Tryk på brikkens tre tal.";
    screen.classList.toggle("behind", isBehind);
    screen.classList.toggle("waits-long", waitsLong);
    screen.dataset.panel = panel;
    suggested?.classList.toggle("suggested", !isBehind);
    paintLine(state.line, waitsLong);
    paintTurn(state);
    paintTile(one(".typed"), digits);
    one(".typed").setAttribute("aria-label", `Tastet: ${[...digits].join(" ") || "intet"}`);

    const rows = (waitsLong ? state.sentences.slice(state.sentences.length - unsaved) : []).map((sentence) => {
      const row = make("li");
      row.append(make("span", { textContent: sentence }), make("small", { textContent: NOT_SAVED }));
      return row;
    });
    one(".unsaved").replaceChildren(...rows.reverse());
    one(".unsaved").hidden = !rows.length;
  };
}

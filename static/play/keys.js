// Every shortcut presses a button that is in the page anyway.

const LETTERS = { t: "#draw", b: "#draw-on", d: "#turn", "?": "#keys" };
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** The nearest piece in a direction, or else the next in order, so that every one is reached. */
function neighbour(pieces, from, [across, down]) {
  const here = from.getBoundingClientRect();
  const ahead = pieces
    .map((piece) => {
      const { x, y } = piece.getBoundingClientRect();
      return { piece, forward: (y - here.y) * down, aside: Math.abs(x - here.x) };
    })
    .filter(({ forward }) => forward > here.height / 2)
    .sort((a, b) => a.aside - b.aside);
  return ahead[0]?.piece ?? pieces.at((pieces.indexOf(from) + across + down) % pieces.length);
}

function pieceFor(game, key) {
  const focused = document.activeElement;
  // Among Find selv's many slots, the arrows save a long way by Tab.
  const pieces = [...game.querySelectorAll(focused.matches(".unmarked") ? ".unmarked" : ".piece")];
  if (!pieces.includes(focused)) {
    // Up and down scroll the page unless the hand has the focus.
    return STEPS[key]?.[0] ? pieces.find((piece) => piece.tabIndex === 0) : undefined;
  }
  if (key === "Home") return pieces[0];
  if (key === "End") return pieces.at(-1);
  return STEPS[key] && neighbour(pieces, focused, STEPS[key]);
}

function buttonFor(game, { key, ctrlKey, metaKey, shiftKey }) {
  const letter = key.toLowerCase();
  if (ctrlKey || metaKey) return letter === "z" && !shiftKey ? "#undo" : undefined;
  if (key === "Escape") return game.querySelector('#close, [aria-pressed="true"]') && "#clear";
  return game.querySelector(".letter-keys") && LETTERS[letter];
}

export function watchKeys(game) {
  const { classList } = document.documentElement;
  window.addEventListener("keydown", () => classList.add("by-keys"), { capture: true });
  window.addEventListener("pointerdown", () => classList.remove("by-keys"), { capture: true });

  document.addEventListener("keydown", (event) => {
    const { target } = event;
    const elsewhere = target !== document.body && !game.contains(target);
    const typing = target.matches("textarea, select, input:not([type=radio])") || target.isContentEditable;
    if (elsewhere || typing || event.altKey || event.isComposing || !event.key) return;

    const piece = !event.ctrlKey && !event.metaKey && pieceFor(game, event.key);
    const selector = buttonFor(game, event);
    const button = selector && game.querySelector(selector);
    if (piece) piece.focus();
    else if (button && !event.repeat) button.click();
    if (piece || button) event.preventDefault();
  });
}

// What a score pad shows of taps that the server's screen does not hold yet: who did what, and
// whose turn it is. Never points, which only the server knows.

const DEEDS = { draw: "trak en brik", pass: "meldte pas", adjust: "fik en justering", end: "lagde sin sidste brik" };

/** The server's screen. Read before anything is painted over it. */
export function stateOf(screen) {
  const { resting, turn, opening, out } = screen.dataset;
  const card = screen.querySelector(".latest-line");
  const { key, marks, mark } = card.dataset;
  const names = [...screen.querySelectorAll(".scorers b")].map((each) => each.textContent);
  return { names, panel: resting, turn, isOpening: Boolean(opening), out, line: { key, marks, mark } };
}

/** The state after some taps, and a sentence for each of them. A turn of "" is unknown. */
export function forecast(start, taps) {
  const states = [start];
  const sentences = taps.map((tap) => {
    if (tap.do !== "undo") states.push(after(states.at(-1), tap));
    else if (states.length > 1) states.pop();
    else states[0] = { names: start.names, panel: "keys", turn: "", out: "", line: { deed: "Fortryd" } };
    return tap.do === "undo" ? "Fortryd" : states.at(-1).sentence;
  });
  return { ...states.at(-1), sentences };
}

function after(state, tap) {
  const [kind, detail, mark] = tap.do.split(":");
  const { names } = state;
  if (kind === "turn") return { ...state, panel: "keys", turn: detail, sentence: `${names[detail]} fik turen` };
  if (kind === "mark") {
    const line = detail === state.line.key ? { ...state.line, mark, isMarked: true } : state.line;
    return { ...state, line, sentence: "En linje er rettet" };
  }

  const seat = tap.out ?? (tap.seat || state.turn);
  const digits = kind === "tile" ? [...detail].sort() : [];
  const deed = seat === "blocked" ? "Spillet blev låst" : `${names[seat] ?? "Næste spiller"} ${DEEDS[kind] ?? `lagde ${digits.join("-")}`}`;
  const marks = kind === "pass" || (kind === "tile" && !state.isOpening) ? kind : "";
  const next = seat && String((Number(seat) + 1) % names.length);
  const changes = {
    tile: { turn: next, isOpening: false, out: seat },
    draw: { turn: seat },
    pass: { turn: next, out: "blocked" },
    end: { panel: "opener", turn: "", isOpening: true, out: "", isNewRound: true },
  };
  return { ...state, ...changes[kind], line: { key: tap.tap, marks, deed, digits }, sentence: deed };
}

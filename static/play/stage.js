// A screen while its moves are played back: what is held back, and how all is put right at the end.

export class Stage {
  isOver = false;
  #hadSheet;
  #undo = [];
  #wake = () => {};

  constructor(screen, beats, tempo, alreadyLaid) {
    Object.assign(this, { screen, beats, tempo, alreadyLaid });
    this.own = Number(screen.dataset.seat);
    this.seats = this.all(".seat");
    this.prompt = screen.querySelector(".prompt");

    this.#remember(this.prompt.firstElementChild, ...this.all(".seat :is(strong, .gain, .size), .facts b"));
    for (const seat of this.seats) {
      const { size } = seat.dataset;
      this.#rememberAttributes(seat, "aria-current", "data-size");
      this.atTheEnd(() => seat.style.setProperty("--size", size));
    }
    this.#rememberAttributes(screen.querySelector(".pool"), "data-size");
    this.#hadSheet = screen.classList.contains("with-sheet");
    screen.classList.replace("with-sheet", "playing") || screen.classList.add("playing");
    this.all(".main").forEach((button) => button.setAttribute("aria-disabled", "true"));

    const first = beats[1]?.move ?? Infinity;
    const drawn = beats.map((beat) => beat.tile && document.getElementById(`tile-${beat.tile}`));
    const due = [...this.all("[data-move]").filter((each) => each.dataset.move >= first), ...drawn];
    for (const each of due) each?.classList.add("due");
    this.say("");
    this.stand(beats[0]);
    this.giveTurn(null);
  }

  all(selector) {
    return [...this.screen.querySelectorAll(selector)];
  }

  say(text, isBonus = false) {
    this.prompt.firstElementChild.textContent = text;
    this.prompt.classList.toggle("bonus", isBonus);
  }

  giveTurn(index) {
    this.seats.forEach((seat, each) => (each === index ? seat.setAttribute("aria-current", "true") : seat.removeAttribute("aria-current")));
  }

  /** Show the racks and the pool as they are after a beat. */
  count({ sizes, pool }) {
    if (this.isOver) return;
    this.seats.forEach((seat, index) => {
      if (seat.dataset.size === String(sizes[index])) return;
      seat.querySelector(".size").textContent = seat.dataset.size = sizes[index];
      seat.style.setProperty("--size", sizes[index]);
    });
    write(this.screen.querySelector(".facts b"), pool);
    this.screen.querySelector(".pool").dataset.size = pool;
  }

  stand(beat) {
    if (this.isOver) return;
    this.count(beat);
    this.seats.forEach((seat, index) => {
      write(seat.querySelector("strong"), beat.totals[index]);
      write(seat.querySelector(".gain"), beat.gains[index]);
    });
  }

  /** Bring out what a move left: on the table, in the log and on the cards. */
  bringOut(move) {
    this.all(`.due[data-move="${move}"]`).forEach((each) => each.classList.remove("due"));
  }

  /** Resolves early if the playback is skipped. */
  pause(milliseconds) {
    if (this.isOver) return Promise.resolve();
    return new Promise((resolve) => {
      this.#wake = resolve;
      setTimeout(resolve, milliseconds * this.tempo);
    });
  }

  atTheEnd(callback) {
    this.#undo.push(callback);
  }

  /** The controls, or the sheet that waited. */
  showControls() {
    const { screen } = this;
    if (!screen.matches(".playing")) return;
    screen.classList.remove("playing");
    screen.classList.toggle("with-sheet", this.#hadSheet);
    this.prompt.classList.remove("bonus");
    this.all(".main").forEach((button) => button.removeAttribute("aria-disabled"));
    this.all(".due").forEach((each) => each.classList.remove("due"));
    screen.dispatchEvent(new Event("screen:ready", { bubbles: true }));
  }

  finish() {
    this.isOver = true;
    this.all(".flying, .cheer").forEach((each) => each.remove());
    this.#undo.forEach((callback) => callback());
    this.showControls();
    this.#wake();
  }

  #remember(...elements) {
    for (const element of elements) {
      const content = [...element.cloneNode(true).childNodes];
      this.atTheEnd(() => element.replaceChildren(...content));
    }
  }

  #rememberAttributes(element, ...names) {
    for (const name of names) {
      const value = element.getAttribute(name);
      this.atTheEnd(() => (value === null ? element.removeAttribute(name) : element.setAttribute(name, value)));
    }
  }
}

function write(element, text) {
  if (element.textContent !== String(text)) element.textContent = text;
}

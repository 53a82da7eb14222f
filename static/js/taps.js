// What a tap does before the server has answered.

export function answerTaps(game) {
  const release = () => game.querySelectorAll(".pressed").forEach((button) => button.classList.remove("pressed"));

  // On a quick line the second half of a double tap lands on the next screen, where it would count.
  game.addEventListener(
    "click",
    (event) => {
      if (event.detail === 2 && event.target.closest('[form="act"]:not([data-stay])')) event.preventDefault();
    },
    { capture: true },
  );

  game.addEventListener("htmx:beforeRequest", ({ detail }) => {
    release();
    detail.requestConfig.triggeringEvent?.submitter?.classList.add("pressed");
  });

  game.addEventListener("htmx:afterRequest", release);
}

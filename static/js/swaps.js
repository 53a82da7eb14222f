/** Whether the page asked by itself, to show another person's move. */
export const isRefresh = ({ requestConfig }) => requestConfig.formData.has("refresh");

/** Run `callback` when a new screen is in the page, before the browser paints it. */
export function afterSwap(game, callback) {
  game.addEventListener("htmx:afterSwap", (event) => {
    if (event.target.id === "screen") callback(event);
  });
}

// What keys, buttons and squares ask of the current mode.

import { showToast } from "./toast.js";

/** @import { App } from "./app.js" */

/**
 * @param {App} app
 * @param {import("./mode.js").Command} name
 */
export const command = (app, name) => app.act(() => app.mode.commands?.[name]?.());

/**
 * @param {App} app
 * @param {string} square
 * @param {boolean} [isTyped] A stray click needs no answer, but a typed move does.
 */
export function playSquare(app, square, isTyped) {
  app.act(async () => {
    const legal = app.mode.legal ?? [];
    if (legal.includes(square)) {
      await app.mode.play?.(square);
    } else if (isTyped && legal.length > 0) {
      showToast(`${square} is not legal here. Legal: ${legal.join(" ")}`);
    }
  });
}

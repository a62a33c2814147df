// A short message at the edge of the page.

import { button, byId, html } from "../view/dom.js";
import { iconButton } from "../view/icons.js";

const SHOWN_MILLISECONDS = 4000;

let timer = 0;

export const hideToast = () => byId("toast").replaceChildren();

/**
 * An error, or a message with a button, stays for longer.
 * @param {string} text
 * @param {{isError?: boolean, action?: import("./mode.js").Action}} [options]
 */
export function showToast(text, { isError, action } = {}) {
  const run = () => {
    hideToast();
    action?.run();
  };
  byId("toast").replaceChildren(
    html(
      "div",
      { class: isError && "error" },
      html("p", {}, text),
      action && button({ click: run }, action.label),
      iconButton("close", "Close", { click: hideToast }),
    ),
  );
  clearTimeout(timer);
  timer = setTimeout(hideToast, SHOWN_MILLISECONDS * (isError || action ? 4 : 1));
}

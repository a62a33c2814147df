// A window over the page.

import { html } from "../view/dom.js";
import { iconButton } from "../view/icons.js";

export const closeDialog = () => document.querySelector("dialog")?.close();

/**
 * @param {string} title
 * @param {import("../view/dom.js").Child[]} content
 */
export function showDialog(title, ...content) {
  closeDialog();
  const heading = html(
    "div",
    { class: "spread" },
    html("h2", {}, title),
    iconButton("close", "Close", { click: closeDialog }),
  );
  /** @type {HTMLDialogElement} */
  const dialog = html(
    "dialog",
    {
      "aria-label": title,
      close: () => dialog.remove(),
      pointerdown: (event) => event.target === dialog && dialog.close(),
    },
    html("div", { class: "card" }, heading, ...content),
  );
  document.body.prepend(dialog);
  dialog.showModal();
}

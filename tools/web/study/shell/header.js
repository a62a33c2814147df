// The bar at the top: a tab for each mode, and the tools that all modes share.

import { button, byId, html, setText } from "../view/dom.js";
import { icon } from "../view/icons.js";

/** @import { ModeName } from "./mode.js" */

/** @type {Record<ModeName, string>} */
const TAB_LABELS = {
  analyse: "Analyse",
  play: "Play",
  drill: "Drill",
  repertoire: "Repertoire",
  endgames: "Endgames",
  mistakes: "Mistakes",
  games: "My games",
};

/** @typedef {{icon: import("../view/icons.js").IconName, label: string, run: () => unknown}} Tool */

export class Header {
  #app;
  #due = html("span", { class: "badge", title: "Puzzles that are due" });
  #tabs;

  /**
   * @param {import("./app.js").App} app
   * @param {Tool[]} tools
   */
  constructor(app, tools) {
    this.#app = app;
    this.#tabs = /** @type {ModeName[]} */ (Object.keys(app.modes)).map((name) =>
      button(
        { class: "quiet", name, click: app.acting(() => app.enter(name)) },
        icon(name),
        html("span", {}, TAB_LABELS[name]),
        name === "drill" && this.#due,
      ),
    );
    byId("tabs").append(...this.#tabs);
    // A browser gives the clipboard and the file chooser only during the click itself.
    byId("tools").append(
      ...tools.map(({ icon: name, label, run }) =>
        button(
          { class: "quiet", name, "aria-label": label, title: label, click: run },
          icon(name),
          html("span", {}, label),
        ),
      ),
    );
  }

  draw() {
    for (const tab of this.#tabs) {
      tab.ariaCurrent = tab.name === this.#app.modeName ? "page" : null;
    }
    setText(this.#due, String(this.#app.status?.due || ""));
  }
}

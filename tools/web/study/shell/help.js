// The dialog with the settings, the meaning of the marks, and the keys.

import { changeSettings, settings } from "../model/settings.js";
import { mirroredView } from "../model/squares.js";
import { choice, tickBox } from "../view/controls.js";
import { button, html } from "../view/dom.js";
import { showDialog } from "./dialog.js";
import { KEY_HELP } from "./keys.js";

/** @param {import("./app.js").App} app */
export function showHelp(app) {
  const change = (/** @type {Partial<typeof settings>} */ changes) =>
    app.act(() => changeSettings(changes));
  const option = (/** @type {"values" | "counts" | "numbers"} */ key, /** @type {string} */ text) =>
    tickBox(text, settings[key], (isOn) => change({ [key]: isOn }));
  const themes = { "light dark": "Automatic", light: "Light", dark: "Dark" };
  const mirror = () => Object.assign(app, { view: mirroredView(app.view) });
  showDialog(
    "Settings and help",
    html(
      "div",
      { class: "spread" },
      choice("Theme", themes, settings.theme, (theme) => change({ theme })),
      button({ click: app.acting(mirror) }, "Mirror the board"),
    ),
    option("values", "Values on the squares"),
    app.status && option("counts", "Numbers of games on the squares"),
    option("numbers", "Move numbers on the discs"),
    html("h3", {}, "The board"),
    html(
      "p",
      {},
      "A value is the lead in discs that the move gives its player. The best is yellow. ",
      "A tick marks a proved value, and a small book marks one from the opening book. ",
      "A frame marks the game's next move, and is orange or red if that was a mistake.",
    ),
    html("h3", {}, "Keys"),
    html(
      "dl",
      { class: "keys" },
      ...KEY_HELP.flatMap(([keys, meaning]) => [
        html("dt", {}, ...keys.split(" ").map((key) => html("kbd", {}, key))),
        html("dd", {}, meaning),
      ]),
    ),
  );
}

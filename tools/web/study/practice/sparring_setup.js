// The choices before a game against the engine. Choosing the opponent starts it.

import { load, store } from "../model/storage.js";
import { choice } from "../view/controls.js";
import { button, fill, html } from "../view/dom.js";

/** @import { Rung } from "../model/types.js" */

const defaults = { side: "black", start: "usual", minutes: "0", rung: "" };

/** @param {Rung} rung */
export function rungTitle({ name }) {
  const [first, second] = name.split("+");
  return first[0].toUpperCase() + first.slice(1).replace("-", " ") + (second ? "½" : "");
}

export class SparringSetup {
  /** @type {typeof defaults} */
  chosen = { ...defaults, ...load("sparring.setup") };
  #ladder = html("div", { class: "tiles", role: "group", "aria-label": "Opponents" });
  #app;
  #onStart;

  /**
   * @param {import("../shell/app.js").App} app
   * @param {(rung: Rung) => unknown} onStart
   */
  constructor(app, onStart) {
    this.#app = app;
    this.#onStart = onStart;
    /** @type {(label: string, key: keyof typeof defaults, options: Record<string, string>) => Node[]} */
    const row = (label, key, options) => [
      html("span", { class: "faint" }, label),
      choice(label, options, this.chosen[key], (value) => this.#choose({ [key]: value })),
    ];
    this.element = html(
      "section",
      { class: "card", "aria-label": "New game" },
      html("h2", {}, "Play a game"),
      html(
        "div",
        { class: "options" },
        ...row("You play", "side", { black: "Black", white: "White", random: "Either" }),
        ...row("From", "start", { usual: "The start", balanced: "Balanced", board: "The board" }),
        ...row("Minutes", "minutes", { 0: "No clock", 1: "1", 3: "3", 5: "5", 10: "10", 25: "25" }),
      ),
      html("h3", {}, "Choose an opponent, by its Elo rating"),
      this.#ladder,
    );
  }

  /** @param {Rung[]} ladder */
  draw(ladder) {
    fill(this.#ladder, [ladder, this.chosen.rung], () =>
      ladder.map((rung) => {
        const click = () => {
          this.#choose({ rung: rung.name });
          this.#app.act(() => this.#onStart(rung));
        };
        return button(
          { class: rung.name === this.chosen.rung && "chosen", click },
          html("strong", {}, rungTitle(rung)),
          html("small", {}, rung.elo),
        );
      }),
    );
  }

  /** @param {Partial<typeof defaults>} changes */
  #choose(changes) {
    store("sparring.setup", Object.assign(this.chosen, changes));
    this.#app.redraw();
  }
}

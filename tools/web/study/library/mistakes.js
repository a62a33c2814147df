// The mode that shows what the player keeps getting wrong.

import { counted, discs, sideName } from "../model/words.js";
import { askDatabase } from "../services/database.js";
import { Latest } from "../shell/latest.js";
import { sharesBar } from "../view/controls.js";
import { button, fill, html } from "../view/dom.js";
import { thumbnail } from "../view/thumbnail.js";
import { Job } from "./job.js";

/** @import { Mistake, Replies } from "../services/replies.js" */
/** @import { Mode } from "../shell/mode.js" */

/** @implements {Mode} */
export class MistakesMode {
  #app;
  #analysis;
  #job;
  /** @type {Latest<Replies["mistakes"]>} */
  #mistakes;
  #heading = html("div", { class: "spread" });
  #body = html("div", { class: "column" });

  /**
   * @param {import("../shell/app.js").App} app
   * @param {import("../analysis/analysis.js").AnalysisMode} analysis
   */
  constructor(app, analysis) {
    this.#app = app;
    this.#analysis = analysis;
    this.#job = new Job(app);
    this.#mistakes = new Latest(app);
    const top = html("section", { class: "card" }, this.#heading, this.#job.element);
    this.panel = html("div", { class: "column" }, top, this.#body);
  }

  draw() {
    const app = this.#app;
    const player = app.status?.me;
    const found = player
      ? this.#mistakes.ask(player, (signal) => askDatabase("mistakes", {}, { signal }))
      : undefined;
    fill(this.#heading, [player, found], () => {
      const basis = found && `From ${found.reviewed} of your ${counted(found.games, "game")}.`;
      const waiting = found ? found.games - found.reviewed : 0;
      return [
        html(
          "div",
          {},
          html("h2", {}, "What you keep getting wrong"),
          html(
            "p",
            { class: "faint" },
            player ? basis : "Import your games first, and say who you are.",
          ),
        ),
        !player &&
          button(
            { class: "primary", click: app.acting(() => app.enter("games")) },
            "Go to my games",
          ),
        waiting > 0 &&
          button(
            { class: "primary", click: () => this.#job.reviewGames({}) },
            `Review ${counted(waiting, "more game")}`,
          ),
      ];
    });
    fill(this.#body, [found], () =>
      found?.reviewed
        ? [
            this.#gallery("Mistakes that you repeated", found.repeats),
            phasesOf(found),
            this.#gallery("Your costliest mistakes", found.worst),
          ]
        : [],
    );
    return undefined;
  }

  /**
   * @param {string} title
   * @param {Mistake[]} mistakes
   */
  #gallery(title, mistakes) {
    const tiles = mistakes.map((mistake) => {
      const { played, best, loss, times, reached, number, side } = mistake;
      return button(
        { class: "quiet", click: this.#app.acting(() => this.#open(mistake)) },
        thumbnail(mistake),
        html("strong", {}, `${played} instead of ${best}`),
        html(
          "small",
          {},
          `Move ${number}, as ${sideName(side)}: ${discs(loss, Number.isInteger(loss) ? "exact" : "estimate")} discs`,
        ),
        times > 1 && html("small", {}, `${times} times in ${counted(reached, "game")}`),
      );
    });
    const gallery = html("div", { class: "gallery" }, ...tiles);
    return tiles.length > 0 && html("section", { class: "card" }, html("h2", {}, title), gallery);
  }

  /** @param {Mistake} mistake */
  async #open({ games, start, moves }) {
    await this.#analysis.openStored(
      await askDatabase("game", { game: games[0], board: start, moves }),
    );
  }
}

/** @param {Replies["mistakes"]} found */
function phasesOf({ phases, reviewed }) {
  const most = Math.max(...phases.map(({ loss }) => loss));
  const columns = phases.map(({ phase, from, to, loss, mistakes, blunders }) =>
    html(
      "div",
      {},
      html("h3", {}, `The ${phase}, moves ${from} to ${to}`),
      html("p", {}, html("strong", {}, discs(loss / reviewed)), " discs a game"),
      sharesBar("loss", [loss, most - loss]),
      html(
        "p",
        { class: "faint" },
        `${counted(mistakes, "mistake")}, ${counted(blunders, "blunder")}`,
      ),
    ),
  );
  return html(
    "section",
    { class: "card" },
    html("h2", {}, "Where your discs go"),
    html("div", { class: "phases" }, ...columns),
  );
}

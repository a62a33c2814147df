// Beside a puzzle: how far the drill has come, and the lesson of the last answer.

import { counted, dotted, gameTitle, lossInWords, sideName } from "../model/words.js";
import { button, fill, html } from "../view/dom.js";

/** @import { Card } from "../services/replies.js" */
/** @import { Puzzle } from "./drill.js" */

const MOVES_OF_A_LESSON = 8;

export class DrillPanel {
  /** @type {{total: number, nextDue: number | null} | undefined} */
  deck;
  /** @type {Puzzle | undefined} */
  answered;

  #app;
  #drill;
  #tries = { right: 0, wrong: 0 };
  #progress = html("section", { class: "card" });
  #lesson = html("section", { class: "card", "aria-label": "The last answer" });
  element = html("div", { class: "column" }, this.#progress, this.#lesson);

  /**
   * @param {import("../shell/app.js").App} app
   * @param {{practiseAll: () => unknown, actionsOn: (card: Card) => import("../shell/mode.js").Action[]}} drill
   */
  constructor(app, drill) {
    this.#app = app;
    this.#drill = drill;
  }

  /** @param {boolean} isRight */
  count(isRight) {
    this.#tries[isRight ? "right" : "wrong"]++;
  }

  /**
   * @param {Puzzle | undefined} puzzle The one on the board.
   * @param {number} waiting
   */
  draw(puzzle, waiting) {
    const left = puzzle && waiting + (puzzle.answer ? 0 : 1);
    const { right, wrong } = this.#tries;
    const score = right + wrong > 0 && `${right} of ${right + wrong} right at the first try`;
    fill(this.#progress, [left, score, this.deck], () =>
      left === undefined
        ? this.#rest(score)
        : [
            html("h2", {}, "Your own mistakes"),
            html("p", { class: "faint" }, dotted(`${counted(left, "puzzle")} to go`, score)),
            html("progress", {
              value: right + wrong,
              max: right + wrong + left,
              "aria-label": "Progress",
            }),
          ],
    );
    const { answered } = this;
    const isPast = answered !== puzzle; // Until then, its buttons are under the board.
    fill(this.#lesson, [answered, isPast], () =>
      answered ? [...this.#lessonOf(answered), isPast && this.#buttonsOf(answered.card)] : [],
    );
  }

  /** @param {string | false} score */
  #rest(score) {
    const app = this.#app;
    if (!this.deck) {
      return [];
    }
    const { total, nextDue } = this.deck;
    if (total === 0) {
      return [
        html("h2", {}, "No puzzles yet"),
        html("p", {}, "Puzzles come from your own mistakes. Import your games and review them."),
        button({ class: "primary", click: app.acting(() => app.enter("games")) }, "Go to my games"),
      ];
    }
    const day =
      nextDue && new Date(1000 * nextDue).toLocaleDateString(undefined, { dateStyle: "full" });
    return [
      html("h2", {}, "No puzzle is due"),
      score && html("p", {}, `${score}.`),
      day && html("p", { class: "faint" }, `The next comes on ${day}.`),
      button({ click: app.acting(this.#drill.practiseAll) }, `Practise all ${total} now`),
    ];
  }

  /** @param {Puzzle} puzzle */
  #lessonOf({ card, days }) {
    const line = (/** @type {string} */ label, /** @type {string[]} */ moves) =>
      html(
        "p",
        {},
        html("span", { class: "faint" }, `${label}: `),
        moves.slice(0, MOVES_OF_A_LESSON).join(" "),
      );
    const played = `At move ${card.number}, ${sideName(card.side)} played ${card.played}`;
    return [
      html("h3", {}, "The last answer"),
      html(
        "div",
        {},
        html("h2", {}, gameTitle(card.game)),
        html("p", { class: "faint" }, dotted(card.game.event, card.game.date)),
      ),
      html("p", {}, `${played} and lost ${lossInWords(card)}.`),
      html("div", {}, line("Best play", card.solution), line("Refutation", card.refutation)),
      days !== undefined &&
        html("p", { class: "faint" }, `It comes back in ${counted(days, "day")}.`),
    ];
  }

  /** @param {Card} card */
  #buttonsOf(card) {
    const buttons = this.#drill
      .actionsOn(card)
      .map(({ label, run }) => button({ click: this.#app.acting(run) }, label));
    return html("div", { class: "buttons small" }, ...buttons);
  }
}

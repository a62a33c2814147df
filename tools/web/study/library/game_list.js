// A list of the database's games, of which more come on request.

import { dotted, gameTitle, grouped } from "../model/words.js";
import { askDatabase } from "../services/database.js";
import { Latest } from "../shell/latest.js";
import { button, fill, html } from "../view/dom.js";

/** @import { Results, StoredGame } from "../services/replies.js" */

const MOST_LISTED = 500;

/** @param {Results} results */
export const wonDrawnLost = ({ wins, draws, losses }) =>
  [wins, draws, losses].map(grouped).join("-");

/** @param {StoredGame} game */
function scoreOf({ result, winner }) {
  if (typeof result === "number" && result % 2 === 0) {
    return `${32 + result / 2}-${32 - result / 2}`;
  }
  return winner ? { black: "1-0", white: "0-1", draw: "½-½" }[winner] : "";
}

/**
 * @param {StoredGame} game
 * @param {() => void} click
 * @param {string} [remark]
 */
export const gameRow = (game, click, remark) =>
  html(
    "li",
    {},
    button(
      { class: "quiet entry", click },
      html("span", {}, gameTitle(game)),
      html("small", {}, dotted(remark, game.date, game.event)),
      html("span", { class: "score" }, scoreOf(game)),
    ),
  );

export class GameList {
  element = html("ul", { class: "list", "aria-label": "Games" });
  #app;
  #toRow;
  #page;
  #pages = 1;
  #keys = "";
  /** @type {Latest<{total: number, games: StoredGame[]}>} */
  #games;

  /**
   * @param {import("../shell/app.js").App} app
   * @param {number} page How many games come at a time.
   * @param {(game: StoredGame) => HTMLElement} toRow
   */
  constructor(app, page, toRow) {
    this.#app = app;
    this.#page = page;
    this.#toRow = toRow;
    this.#games = new Latest(app);
  }

  /** @param {object} keys A filter, and perhaps a position. */
  draw(keys) {
    if (JSON.stringify(keys) !== this.#keys) {
      this.#keys = JSON.stringify(keys);
      this.#pages = 1;
    }
    const request = { ...keys, limit: Math.min(this.#pages * this.#page, MOST_LISTED) };
    const found = this.#games.ask(request, (signal) => askDatabase("games", request, { signal }));
    const more = this.#app.acting(() => {
      this.#pages *= 3;
    });
    this.element.inert = !this.#games.isFresh;
    fill(this.element, [found], () => [
      ...(found?.games.map(this.#toRow) ?? []),
      found &&
        found.games.length === request.limit &&
        request.limit < Math.min(found.total, MOST_LISTED) &&
        html("li", {}, button({ class: "quiet more", click: more }, "More games")),
    ]);
  }
}

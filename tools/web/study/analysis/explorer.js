// What people played in the position on the board, and in which games.

import { FilterFields } from "../library/filter.js";
import { GameList, gameRow, wonDrawnLost } from "../library/game_list.js";
import { counted, grouped, sideName } from "../model/words.js";
import { askDatabase } from "../services/database.js";
import { Latest } from "../shell/latest.js";
import { showToast } from "../shell/toast.js";
import { sharesBar } from "../view/controls.js";
import { button, fill, html, setText, table, tableRow } from "../view/dom.js";
import { discIcon } from "../view/icons.js";

/** @import { Side } from "../model/types.js" */
/** @import { Explored, Tally } from "../services/replies.js" */
/** @import { Hint } from "../view/board.js" */

const GAMES_AT_FIRST = 8;

/**
 * The filtered player's results, or else Black's.
 * @param {Tally} tally
 * @param {Side} mover
 */
function resultsOf({ player, wins, draws, losses }, mover) {
  return (
    player ?? (mover === "black" ? { wins, draws, losses } : { wins: losses, draws, losses: wins })
  );
}

export class Explorer {
  #app;
  #analysis;
  #filter;
  #games;
  /** @type {Latest<Explored>} */
  #explored;
  #summary = html("p", { id: "explored" });
  #moves = html("div", { class: "played" });
  #adding = html("div", { class: "buttons small" });

  /**
   * @param {import("../shell/app.js").App} app
   * @param {import("./analysis.js").AnalysisMode} analysis
   */
  constructor(app, analysis) {
    this.#app = app;
    this.#analysis = analysis;
    this.#explored = new Latest(app);
    this.#filter = new FilterFields(app, "explorer");
    this.#games = new GameList(app, GAMES_AT_FIRST, (game) =>
      gameRow(
        game,
        app.acting(() => analysis.openStored(game)),
        game.next ?? "",
      ),
    );
    this.element = html(
      "section",
      { class: "card explorer", "aria-label": "Explorer" },
      html("div", { class: "heading" }, html("h2", {}, "Played here"), this.#summary),
      this.#filter.element,
      this.#moves,
      this.#adding,
      this.#games.element,
    );
  }

  get #fresh() {
    return this.#explored.isFresh ? this.#explored.answer : undefined;
  }

  /** The note on the position, once it is known. */
  get comment() {
    return this.#fresh?.comment;
  }

  /** @param {Record<string, Hint>} hints */
  withCounts(hints) {
    const counts = (this.#fresh?.moves ?? []).flatMap(({ move, same, games }) =>
      [move, ...same].map((square) => [square, { ...hints[square], games: grouped(games) }]),
    );
    return { ...hints, ...Object.fromEntries(counts) };
  }

  /** @param {Record<string, Hint>} hints */
  draw(hints) {
    const { study } = this.#analysis;
    const place = study.placeOf(study.current);
    const keys = { ...place, ...this.#filter.value };
    const found = this.#explored.ask(keys, (signal) => askDatabase("explore", keys, { signal }));
    const isEmpty = this.#app.status?.games === 0;
    this.#filter.draw();
    this.#filter.element.hidden = isEmpty && !this.#filter.isSet;
    this.#games.draw(keys);
    this.element.ariaBusy = String(!this.#fresh);
    this.#moves.inert = !this.#fresh;
    fill(this.#summary, [found, isEmpty], () =>
      isEmpty
        ? ["Import games, such as the WTHOR archive, to see what people play."]
        : this.#summaryOf(found),
    );
    fill(this.#moves, [found], () => [found?.moves[0] && this.#table(found)]);
    for (const cell of this.#moves.querySelectorAll("output")) {
      const hint = this.#fresh && hints[cell.name];
      setText(cell, hint?.value ?? "");
      cell.className = hint?.rank ?? "";
    }
    fill(this.#adding, [place.moves !== "" && !place.board], () =>
      place.moves && !place.board
        ? [
            html("span", { class: "faint" }, "Add to repertoire"),
            this.#adder("black"),
            this.#adder("white"),
          ]
        : [],
    );
  }

  /** @param {Explored | undefined} found */
  #summaryOf(found) {
    if (!found?.games) {
      return [found && `No game${this.#filter.isSet ? " of this filter" : ""} has this position.`];
    }
    const { colour, opponent } = this.#filter.value;
    const whose = [
      found.player?.name ?? "Black",
      colour && `as ${sideName(colour)}`,
      opponent && `against ${opponent}`,
    ];
    return [
      html("strong", {}, counted(found.games, "game")),
      `, ${wonDrawnLost(resultsOf(found, found.side))} for ${whose.filter(Boolean).join(" ")}`,
    ];
  }

  /** @param {Explored} found */
  #table(found) {
    const rows = found.moves.map((tally) => {
      const results = resultsOf(tally, found.side);
      const play = () =>
        this.#analysis.legal.includes(tally.move) && this.#analysis.play(tally.move);
      return tableRow(
        { click: this.#app.acting(play) },
        button({ class: "quiet" }, tally.move),
        html("output", { name: tally.move, "aria-live": "off" }),
        grouped(tally.games),
        sharesBar(found.player ? "results" : "colours", [
          results.wins,
          results.draws,
          results.losses,
        ]),
        wonDrawnLost(results),
      );
    });
    return table(["Move", "Value", "Games", "Results", "Won-drawn-lost"], rows);
  }

  /** @param {Side} colour */
  #adder(colour) {
    const app = this.#app;
    const add = async () => {
      const { study } = this.#analysis;
      await askDatabase("add_line", { ...study.placeOf(study.current), colour });
      await app.refresh();
      showToast(`The line is in your repertoire for ${sideName(colour)}.`);
    };
    return button(
      { "aria-label": `Add to repertoire as ${sideName(colour)}`, click: app.acting(add) },
      discIcon(colour),
      sideName(colour),
    );
  }
}

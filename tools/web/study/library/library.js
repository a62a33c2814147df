// The mode that lists the player's own games, and reviews them all.

import { counted, discs, dotted, sideName } from "../model/words.js";
import { askDatabase } from "../services/database.js";
import { Latest } from "../shell/latest.js";
import { button, fill, html } from "../view/dom.js";
import { discIcon } from "../view/icons.js";
import { download, FilesCard } from "./files_card.js";
import { FilterFields, nameField } from "./filter.js";
import { GameList, gameRow, wonDrawnLost } from "./game_list.js";
import { Job } from "./job.js";

/** @import { Side } from "../model/types.js" */
/** @import { Explored, Filter, StoredGame } from "../services/replies.js" */
/** @import { Mode } from "../shell/mode.js" */

const GAMES_AT_FIRST = 25;

/** @type {Side[]} */
const SIDES = ["black", "white"];

/** @param {StoredGame} game */
const reviewInWords = ({ loss, turning_move }) =>
  loss &&
  dotted(
    turning_move ? `Turned at move ${turning_move}` : "Reviewed",
    `Black lost ${discs(loss.black)} discs, White ${discs(loss.white)}`,
  );

/** @implements {Mode} */
export class LibraryMode {
  #app;
  #files;
  #filter;
  #games;
  #job;
  /** @type {Latest<Explored[]>} */
  #records;
  #who = html("section", { class: "card", "aria-label": "Who you are" });
  #heading = html("div", { class: "spread" });

  /**
   * @param {import("../shell/app.js").App} app
   * @param {import("../analysis/analysis.js").AnalysisMode} analysis
   */
  constructor(app, analysis) {
    this.#app = app;
    this.#files = new FilesCard(app);
    this.#filter = new FilterFields(app, "mine");
    this.#job = new Job(app);
    this.#records = new Latest(app);
    this.#games = new GameList(app, GAMES_AT_FIRST, (game) => {
      const ply = game.turning_move ? game.turning_move - 1 : undefined;
      return gameRow(
        game,
        app.acting(() => analysis.openStored({ ...game, ply })),
        reviewInWords(game),
      );
    });
    this.panel = html(
      "div",
      { class: "library" },
      html("div", { class: "column" }, this.#who, this.#files.element),
      html(
        "section",
        { class: "card", "aria-label": "Games" },
        this.#heading,
        this.#job.element,
        this.#filter.element,
        this.#games.element,
      ),
    );
  }

  /** @param {File[]} files */
  async import(files) {
    await this.#app.enter("games");
    this.#files.import(files);
  }

  /**
   * A button reads it when it is clicked, since the heading may still show an earlier filter.
   * @returns {Filter}
   */
  get #chosen() {
    const player = this.#app.status?.me;
    return player ? { ...this.#filter.value, player } : {};
  }

  draw() {
    const filter = this.#chosen;
    const { player } = filter;
    this.#files.draw();
    this.#filter.draw();
    this.#filter.element.hidden = !player;
    this.#games.draw(filter);
    fill(this.#who, [player, this.#files.imported], () => this.#whoAmI(player));
    const records = this.#records.ask(filter, (signal) =>
      Promise.all(
        (player ? SIDES : []).map((colour) =>
          askDatabase("explore", { ...filter, colour }, { signal }),
        ),
      ),
    );
    fill(this.#heading, [records], () =>
      player && records?.length ? this.#headingOf(records, filter) : [html("h2", {}, "All games")],
    );
    return undefined;
  }

  /** @param {string | undefined} player */
  #whoAmI(player) {
    const app = this.#app;
    const choose = async (/** @type {string} */ name) => {
      if (name) {
        await askDatabase("me", { name });
        await app.refresh();
      }
    };
    const likely = player ? [] : (this.#files.imported?.players ?? []);
    return [
      html("h2", {}, player ? "You are" : "Who are you?"),
      !player && html("p", { class: "faint" }, "Give your name as it stands in your games."),
      html(
        "div",
        { class: "buttons small" },
        ...likely.map(({ name }) => button({ click: app.acting(() => choose(name)) }, name)),
      ),
      nameField(app, "players", "Your name", player ?? "", choose),
    ];
  }

  /**
   * @param {Explored[]} records As Black and as White.
   * @param {Filter} filter
   */
  #headingOf(records, filter) {
    const shown = SIDES.flatMap((side, at) =>
      (filter.colour ?? side) === side ? { ...records[at], side } : [],
    );
    const total = shown.reduce((sum, { games }) => sum + games, 0);
    const app = this.#app;
    const save = () => {
      app.watch(download({ ...this.#chosen, format: "pgn" }, "games.pgn"));
    };
    const review = () => this.#job.reviewGames(this.#chosen);
    return [
      html(
        "div",
        { id: "record" },
        html("h2", {}, counted(total, "game")),
        html(
          "p",
          { class: "buttons faint" },
          ...shown.map(
            ({ side, player }) =>
              player &&
              html(
                "span",
                { class: "who" },
                discIcon(side),
                `${wonDrawnLost(player)} as ${sideName(side)}`,
              ),
          ),
        ),
      ),
      html(
        "div",
        { class: "buttons" },
        button({ click: app.acting(save) }, "Save as PGN"),
        button({ class: "primary", click: app.acting(review) }, "Review all"),
      ),
    ];
  }
}

// The mode in which the player has a game against a rung of the ladder.

import { endInWords, passInWords, sceneAt, studyAt } from "../analysis/moves.js";
import { load, store } from "../model/storage.js";
import { dotted, otherSide, resultInWords } from "../model/words.js";
import { pause } from "../shell/app.js";
import { Latest } from "../shell/latest.js";
import { showToast } from "../shell/toast.js";
import { fill, html } from "../view/dom.js";
import { Clocks } from "./clocks.js";
import { Duel } from "./duel.js";
import { rungTitle, SparringSetup } from "./sparring_setup.js";

/** @import { Details, Place, Rung, Side } from "../model/types.js" */
/** @import { Mode, Scene } from "../shell/mode.js" */

/**
 * A game in progress, as the browser keeps it.
 * @typedef {object} Terms
 * @property {Rung} rung
 * @property {Side} side
 * @property {Place} place
 * @property {number} firstPly
 * @property {boolean} drawn
 * @property {Record<Side, number>} [seconds]
 */

/** A level would repeat its games, so its first moves may be this much below the best. */
const VARIETY = { moves: 8, discs: 1 };
const TICK_MILLISECONDS = 200;
const LAST_LOOK_MILLISECONDS = 700;

/** @template Item @param {Item[]} items */
const anyOf = (items) => items[Math.floor(Math.random() * items.length)];

/** @implements {Mode} */
export class SparringMode {
  #app;
  #analysis;
  #setup;
  /** @type {Latest<{ladder: Rung[]}>} */
  #offer;
  /** @type {{terms: Terms, duel: Duel, clocks?: Clocks} | undefined} */
  #game;
  #ticker = 0;
  #card = html("section", { class: "card" });

  commands = {
    back: () => {
      this.#game?.duel.takeBack();
      this.resume();
    },
  };

  /**
   * @param {import("../shell/app.js").App} app
   * @param {import("../analysis/analysis.js").AnalysisMode} analysis
   */
  constructor(app, analysis) {
    this.#app = app;
    this.#analysis = analysis;
    this.#offer = new Latest(app);
    this.#setup = new SparringSetup(app, (rung) => this.#start(rung));
    this.panel = html("div", { class: "column" }, this.#setup.element, this.#card);
    addEventListener("pagehide", () => this.#game && this.#save());
  }

  get study() {
    return this.#game?.duel.study;
  }

  get legal() {
    return this.#game?.duel.legal;
  }

  async enter() {
    const saved = this.#game ? undefined : load("sparring.game");
    if (saved) {
      await this.#sitDown(saved);
    }
    this.resume();
  }

  /** The game waits, with its clocks stopped, until the player comes back. */
  leave() {
    clearInterval(this.#ticker);
    this.#game?.duel.halt();
    this.#game?.clocks?.run();
  }

  resume() {
    clearInterval(this.#ticker);
    if (this.#game?.clocks) {
      this.#ticker = setInterval(() => this.#app.act(() => this.#watchClocks()), TICK_MILLISECONDS);
    }
    this.#game?.duel.begin((signal) => this.#playOn(signal));
  }

  /** @param {string} square */
  async play(square) {
    await this.#game?.duel.play(square);
    this.resume();
  }

  /** @returns {Scene} */
  draw() {
    this.#setup.element.hidden = !!this.#game;
    this.#card.hidden = !this.#game;
    if (!this.#game) {
      this.#setup.draw(this.#offer.ask("", () => this.#app.engine.sparring())?.ladder ?? []);
      const { study } = this.#analysis;
      const step = this.#setup.chosen.start === "board" ? study.current : this.#analysis.usualStart;
      return { ...sceneAt(step), prompt: "Choose an opponent.", isIdle: true };
    }
    const { terms, duel, clocks } = this.#game;
    const { position } = duel;
    fill(this.#card, [terms, position.opening], () => [
      html("h2", {}, `You against ${rungTitle(terms.rung)}`),
      html("p", {}, dotted(`Rated ${terms.rung.elo}`, position.opening)),
      html(
        "p",
        { class: "faint" },
        "The values stay hidden. The review follows when the game ends.",
      ),
    ]);
    const turn = duel.isPlayersTurn ? "Your move." : `${rungTitle(terms.rung)} is thinking.`;
    return {
      ...sceneAt(duel.study.current),
      names: this.#names(terms),
      clocks: clocks?.faces,
      prompt: position.over ? endInWords(position) : passInWords(position) + turn,
      actions: duel.playersLastMove
        ? [
            { label: "Take back", run: this.commands.back },
            {
              label: "Resign",
              run: () => this.#finish({ winner: otherSide(duel.side), ending: "resigned" }),
            },
          ]
        : [{ label: "Cancel", run: () => this.#standUp() }],
    };
  }

  /** @param {Terms} terms */
  #names({ side, rung }) {
    return {
      [side]: this.#app.status?.me ?? "You",
      [otherSide(side)]: `Outflank ${rungTitle(rung)}`,
    };
  }

  /** @param {Rung} rung */
  async #start(rung) {
    const { side, start, minutes } = this.#setup.chosen;
    const { study } = this.#analysis;
    if (start === "board" && study.current.position.over) {
      showToast("The game on the board is over. Step back in it, or begin from the start.");
      return;
    }
    const moves = start === "balanced" ? (await this.#app.engine.sparring()).opening : "";
    const place = start === "board" ? study.placeOf(study.current) : { moves };
    const seconds = 60 * Number(minutes);
    await this.#sitDown({
      rung,
      side: /** @type {Side} */ (side === "random" ? anyOf(["black", "white"]) : side),
      place,
      firstPly: place.moves.length / 2,
      drawn: start === "balanced",
      seconds: seconds > 0 ? { black: seconds, white: seconds } : undefined,
    });
    scrollTo(0, 0);
    this.resume();
  }

  /** @param {Terms} terms */
  async #sitDown(terms) {
    const duel = new Duel(this.#app, await studyAt(this.#app.engine, terms.place), terms.side);
    duel.firstPly = terms.firstPly;
    this.#game = { terms, duel, clocks: terms.seconds && new Clocks(terms.seconds) };
  }

  #standUp() {
    this.leave();
    this.#game = undefined;
    this.#save();
  }

  #save() {
    const { terms, duel, clocks } = this.#game ?? {};
    const place = duel?.study.placeOf(duel.study.current);
    store("sparring.game", terms && { ...terms, place, seconds: clocks?.left });
  }

  /** @param {AbortSignal} signal */
  async #playOn(signal) {
    while (this.#game) {
      const { terms, duel, clocks } = this.#game;
      const { board, side, over } = duel.position;
      clocks?.run(over ? undefined : side);
      this.#save();
      if (over) {
        await pause(LAST_LOOK_MILLISECONDS, signal);
        this.#app.act(() => signal.aborted || this.#finish({}));
      }
      if (over || duel.isPlayersTurn) {
        return;
      }
      const keys = anyOf(terms.rung.requests);
      const varies = "level" in keys && duel.study.current.ply < VARIETY.moves;
      const request = {
        ...keys,
        board,
        vary: varies ? VARIETY.discs : 0,
        clock: clocks && { remaining: clocks.left[side] },
      };
      await duel.answer(this.#app.engine.analyse(request, { signal }), signal);
    }
  }

  async #watchClocks() {
    const { duel, clocks } = this.#game ?? {};
    if (duel?.isPlayersTurn && clocks?.left[duel.side] === 0) {
      await this.#finish({ winner: otherSide(duel.side), ending: "timeout" });
    }
  }

  /** @param {Details} outcome What the board does not show. */
  async #finish(outcome) {
    if (this.#game) {
      const { terms, duel } = this.#game;
      const game = await this.#app.engine.game(duel.study.placeOf(duel.study.current));
      const date = new Date().toLocaleDateString("sv"); // As 2024-12-31.
      Object.assign(game, this.#names(terms), outcome, { event: "Sparring", date });
      await this.#analysis.open(game, { drawn: terms.drawn });
      this.#standUp();
      showToast(`${resultInWords(game)}. Here is the review.`);
    }
  }
}

// The mode in which a player looks through a game, with live values and variations.

import { readLink, writeLink } from "../model/link.js";
import { settings } from "../model/settings.js";
import { restore, shelve, tidyShelf } from "../model/shelf.js";
import { Study } from "../model/study.js";
import { gameTitle, sideName, verdictInWords } from "../model/words.js";
import { showToast } from "../shell/toast.js";
import { html } from "../view/dom.js";
import { Explorer } from "./explorer.js";
import { GameCard } from "./game_card.js";
import { LiveValues } from "./live_values.js";
import { endInWords, passInWords, playMoves, sceneAt, valueHints } from "./moves.js";
import { MovesCard } from "./moves_card.js";
import { Reviewer } from "./reviewer.js";

/** @import { Step } from "../model/study.js" */
/** @import { Game } from "../model/types.js" */
/** @import { Action, Mode, Scene } from "../shell/mode.js" */

/** Fewer moves are an opening to explore rather than a game to review. */
const MOVES_OF_A_GAME = 12;

/** Browsers refuse an address that changes too often. */
const SAVE_MILLISECONDS = 150;

/** @implements {Mode} */
export class AnalysisMode {
  #app;
  #cards;
  /** @type {Action[]} */
  #offers = [];
  #saved = "";
  #isSaveResting = false;

  commands = {
    first: () => this.goTo(this.study.start),
    back: () => this.goTo(this.study.current.parent),
    forward: () => this.goTo(this.study.current.children[0]),
    last: () => this.goTo(lastAfter(this.study.current)),
    escape: () => this.goTo(this.study.fork),
    proceed: () => this.play(this.values.of(this.study.current.position.board)[0]?.move ?? ""),
    turningMove: () => this.goTo(this.study.turn?.parent),
    nextMistake: () => {
      const { study } = this;
      const steps = study.game.filter((step) => study.gradeOf(step.children[0]));
      this.goTo(steps.find(({ ply }) => ply > study.fork.ply) ?? steps[0]);
    },
    remove: () => this.#removeCurrent(),
  };

  /**
   * @param {import("../shell/app.js").App} app
   * @param {Study} study An empty one.
   */
  constructor(app, study) {
    this.#app = app;
    this.study = study;
    /** What another mode shows before it has a position of its own. */
    this.usualStart = study.start;
    this.values = new LiveValues(app);
    this.reviewer = new Reviewer(app);
    this.explorer = app.status && new Explorer(app, this);
    this.#cards = [new GameCard(app, this), new MovesCard(app, this)];
    this.panel = html(
      "div",
      { class: "columns" },
      html("div", { class: "column" }, ...this.#cards.map(({ element }) => element)),
      this.explorer?.element,
    );
  }

  get legal() {
    return this.study.current.position.legal;
  }

  /** @param {Step | undefined} step */
  goTo(step) {
    this.study.current = step ?? this.study.current;
  }

  /** @param {string} moves */
  async play(moves) {
    const { study } = this;
    const { end } = study;
    await playMoves(this.#app.engine, study, moves);
    this.#followBoard();
    await this.values.firstReport(study.current.position.board);
    if (study.end !== end && study.end.position.over) {
      this.reviewer.start(study);
    }
  }

  /**
   * @param {Game} game
   * @param {{ply?: number, line?: string, id?: number, drawn?: boolean, replaces?: boolean}} [how]
   *   `replaces` takes the place of the current game in the browser's history.
   */
  async open(game, { ply, line, id, drawn = false, replaces } = {}) {
    const { engine } = this.#app;
    const hasDrawnOpening = drawn || /\bxot\b/i.test(game.event ?? "");
    const study = Object.assign(new Study(game), { id, hasDrawnOpening });
    study.describe(game);
    study.isRecord ||= id !== undefined;
    this.#save();
    await restore(study, (place) => engine.game(place));
    study.current = study.game[ply ?? -1] ?? study.end;
    if (line) {
      await playMoves(engine, study, line);
    }
    tidyShelf();
    if (!replaces) {
      history.pushState(history.state, "");
    }
    this.study = study;
    // At once, because Back does nothing between two entries of the same address.
    this.#save();
    this.#offers = [];
    this.reviewer.stop();
    this.resume();
    await this.#app.enter("analyse");
  }

  /**
   * @param {string} fragment
   * @param {boolean} [replaces]
   */
  async openLink(fragment, replaces) {
    const { moves, board, black, white, move, line, view, drawn } = readLink(fragment);
    const game = await this.#app.engine.game({ board, moves }).catch((error) => {
      error.message = `The link could not be opened: ${error.message}`;
      throw error;
    });
    await this.open({ ...game, black, white }, { ply: move, line, drawn, replaces });
    this.#app.view = view;
  }

  /**
   * @param {import("../services/replies.js").StoredGame} stored
   * @param {{line?: string, replaces?: boolean}} [how]
   */
  async openStored(stored, how) {
    const { board, moves, id, ply, drawn } = stored;
    const game = await this.#app.engine.game({ board, moves });
    await this.open({ ...game, ...stored, moves: game.moves }, { id, ply, drawn, ...how });
  }

  /** @param {Action[]} actions Buttons under the board, for as long as this game is open. */
  offer(actions) {
    this.#offers = actions;
  }

  resume() {
    const { study } = this;
    const isGame = study.isRecord || study.end.ply >= MOVES_OF_A_GAME;
    if (isGame && study.end.parent && !study.isReviewed && !this.reviewer.isBusy) {
      this.reviewer.start(study);
    }
  }

  leave() {
    this.values.stop();
    this.#save();
  }

  /** @returns {Scene} */
  draw() {
    const { study } = this;
    const { current, details } = study;
    this.#followBoard();
    const hints = valueHints(settings.values ? this.values.of(current.position.board) : []);
    this.explorer?.draw(hints);
    for (const card of this.#cards) {
      card.draw();
    }
    this.#saveSoon();
    document.title = `${details.black || details.white ? `${gameTitle(details)} · ` : ""}Outflank`;
    const next = current.children[0]?.isInGame ? current.children[0] : undefined;
    const back = { label: "Back to the game", run: this.commands.escape, isPrimary: true };
    return {
      ...sceneAt(current),
      ...this.#comment(),
      hints: settings.counts && this.explorer ? this.explorer.withCounts(hints) : hints,
      marks: next && { [next.move]: (settings.values && study.gradeOf(next)) || "played" },
      names: details,
      actions: current.isInGame ? this.#offers : [back],
      hasSteps: true,
    };
  }

  #followBoard() {
    if (settings.values) {
      this.values.follow(this.study.current.position);
    } else {
      this.values.stop();
    }
  }

  /** @returns {Pick<Scene, "prompt" | "tone">} */
  #comment() {
    const { study } = this;
    const { position, move, ply, parent, children } = study.current;
    const faulty = [children[0], study.current].find((step) => study.gradeOf(step));
    if (position.over) {
      return { prompt: endInWords(position) };
    }
    if (faulty?.verdict && settings.values) {
      const prompt = passInWords(position) + verdictInWords(faulty.verdict);
      return { prompt, tone: study.gradeOf(faulty) };
    }
    const played = parent ? `Move ${ply}: ${sideName(parent.position.side)} played ${move}. ` : "";
    return { prompt: `${played}${passInWords(position)}${sideName(position.side)} to move.` };
  }

  #removeCurrent() {
    const { study } = this;
    const step = study.current;
    if (step.isInGame && study.isRecord) {
      showToast("The moves of a recorded game stay. Only variations can be deleted.");
    } else if (step.parent) {
      const undo = study.remove(step);
      showToast(`Deleted ${step.move} and the moves after it.`, {
        action: { label: "Undo", run: this.#app.acting(undo) },
      });
    }
  }

  #saveSoon() {
    if (!this.#isSaveResting && this.#save()) {
      this.#isSaveResting = true;
      setTimeout(() => {
        this.#isSaveResting = false;
        this.#saveSoon();
      }, SAVE_MILLISECONDS);
    }
  }

  /** @returns Whether anything had changed. */
  #save() {
    const { study } = this;
    const link = writeLink(study, this.#app.view);
    const state = [study.key, study.revision, study.reviewedMoves, link].join();
    if (state === this.#saved) {
      return false;
    }
    this.#saved = state;
    history.replaceState(history.state, "", location.pathname + (link && `#${link}`));
    if (!shelve(study) && study.steps.some((step) => !step.isInGame || step.note)) {
      showToast("This browser's storage is full or closed, so a reload keeps only this line.");
    }
    return true;
  }
}

/**
 * @param {Step} step
 * @returns {Step}
 */
function lastAfter(step) {
  const [next] = step.children;
  return next?.isInGame === step.isInGame ? lastAfter(next) : step;
}

// The mode that asks the puzzles made from the player's own mistakes.

import { studyAt, valueHints } from "../analysis/moves.js";
import { counted, sideName } from "../model/words.js";
import { askDatabase } from "../services/database.js";
import { Refusal } from "../services/http.js";
import { pause } from "../shell/app.js";
import { showToast } from "../shell/toast.js";
import { DrillPanel } from "./drill_panel.js";

/** @import { Card } from "../services/replies.js" */
/** @import { Action, Mode, Scene } from "../shell/mode.js" */

/**
 * A card as it is being asked.
 * @typedef {object} Puzzle
 * @property {Card} card
 * @property {import("../model/study.js").Study} study
 * @property {boolean} isRepeat Only the first try is graded.
 * @property {boolean} hasHint
 * @property {string} [answer]
 * @property {number} [days] Until it comes back.
 */

const PRAISE_MILLISECONDS = 1300;

const GOALS = { win: "to play and win", draw: "to play and draw", best: "to play the best move" };

/** @implements {Mode} */
export class DrillMode {
  #app;
  #analysis;
  #endgames;
  #panel;
  /** @type {{card: Card, isRepeat: boolean}[]} */
  #queue = [];
  /** @type {Puzzle | undefined} */
  #puzzle;
  /** How many puzzles the database had when the queue was dealt. */
  #deckSize = 0;

  commands = {
    proceed: () => this.#puzzle?.answer && this.#next(),
    forward: () => this.commands.proceed(),
  };

  /**
   * @param {import("../shell/app.js").App} app
   * @param {import("../analysis/analysis.js").AnalysisMode} analysis
   * @param {import("./endgames.js").EndgamesMode} endgames
   */
  constructor(app, analysis, endgames) {
    this.#app = app;
    this.#analysis = analysis;
    this.#endgames = endgames;
    this.#panel = new DrillPanel(app, {
      practiseAll: () => this.#deal(true),
      actionsOn: (card) => this.#actionsOn(card),
    });
    this.panel = this.#panel.element;
  }

  get study() {
    return this.#puzzle?.study;
  }

  get legal() {
    return this.#puzzle?.answer ? [] : this.study?.start.position.legal;
  }

  async enter() {
    await this.#app.refresh();
    const isSameDeck = this.#puzzle && this.#app.status?.cards === this.#deckSize;
    await (isSameDeck ? this.commands.proceed() : this.#deal(false));
  }

  /** @param {string} answer */
  async play(answer) {
    const puzzle = this.#puzzle;
    if (!puzzle) {
      return;
    }
    const { card, isRepeat, hasHint } = puzzle;
    const right = card.best.includes(answer) && !hasHint;
    if (!isRepeat) {
      try {
        puzzle.days = (await askDatabase("grade", { card: card.id, right })).days;
      } catch (error) {
        if (!(error instanceof Refusal && error.code === "not_found")) {
          throw error;
        }
        showToast("That puzzle's game has been deleted.");
        await this.#app.refresh();
        return this.#deal(false);
      }
      this.#panel.count(right);
      this.#app.watch(this.#app.refresh());
    }
    puzzle.answer = answer;
    this.#panel.answered = puzzle;
    if (!right && !isRepeat && this.#queue.length > 0) {
      this.#queue.push({ card, isRepeat: true });
    }
    if (card.best.includes(answer)) {
      pause(PRAISE_MILLISECONDS).then(
        this.#app.acting(() => this.#puzzle === puzzle && this.#next()),
      );
    }
  }

  /** @returns {Scene} */
  draw() {
    const puzzle = this.#puzzle;
    this.#panel.draw(puzzle, this.#queue.length);
    if (!puzzle) {
      return { position: this.#analysis.usualStart.position, prompt: "", isIdle: true };
    }
    const { card, study, answer } = puzzle;
    const scene = { position: study.start.position, last: card.last ?? undefined };
    if (!answer) {
      const hint = () => Object.assign(puzzle, { hasHint: true });
      const [row, column] = [
        card.best[0][1] <= "4" ? "1 to 4" : "5 to 8",
        card.best[0] < "e" ? "a to d" : "e to h",
      ];
      const where = puzzle.hasHint ? ` Look in columns ${column}, rows ${row}.` : "";
      return {
        ...scene,
        prompt: `${sideName(card.side)} ${GOALS[card.goal]}.${where}`,
        actions: puzzle.hasHint ? [] : [{ label: "Hint", run: hint }],
      };
    }
    const isRight = card.best.includes(answer);
    const next = { label: "Next", run: () => this.#next(), isPrimary: true };
    return {
      ...scene,
      hints: valueHints(card.values.map((value) => ({ ...value, kind: card.kind }))),
      marks: { [card.played]: "played", [answer]: isRight ? "right" : "wrong" },
      prompt: isRight
        ? `Right, ${answer}.`
        : `Not ${answer}. The answer is ${card.best.join(" or ")}.`,
      tone: isRight ? "right" : "blunder",
      actions: isRight ? [] : [next, ...this.#actionsOn(card)],
    };
  }

  /**
   * @param {Card} card
   * @returns {Action[]}
   */
  #actionsOn(card) {
    const playOut = { label: "Play it out", run: () => this.#endgames.playOut(card.game) };
    return [
      { label: "Open game", run: () => this.#analysis.openStored(card.game) },
      ...(card.kind === "exact" ? [playOut] : []),
      { label: "Drop", run: () => this.#drop(card) },
    ];
  }

  /** @param {boolean} all */
  async #deal(all) {
    const { cards, total, next_due } = await askDatabase("cards", { all, limit: 1000 });
    this.#queue = cards.map((card) => ({ card, isRepeat: false }));
    this.#deckSize = total;
    this.#panel.deck = { total, nextDue: next_due };
    await this.#show();
  }

  async #next() {
    await (this.#queue.length > 0 ? this.#show() : this.#deal(false));
  }

  async #show() {
    const [first] = this.#queue;
    const study =
      first && (await studyAt(this.#app.engine, { board: first.card.board, moves: "" }));
    this.#queue.shift();
    this.#puzzle = study && { ...first, study, hasHint: false };
    if (first && this.#panel.answered?.card.game.id === first.card.game.id) {
      this.#panel.answered = undefined; // A lesson from the same game may give the answer away.
    }
  }

  /** @param {Card} card */
  async #drop(card) {
    const app = this.#app;
    const setDropped = async (/** @type {boolean} */ isDropped) => {
      await askDatabase("drop", { card: card.id, undo: !isDropped });
      await app.refresh();
    };
    await setDropped(true);
    this.#deckSize--;
    this.#queue = this.#queue.filter((waiting) => waiting.card.id !== card.id);
    this.#panel.answered = undefined;
    if (!this.#puzzle || this.#puzzle.card.id === card.id) {
      await this.#next();
    }
    showToast(`Dropped. You have ${counted(app.status?.cards ?? 0, "puzzle")} left.`, {
      action: { label: "Undo", run: app.acting(() => setDropped(false)) },
    });
  }
}

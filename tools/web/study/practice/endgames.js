// The mode in which the player finishes real games against perfect defence.

import { endInWords, passInWords, sceneAt, studyAt } from "../analysis/moves.js";
import { gameRow } from "../library/game_list.js";
import { pathTo } from "../model/study.js";
import { gradeOfLoss } from "../model/verdicts.js";
import {
  counted,
  dotted,
  gameTitle,
  lossInWords,
  otherSide,
  sideName,
  signed,
} from "../model/words.js";
import { askDatabase } from "../services/database.js";
import { Latest } from "../shell/latest.js";
import { button, fill, html, table, tableRow } from "../view/dom.js";
import { Duel } from "./duel.js";

/** @import { Step } from "../model/study.js" */
/** @import { Analysis } from "../model/types.js" */
/** @import { Replies, StoredGame } from "../services/replies.js" */
/** @import { Mode, Scene } from "../shell/mode.js" */

const EMPTIES = Array.from({ length: 20 }, (_, at) => at + 3);

/** @implements {Mode} */
export class EndgamesMode {
  #app;
  #analysis;
  /** @type {{duel: Duel, game: StoredGame, empties?: number} | undefined} */
  #ending;
  /** @type {Map<string, Analysis>} By board. */
  #solved = new Map();
  /** @type {Latest<Replies["thrown"] | undefined>} */
  #thrown;
  #sheet = html("section", { class: "card", "aria-label": "Your moves" });
  #thrownCard = html("section", { class: "card" });

  commands = {
    back: () => this.#ending?.duel.takeBack(),
    proceed: () =>
      this.#ending?.duel.position.over && this.#ending.empties && this.#deal(this.#ending.empties),
  };

  /**
   * @param {import("../shell/app.js").App} app
   * @param {import("../analysis/analysis.js").AnalysisMode} analysis
   */
  constructor(app, analysis) {
    this.#app = app;
    this.#analysis = analysis;
    this.#thrown = new Latest(app);
    const tiles = EMPTIES.map((empties) =>
      button(
        { "aria-label": `${empties} empty squares`, click: app.acting(() => this.#deal(empties)) },
        html("strong", {}, empties),
      ),
    );
    const menu = html(
      "section",
      { class: "card" },
      html("h2", {}, "Endgames against perfect defence"),
      html("p", { class: "faint" }, "Finish a real game. How many squares should be empty?"),
      html("div", { class: "tiles five" }, ...tiles),
    );
    this.panel = html("div", { class: "column" }, this.#sheet, menu, this.#thrownCard);
  }

  get study() {
    return this.#ending?.duel.study;
  }

  get legal() {
    return this.#ending?.duel.legal;
  }

  enter() {
    this.resume();
  }

  leave() {
    this.#ending?.duel.halt();
  }

  /** Solves each position on the way, since a move's loss is the difference between two. */
  resume() {
    const duel = this.#ending?.duel;
    duel?.begin(async (signal) => {
      for (const step of this.#stepsOf(duel)) {
        await this.#solve(step, signal);
      }
      while (!duel.isPlayersTurn && !duel.position.over) {
        await duel.answer(this.#solve(duel.study.current, signal), signal);
      }
      await this.#solve(duel.study.current, signal);
    });
  }

  /** @param {string} square */
  async play(square) {
    await this.#ending?.duel.play(square);
    this.resume();
  }

  /**
   * @param {StoredGame} game It is played from its `ply`.
   * @param {{empties?: number, side?: import("../model/types.js").Side}} [how]
   */
  async playOut(game, { empties, side } = {}) {
    const place = { board: game.board, moves: game.moves.slice(0, 2 * (game.ply ?? 0)) };
    const study = await studyAt(this.#app.engine, place);
    this.leave();
    this.#ending = {
      duel: new Duel(this.#app, study, side ?? study.current.position.side),
      game,
      empties,
    };
    await this.#app.enter("endgames");
  }

  /** @returns {Scene} */
  draw() {
    this.#drawThrown();
    if (!this.#ending) {
      const { position } = this.#analysis.usualStart;
      return { position, prompt: "Choose the number of empty squares.", isIdle: true };
    }
    const { duel, game, empties } = this.#ending;
    const { position, study, side, playersLastMove } = duel;
    fill(this.#sheet, [study.current, this.#solved.size], () => this.#sheetOf(duel, game));
    const verdict = playersLastMove && this.#verdictOn(playersLastMove);
    const next = empties && {
      label: "Next",
      run: () => this.#deal(empties),
      isPrimary: position.over,
    };
    return {
      ...sceneAt(study.current),
      names: { [side]: "You", [otherSide(side)]: "Perfect defence" },
      prompt: this.#promptOf(duel),
      tone: verdict && (verdict.loss > 0 ? gradeOfLoss(verdict.loss) : "right"),
      actions: [
        playersLastMove && { label: "Take back", run: this.commands.back },
        { label: "Analyse", run: () => this.#analyse(duel, game) },
        next,
      ].flatMap((action) => action || []),
    };
  }

  /** @param {number} empties */
  async #deal(empties) {
    await this.playOut((await askDatabase("endgame", { empties })).game, { empties });
  }

  /**
   * @param {Duel} duel
   * @param {StoredGame} game
   */
  #analyse({ study, firstPly }, game) {
    const line = study.placeOf(study.current).moves.slice(2 * firstPly);
    return this.#analysis.openStored(game, { line });
  }

  /** @param {Duel} duel */
  #stepsOf({ study, firstPly }) {
    return [study.start, ...pathTo(study.current)].slice(firstPly);
  }

  /**
   * @param {Step} step
   * @param {AbortSignal} signal
   */
  async #solve({ position: { board } }, signal) {
    const request = { board, level: 10, exact_empties: 64, book: false, vary: 0 };
    const reply = this.#solved.get(board) ?? (await this.#app.engine.analyse(request, { signal }));
    this.#solved.set(board, reply);
    this.#app.redraw();
    return reply;
  }

  /** @param {Step} step The player's move. */
  #verdictOn({ parent, position }) {
    const before = parent && this.#solved.get(parent.position.board);
    const after = this.#solved.get(position.board);
    if (!before || !after) {
      return undefined;
    }
    const left = position.side === parent.position.side ? after.score : 0 - after.score;
    const kind = before.kind === "exact" ? after.kind : before.kind;
    return { loss: Math.max(0, before.score - left), best: before.move, left, kind };
  }

  /** @param {Duel} duel */
  #promptOf({ position, playersLastMove, side, isPlayersTurn }) {
    const verdict = playersLastMove && this.#verdictOn(playersLastMove);
    const fault = verdict && `loses ${lossInWords(verdict)}; ${verdict.best} was best`;
    const judged = verdict
      ? `${playersLastMove.move} ${verdict.loss > 0 ? fault : "is best"}. `
      : "";
    if (position.over) {
      return judged + endInWords(position);
    }
    const score = playersLastMove ? undefined : this.#solved.get(position.board)?.score;
    const goal = score === undefined || score < 0 ? "" : score > 0 ? " and win" : " and draw";
    const turn = isPlayersTurn ? `${sideName(side)} to play${goal}.` : "";
    return judged + passInWords(position) + turn;
  }

  /**
   * @param {Duel} duel
   * @param {StoredGame} game
   */
  #sheetOf(duel, game) {
    const judged = this.#stepsOf(duel)
      .slice(1)
      .flatMap((step) => {
        const verdict = step.parent?.position.side === duel.side && this.#verdictOn(step);
        return verdict ? { ...verdict, step } : [];
      });
    const rows = judged.map(({ step, loss, best, left, kind }) =>
      tableRow(
        {},
        `${step.ply}. ${step.move}`,
        html("span", { class: `graded ${gradeOfLoss(loss)}` }, loss),
        loss > 0 && best,
        signed(left, kind),
      ),
    );
    const lost = judged.reduce((sum, { loss }) => sum + loss, 0);
    const total = lost === 0 ? "Perfect play." : `You lost ${counted(lost, "disc")} in all.`;
    return [
      html(
        "div",
        {},
        html("h2", {}, gameTitle(game)),
        html("p", { class: "faint" }, dotted(game.event, game.date)),
      ),
      rows.length > 0 && table(["Your move", "Discs lost", "Best", "Your lead"], rows),
      duel.position.over && html("p", {}, html("strong", {}, total)),
    ];
  }

  #drawThrown() {
    const app = this.#app;
    const found = this.#thrown.ask(app.status?.me, async (signal) =>
      app.status?.me ? askDatabase("thrown", {}, { signal }) : undefined,
    );
    fill(this.#thrownCard, [found], () => {
      const rows = found?.games.map((game) => {
        const side = game.winner === "black" ? "white" : "black";
        const remark = `${signed(game.score, "exact")} at ${game.empties} empties`;
        return gameRow(
          game,
          app.acting(() => this.playOut(game, { side })),
          remark,
        );
      });
      return found?.total
        ? [
            html("h2", {}, `You lost ${counted(found.total, "game")} that you could have won`),
            html("ul", { class: "list" }, ...(rows ?? [])),
          ]
        : [];
    });
  }
}

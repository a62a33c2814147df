// The mode that lists the player's opening lines, and drills them from the first move.

import { sceneAt, studyAt } from "../analysis/moves.js";
import { splitMoves } from "../model/squares.js";
import { movesTo } from "../model/study.js";
import { gradeOfLoss } from "../model/verdicts.js";
import { counted, lossInWords, otherSide, sideName } from "../model/words.js";
import { askDatabase } from "../services/database.js";
import { pause } from "../shell/app.js";
import { Latest } from "../shell/latest.js";
import { showToast } from "../shell/toast.js";
import { button, fill, html } from "../view/dom.js";
import { discIcon, iconButton } from "../view/icons.js";
import { Duel } from "./duel.js";

/** @import { Kind, Side } from "../model/types.js" */
/** @import { DrillStep, Lines } from "../services/replies.js" */
/** @import { Mode, Scene } from "../shell/mode.js" */

/**
 * One run through a line.
 * @typedef {object} Run
 * @property {Duel} duel
 * @property {DrillStep} step The database's last answer.
 * @property {{move: string, expected: string[], cost?: {loss: number, kind: Kind}}} [slip]
 */

const PRAISE_MILLISECONDS = 1500;
const JUDGING = { level: 12, multipv: 64, movetime: 3 };

/** @implements {Mode} */
export class RepertoireMode {
  #app;
  #analysis;
  /** @type {Latest<Lines>} */
  #lines;
  /** @type {Run | undefined} */
  #run;
  /** @type {{moves: string, gaps: DrillStep["gaps"]} | undefined} */
  #unprepared;
  #gaps = html("section", { class: "card" });
  #lists = html("div", { class: "column" });
  panel = html("div", { class: "column" }, this.#lists, this.#gaps);

  /**
   * @param {import("../shell/app.js").App} app
   * @param {import("../analysis/analysis.js").AnalysisMode} analysis
   */
  constructor(app, analysis) {
    this.#app = app;
    this.#analysis = analysis;
    this.#lines = new Latest(app);
  }

  get study() {
    return this.#run?.duel.study;
  }

  get legal() {
    return this.#run?.step.done ? [] : this.#run?.duel.legal;
  }

  leave() {
    this.#run?.duel.halt();
    this.#run = undefined;
  }

  resume() {
    return this.#run && this.#start(this.#run.duel.side);
  }

  /** @param {string} move */
  async play(move) {
    const run = this.#run;
    if (!run) {
      return;
    }
    const { duel } = run;
    const step = await this.#ask(duel, move);
    if (step.left) {
      const slip = { move, expected: step.expected };
      run.slip = slip;
      duel.begin(async (signal) => {
        const request = { board: duel.position.board, ...JUDGING };
        const { lines, score } = await this.#app.engine.analyse(request, { signal });
        const line = lines.find((other) => other.move === move);
        Object.assign(slip, { cost: line && { loss: score - line.score, kind: line.kind } });
      });
    } else {
      await duel.play(move);
      this.#follow({ duel, step });
    }
  }

  /** @returns {Scene} */
  draw() {
    this.#drawPanel();
    if (!this.#run) {
      const { position } = this.#analysis.usualStart;
      return { position, prompt: "Choose a colour to drill.", isIdle: true };
    }
    const { duel, step, slip } = this.#run;
    const scene = {
      ...sceneAt(duel.study.current),
      names: { [duel.side]: "You", [otherSide(duel.side)]: "Opponent" },
      actions: [
        { label: "Analyse", run: () => this.#analysis.openLink(movesTo(duel.study.current)) },
        { label: "Stop", run: () => this.leave() },
      ],
    };
    if (!slip) {
      const turn = duel.isPlayersTurn ? "Play your prepared move." : "";
      const prompt = step.done ? "That is the whole line." : turn;
      return { ...scene, prompt, tone: step.done ? "right" : "" };
    }
    const { move, expected, cost } = slip;
    const grade = gradeOfLoss(cost?.loss ?? 0);
    const judgement = !cost
      ? ""
      : grade
        ? ` ${move} loses ${lossInWords(cost)}.`
        : ` ${move} is a good move too.`;
    const add = async () => {
      await this.#change("add_line", {
        moves: movesTo(duel.study.current) + move,
        colour: duel.side,
      });
      await this.play(move);
    };
    return {
      ...scene,
      marks: {
        ...Object.fromEntries(expected.map((square) => [square, "right"])),
        [move]: "wrong",
      },
      prompt: `${move} leaves your line, which has ${expected.join(" or ")}.${judgement}`,
      tone: grade,
      actions: [...(cost && !grade ? [{ label: `Add ${move}`, run: add }] : []), ...scene.actions],
    };
  }

  /**
   * @param {Duel} duel
   * @param {string} [move]
   */
  #ask({ study, side }, move = "") {
    return askDatabase("drill", { colour: side, moves: movesTo(study.current) + move });
  }

  /** @param {Side} side */
  async #start(side) {
    const duel = new Duel(this.#app, await studyAt(this.#app.engine, { moves: "" }), side);
    const step = await this.#ask(duel);
    this.leave();
    this.#follow({ duel, step });
    scrollTo(0, 0);
  }

  /** @param {Run} run */
  #follow(run) {
    const { duel } = run;
    this.#run = run;
    duel.begin(async (signal) => {
      while (run.step.reply) {
        if (run.step.gaps.length > 0) {
          this.#unprepared = { moves: movesTo(duel.study.current), gaps: run.step.gaps };
        }
        await duel.answer({ move: run.step.reply }, signal);
        if (duel.isPlayersTurn || run.step.done) {
          break;
        }
        run.step = await this.#ask(duel); // The player had to pass.
      }
      if (run.step.done && duel.playersLastMove) {
        await pause(PRAISE_MILLISECONDS, signal);
        this.#app.act(() => signal.aborted || this.#start(duel.side));
      }
    });
  }

  /**
   * @param {"add_line" | "remove_line"} action
   * @param {object} keys
   */
  async #change(action, keys) {
    await askDatabase(action, keys);
    await this.#app.refresh();
  }

  #drawPanel() {
    const found = this.#lines.ask("", (signal) => askDatabase("repertoire", {}, { signal }));
    const isDrilling = this.#run !== undefined;
    fill(this.#lists, [found, isDrilling], () =>
      isDrilling
        ? [
            html(
              "section",
              { class: "card" },
              html("h2", {}, "Your repertoire"),
              html(
                "p",
                { class: "faint" },
                "The replies come as often as people play them. Your lines are hidden until you stop.",
              ),
            ),
          ]
        : [found && this.#listOf("black", found), found && this.#listOf("white", found)],
    );
    fill(this.#gaps, [this.#unprepared], () => {
      const { moves, gaps } = this.#unprepared ?? {};
      const open = (/** @type {string} */ move) =>
        this.#app.acting(() => this.#analysis.openLink(moves + move));
      return gaps
        ? [
            html(
              "h3",
              {},
              `Not prepared after ${splitMoves(moves ?? "").join(" ") || "the start"}`,
            ),
            html(
              "div",
              { class: "buttons small" },
              ...gaps.map(({ move, games }) =>
                button({ click: open(move) }, `${move}, ${counted(games, "game")}`),
              ),
            ),
          ]
        : [];
    });
  }

  /**
   * @param {Side} side
   * @param {Lines} found
   */
  #listOf(side, { lines }) {
    const app = this.#app;
    const rows = lines
      .filter(({ colour }) => colour === side)
      .map(({ id, moves, opening }) => {
        const undo = app.acting(() => this.#change("add_line", { moves, colour: side }));
        const remove = async () => {
          await this.#change("remove_line", { line: id });
          showToast("The line is removed.", { action: { label: "Undo", run: undo } });
        };
        return html(
          "li",
          {},
          button(
            { class: "quiet entry", click: app.acting(() => this.#analysis.openLink(moves)) },
            html("span", {}, opening ?? "A line"),
            html("small", {}, splitMoves(moves).join(" ")),
          ),
          iconButton("close", `Remove ${moves}`, { click: app.acting(remove) }),
        );
      });
    const drill = {
      class: "primary",
      disabled: rows.length === 0,
      click: app.acting(() => this.#start(side)),
    };
    return html(
      "section",
      { class: "card" },
      html(
        "div",
        { class: "spread" },
        html("h2", { class: "who" }, discIcon(side), `Your lines as ${sideName(side)}`),
        button(drill, `Drill as ${sideName(side)}`),
      ),
      rows.length > 0
        ? html("ul", { class: "list" }, ...rows)
        : html(
            "p",
            { class: "faint" },
            "Play a line under Analyse, and add it to the repertoire there.",
          ),
    );
  }
}

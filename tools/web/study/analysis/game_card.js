// Who played, where the game turned, its graph, and what each side lost.

import { DRAWN_MOVES } from "../model/study.js";
import { valueAfter } from "../model/verdicts.js";
import {
  counted,
  discs,
  dotted,
  gameTitle,
  lossInWords,
  resultInWords,
  sideName,
} from "../model/words.js";
import { askDatabase } from "../services/database.js";
import { showToast } from "../shell/toast.js";
import { tickBox } from "../view/controls.js";
import { button, fill, html, table, tableRow } from "../view/dom.js";
import { Graph } from "../view/graph.js";
import { discIcon, icon, iconButton } from "../view/icons.js";
import { finalScore } from "./moves.js";

/** @import { Step } from "../model/study.js" */
/** @import { Side } from "../model/types.js" */

/** @type {Side[]} */
const SIDES = ["black", "white"];

export class GameCard {
  #app;
  #analysis;
  #graph;
  #heading = html("div", { class: "heading" });
  #verdict = html("div", { class: "verdict" });
  #totals = html("div", { class: "totals" });

  /**
   * @param {import("../shell/app.js").App} app
   * @param {import("./analysis.js").AnalysisMode} analysis
   */
  constructor(app, analysis) {
    this.#app = app;
    this.#analysis = analysis;
    this.#graph = new Graph((ply) => app.act(() => analysis.goTo(analysis.study.game[ply])));
    this.element = html(
      "section",
      { class: "card game", "aria-label": "Game" },
      this.#heading,
      this.#verdict,
      this.#graph.element,
      this.#totals,
    );
  }

  draw() {
    const { study, reviewer } = this.#analysis;
    const { details, game, end, isReviewed, revision, hasDrawnOpening } = study;
    const { opening } = (study.isRecord ? end : study.current).position;
    const hasGraph = reviewer.isBusy || game.some(({ verdict }) => verdict);
    fill(this.#heading, [study, study.id, opening, end], () => {
      const isNamed = details.black || details.white;
      const facts = dotted(resultInWords(details), isNamed && opening, details.event, details.date);
      const welcome = "Play a move, or paste a game to see where it was lost.";
      const title = html("h2", {}, isNamed ? gameTitle(details) : (opening ?? "Study board"));
      const click = this.#app.acting(() => this.#deleteGame());
      const bin = iconButton("bin", "Delete from the database", { click });
      return [
        study.id === undefined ? title : html("div", { class: "title" }, title, bin),
        html("p", { class: "faint" }, end.parent ? facts : welcome),
      ];
    });
    const progress = reviewer.isBusy && !study.turn ? revision : 0;
    const inputs = [study, end, isReviewed, reviewer.isBusy, hasDrawnOpening];
    fill(this.#verdict, [...inputs, study.turn, progress], () => [
      this.#verdictLine(),
      this.#mistakeAfterTurn(),
    ]);
    this.#graph.element.toggleAttribute("hidden", !hasGraph);
    this.#graph.show(
      game.map((step) => ({ value: this.#lead(step), grade: study.gradeOf(step.children[0]) })),
      study.fork.ply,
    );
    fill(this.#totals, [...inputs, study.id], () =>
      hasGraph && !reviewer.isBusy ? [this.#totalsTable(), this.#tools()] : [],
    );
  }

  /** @param {Step} step */
  #lead({ verdict, children, parent, position }) {
    const first = parent ? undefined : children[0]?.verdict;
    if (position.over) {
      return finalScore(position).black - finalScore(position).white;
    }
    return verdict ? valueAfter(verdict) : first && valueAfter({ ...first, loss: 0 });
  }

  #verdictLine() {
    const analysis = this.#analysis;
    const { study, reviewer } = analysis;
    const moves = study.game.slice(1);
    const turn = study.turn;
    if (turn && (study.isReviewed || reviewer.isBusy)) {
      return this.#jump(turn, `The game turned at move ${turn.ply}`);
    }
    if (reviewer.isBusy) {
      const value = moves.filter(({ verdict }) => verdict).length;
      const bar = html("progress", { value: value || undefined, max: moves.length });
      return html("label", { class: "working" }, "Reviewing the game", bar);
    }
    if (!study.isReviewed) {
      const click = this.#app.acting(() => reviewer.start(study));
      return moves.length > 1 && button({ click }, "Review these moves");
    }
    const [worst] = moves
      .filter((step) => study.gradeOf(step))
      .sort((one, other) => (other.verdict?.loss ?? 0) - (one.verdict?.loss ?? 0));
    return worst
      ? this.#jump(worst, `No move turned the game; the worst was move ${worst.ply}`)
      : moves.length > 0 && html("p", { class: "faint" }, "Neither side made a mistake.");
  }

  /** A level game can turn on an estimate of half a disc, which is not where it was lost. */
  #mistakeAfterTurn() {
    const { study } = this.#analysis;
    const { turn } = study;
    if (!study.isReviewed || !turn?.verdict || study.gradeOf(turn)) {
      return undefined;
    }
    const { side } = turn.verdict;
    const next = study.game
      .slice(turn.ply)
      .find((step) => step.verdict?.side === side && study.gradeOf(step));
    return next && this.#jump(next, `${sideName(side)}'s next mistake was move ${next.ply}`);
  }

  /**
   * @param {Step} step
   * @param {string} title
   */
  #jump({ verdict, parent }, title) {
    const cost = verdict?.loss ? ` lost ${lossInWords(verdict)}` : "";
    return button(
      { class: "jump", click: this.#app.acting(() => this.#analysis.goTo(parent)) },
      html(
        "span",
        {},
        html("strong", {}, title),
        verdict && html("small", {}, `${sideName(verdict.side)}'s ${verdict.move}${cost}`),
      ),
      icon("forward"),
    );
  }

  #totalsTable() {
    const { study } = this.#analysis;
    const rows = SIDES.map((side) => {
      const steps = study.game.filter(
        (step) => step.verdict?.side === side && study.isChosenMove(step),
      );
      const graded = (/** @type {string} */ grade) => {
        const count = steps.filter((step) => study.gradeOf(step) === grade).length;
        return html("span", { class: count > 0 && `graded ${grade}` }, count);
      };
      return tableRow(
        {},
        html("span", { class: "who" }, discIcon(side), study.details[side] || sideName(side)),
        discs(steps.reduce((sum, { verdict }) => sum + (verdict?.loss ?? 0), 0)),
        graded("mistake"),
        graded("blunder"),
      );
    });
    const mayBeDrawn = study.end.ply > DRAWN_MOVES && !study.placeOf(study.start).board;
    return table(
      [mayBeDrawn ? this.#drawnBox() : "Side", "Discs lost", "Mistakes", "Blunders"],
      rows,
    );
  }

  #drawnBox() {
    const { study } = this.#analysis;
    const box = tickBox("XOT opening", study.hasDrawnOpening, (hasDrawnOpening) =>
      this.#app.act(() => Object.assign(study, { hasDrawnOpening })),
    );
    box.title = `The first ${DRAWN_MOVES} moves were drawn by lot, and count against nobody`;
    return box;
  }

  #tools() {
    const app = this.#app;
    const { commands } = this.#analysis;
    const puzzles = (/** @type {Side} */ side) =>
      button(
        {
          title: `Save the game, and make puzzles of ${sideName(side)}'s mistakes`,
          "aria-label": `Make puzzles for ${sideName(side)}`,
          click: () => app.watch(this.#makePuzzles(side)),
        },
        discIcon(side),
        "Puzzles",
      );
    return html(
      "div",
      { class: "buttons small" },
      button({ click: app.acting(commands.nextMistake) }, "Next mistake"),
      ...(app.status ? SIDES.map(puzzles) : []),
    );
  }

  async #deleteGame() {
    const { study, reviewer } = this.#analysis;
    if (confirm("Delete this game from the database, with its review and its puzzles?")) {
      reviewer.stop();
      await askDatabase("delete", { game: study.id });
      study.id = undefined;
      await this.#app.refresh();
      this.#analysis.resume();
      showToast("The game is deleted from the database.");
    }
  }

  /** @param {Side} side */
  async #makePuzzles(side) {
    const { study } = this.#analysis;
    showToast("Making puzzles…");
    const text = JSON.stringify({ ...study.details, ...study.placeOf(study.end) });
    study.id ??= (await askDatabase("import", { text })).ids?.[0];
    study.isRecord = true;
    const keys = { games: [study.id], side, drawn: study.hasDrawnOpening };
    const { cards } = await askDatabase("review", keys);
    await this.#app.refresh();
    const drill = { label: "Drill", run: this.#app.acting(() => this.#app.enter("drill")) };
    showToast(`The game is saved, and gave ${counted(cards, "new puzzle")}.`, {
      action: cards > 0 ? drill : undefined,
    });
  }
}

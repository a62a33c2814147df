// The engine's line, the moves with their variations, and the note on the position.

import { settings } from "../model/settings.js";
import { discs, sideName } from "../model/words.js";
import { copyMoves } from "../shell/sharing.js";
import { button, fill, html, setText } from "../view/dom.js";
import { Note } from "./note.js";

/** @import { Step } from "../model/study.js" */
/** @import { Child } from "../view/dom.js" */

const MOVES_OF_THE_LINE = 8;

/** @param {import("../model/types.js").Line} line */
function certaintyOf({ kind, depth, confidence }) {
  const estimate = confidence ? `Solved at ${confidence}%` : `Depth ${depth}`;
  return { book: "Book", exact: "Proved", wld: "Result proved", estimate }[kind];
}

export class MovesCard {
  #app;
  #analysis;
  #note;
  #certainty = html("span", { class: "certainty" });
  #bestLine = html("span", { class: "best-line" });
  #deeper;
  #engine;
  #list = html("div", { class: "moves", role: "group", "aria-label": "Moves" });
  #comment = html("p", { class: "comment" });
  #tools = html("div", { class: "buttons small" });
  /** @type {Map<Step, HTMLElement>} */
  #buttons = new Map();
  /** @type {HTMLElement | undefined} */
  #marked;

  /**
   * @param {import("../shell/app.js").App} app
   * @param {import("./analysis.js").AnalysisMode} analysis
   */
  constructor(app, analysis) {
    this.#app = app;
    this.#analysis = analysis;
    this.#note = new Note(app, analysis);
    const deepen = () => analysis.values.deepen(analysis.study.current.position.board);
    this.#deeper = button({ class: "quiet", click: app.acting(deepen) }, "Deeper");
    this.#engine = html("div", { class: "engine" }, this.#certainty, this.#bestLine, this.#deeper);
    this.element = html(
      "section",
      { class: "card record", "aria-label": "Moves and notes" },
      this.#engine,
      this.#list,
      this.#comment,
      html("div", { class: "foot" }, this.#note.element, this.#tools),
    );
  }

  draw() {
    const { study, commands } = this.#analysis;
    const { current } = study;
    this.#drawEngine();
    fill(this.#list, [study, study.revision, study.hasDrawnOpening], () => {
      this.#buttons.clear();
      return study.game.flatMap((step) => [
        step.parent && this.#moveButton(step),
        ...(step.parent?.children.slice(1) ?? []).map((first) => this.#variation([first])),
        step.children[0]?.isInGame === false && this.#variation(step.children),
      ]);
    });
    this.#mark(this.#buttons.get(current));
    setText(this.#comment, study.commentOn(current));
    const canDelete = current.parent && !(current.isInGame && study.isRecord);
    fill(this.#tools, [study, canDelete && true], () => [
      canDelete && button({ click: this.#app.acting(commands.remove) }, "Delete move"),
      button({ click: () => copyMoves(study) }, "Copy moves"),
    ]);
    this.#note.draw();
  }

  #drawEngine() {
    const { study, values } = this.#analysis;
    const { board, over } = study.current.position;
    const [best] = settings.values ? values.of(board) : [];
    const waiting = over ? "The game is over" : settings.values ? "Thinking" : "Values are hidden";
    const moves = best?.pv.filter((move) => move !== "pass").slice(0, MOVES_OF_THE_LINE) ?? [];
    setText(this.#certainty, best ? certaintyOf(best) : waiting);
    this.#engine.classList.toggle("searching", values.isSearching);
    this.#deeper.hidden = !values.canDeepen(board);
    fill(this.#bestLine, [study.current, moves.join()], () =>
      moves.map((move, at) => {
        const from = study.current;
        const play = () =>
          from === study.current && this.#analysis.play(moves.slice(0, at + 1).join(""));
        return button({ class: "quiet", tabindex: -1, click: this.#app.acting(play) }, move);
      }),
    );
  }

  /** @param {HTMLElement | undefined} element */
  #mark(element) {
    if (element !== this.#marked) {
      this.#marked?.removeAttribute("aria-current");
      this.#marked = element;
      element?.setAttribute("aria-current", "true");
      // Only the list may scroll, since on a phone the board has to stay in view.
      this.#list.scrollTop = (element?.offsetTop ?? 0) - this.#list.clientHeight / 2;
    }
  }

  /** @param {Step} step */
  #moveButton(step) {
    const { move, ply, verdict, parent } = step;
    const side = parent?.position.side ?? "black";
    const grade = this.#analysis.study.gradeOf(step);
    const loss = grade && verdict ? discs(Math.round(verdict.loss), "exact") : "";
    const element = button(
      {
        class: `quiet ${grade} ${this.#analysis.study.commentOn(step) && "commented"}`,
        tabindex: step.isInGame || parent?.children[0] === step ? -1 : 0,
        "aria-label": `${ply}. ${sideName(side)} ${move}${loss && `, a ${grade}, loses ${loss}`}`,
        click: this.#app.acting(() => this.#analysis.goTo(step)),
      },
      html("span", { class: `dot ${side}` }, ply),
      move,
      loss && html("sup", {}, `-${loss}`),
    );
    this.#buttons.set(step, element);
    return element;
  }

  /** @param {Step[]} choices */
  #variation(choices) {
    return html("div", { class: "variation" }, ...this.#line(choices));
  }

  /**
   * @param {Step[]} choices The first goes on with the line, and the others branch off.
   * @returns {Child[]}
   */
  #line([first, ...others]) {
    if (!first) {
      return [];
    }
    const branches = others.map((other) => this.#variation([other]));
    return [this.#moveButton(first), ...branches, ...this.#line(first.children)];
  }
}

// The player's note on a position. The browser keeps it until a database has taken it.

import { askDatabase } from "../services/database.js";
import { pause } from "../shell/app.js";
import { html } from "../view/dom.js";

/** @import { Step, Study } from "../model/study.js" */

const TYPING_MILLISECONDS = 400;

export class Note {
  #app;
  #analysis;
  /** @type {Step | undefined} */
  #step;
  #epoch = 0;

  /** @type {HTMLTextAreaElement} */
  element = html("textarea", {
    class: "note",
    rows: 1,
    maxlength: 3000,
    placeholder: "Add a note",
    "aria-label": "Note on this position",
    input: () => this.#step && this.#keep(this.#analysis.study, this.#step, this.element.value),
    keydown: (event) => event.key === "Escape" && this.element.blur(),
  });

  /**
   * @param {import("../shell/app.js").App} app
   * @param {import("./analysis.js").AnalysisMode} analysis
   */
  constructor(app, analysis) {
    this.#app = app;
    this.#analysis = analysis;
  }

  draw() {
    const { study, explorer } = this.#analysis;
    const step = study.current;
    const text = step.note || explorer?.comment;
    const isNew = step !== this.#step;
    if (isNew || (text !== undefined && document.activeElement !== this.element)) {
      this.element.value = text ?? "";
    }
    if (this.#app.status && step.note && (isNew || this.#epoch !== this.#app.epoch)) {
      this.#app.watch(this.#handOver(study, step, step.note));
    }
    this.#step = step;
    this.#epoch = this.#app.epoch;
  }

  /**
   * @param {Study} study
   * @param {Step} step
   * @param {string} text
   */
  #keep(study, step, text) {
    step.note = text;
    study.revision++;
    this.#app.redraw();
    if (this.#app.status) {
      this.#app.watch(this.#handOver(study, step, text));
    }
  }

  /**
   * @param {Study} study
   * @param {Step} step
   * @param {string} text
   */
  async #handOver(study, step, text) {
    await pause(TYPING_MILLISECONDS);
    if (step.note === text) {
      await askDatabase("comment", { ...study.placeOf(step), text });
      step.note = step.note === text ? "" : step.note;
      study.revision++;
      this.#app.epoch++;
    }
  }
}

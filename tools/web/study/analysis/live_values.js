// The values of every move in the position on the board, which deepen by themselves.

import { Latest } from "../shell/latest.js";

/** @import { Analysis, Line } from "../model/types.js" */

/**
 * @typedef {object} Values
 * @property {Line[]} lines Best first.
 * @property {number} [seconds] The time that was allowed, once the search has ended.
 */

/** After this long the engine rests, so that an open page does not drain a battery. */
const USUAL_SECONDS = 12;
const DEEPER_SECONDS = 60;
const FIRST_REPORT_MILLISECONDS = 40;

/** @param {Line[]} lines */
const thoroughness = (lines) =>
  lines.reduce(
    (sum, { depth, confidence = 0, kind }) =>
      sum + 1000 + depth + confidence + (kind === "exact" ? 1 : 0),
    0,
  );

export class LiveValues {
  #app;
  #search;
  /** @type {Map<string, Values>} By board. */
  #known = new Map();
  #boardToDeepen = "";
  #onReport = () => {};
  isSearching = false;

  /** @param {import("../shell/app.js").App} app */
  constructor(app) {
    this.#app = app;
    this.#search = new Latest(app);
    document.addEventListener("visibilitychange", () =>
      document.hidden ? this.stop() : app.redraw(),
    );
  }

  /** @param {string} board */
  of(board) {
    return this.#known.get(board)?.lines ?? [];
  }

  /**
   * Turns the engine to this position, unless it is known well enough.
   * @param {import("../model/types.js").Position} position
   */
  follow({ board, over }) {
    const movetime = board === this.#boardToDeepen ? DEEPER_SECONDS : USUAL_SECONDS;
    if (over || document.hidden || (this.#known.get(board)?.seconds ?? 0) >= movetime) {
      this.stop();
      return;
    }
    this.isSearching = true;
    this.#search.ask([board, movetime], async (signal) => {
      const onProgress = (/** @type {Analysis} */ report) => this.#take(board, report);
      const request = { board, movetime, depth: 60, multipv: 64 };
      const reply = await this.#app.engine.analyse(request, { onProgress, signal });
      this.#take(board, reply).seconds = reply.stopped ? movetime : Number.POSITIVE_INFINITY;
    });
  }

  /**
   * Waits a moment for the first values, so that one frame shows them along with the move.
   * @param {string} board
   */
  async firstReport(board) {
    if (this.isSearching && !this.#known.has(board)) {
      await new Promise((resolve) => {
        this.#onReport = () => resolve(undefined);
        setTimeout(resolve, FIRST_REPORT_MILLISECONDS);
      });
    }
  }

  /** @param {string} board */
  canDeepen(board) {
    return !this.isSearching && this.#known.get(board)?.seconds === USUAL_SECONDS;
  }

  /** @param {string} board */
  deepen(board) {
    this.#boardToDeepen = board;
  }

  stop() {
    this.#search.stop();
    this.isSearching = false;
  }

  /**
   * A search that begins again never replaces deep values with shallow ones.
   * @param {string} board
   * @param {Analysis} report
   */
  #take(board, { lines }) {
    const values = this.#known.get(board) ?? { lines };
    if (thoroughness(lines) >= thoroughness(values.lines)) {
      values.lines = lines;
    }
    this.#known.set(board, values);
    this.#onReport();
    this.#app.redraw();
    return values;
  }
}

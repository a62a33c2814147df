// The answer to a question that changes as the player goes on. A new question ends the old one.

/** @template Answer */
export class Latest {
  /** @type {Answer | undefined} It may be to an earlier question. */
  answer;
  isFresh = false;

  #app;
  #question = "";
  #stop = new AbortController();

  /** @param {import("./app.js").App} app */
  constructor(app) {
    this.#app = app;
  }

  /**
   * Call it while drawing. The page is drawn again when the answer has come.
   * @param {unknown} question
   * @param {(signal: AbortSignal) => Promise<Answer>} find
   */
  ask(question, find) {
    const text = JSON.stringify([question, this.#app.epoch]);
    if (text !== this.#question) {
      this.stop();
      this.#question = text;
      const { signal } = this.#stop;
      const take = (/** @type {Answer} */ answer) => {
        if (!signal.aborted) {
          this.answer = answer;
          this.isFresh = true;
          this.#app.redraw();
        }
      };
      find(signal).then(take, (error) => signal.aborted || this.#app.report(error));
    }
    return this.answer;
  }

  stop() {
    this.#stop.abort();
    this.#stop = new AbortController();
    this.#question = "";
    this.isFresh = false;
  }
}

// Long work in the database, with a bar and a button that stops it.

import { counted } from "../model/words.js";
import { askDatabase } from "../services/database.js";
import { showToast } from "../shell/toast.js";
import { button, html, setText } from "../view/dom.js";

/** @import { Listening } from "../model/types.js" */
/** @import { Filter, Progress } from "../services/replies.js" */

export class Job {
  #app;
  #stop = new AbortController();
  #text = html("span");
  #bar = html("progress");
  element = html(
    "div",
    { class: "job", hidden: true },
    html("label", { class: "working" }, this.#text, this.#bar),
    button({ click: () => this.#stop.abort() }, "Stop"),
  );

  /** @param {import("../shell/app.js").App} app */
  constructor(app) {
    this.#app = app;
  }

  get isRunning() {
    return !this.element.hidden;
  }

  /**
   * What a stopped job has done is kept.
   * @param {(progress?: Progress) => string} describe
   * @param {(listening: Listening<Progress>) => Promise<unknown>} work
   */
  start(describe, work) {
    if (this.isRunning) {
      showToast("Wait for the work in progress, or stop it.");
      return;
    }
    this.#stop = new AbortController();
    this.element.hidden = false;
    this.#bar.removeAttribute("value");
    setText(this.#text, describe());
    const onProgress = (/** @type {Progress} */ progress) => {
      Object.assign(this.#bar, { max: progress.total || 1, value: progress.done });
      setText(this.#text, describe(progress));
    };
    const finish = () => {
      this.element.hidden = true;
      return this.#app.refresh();
    };
    this.#app.watch(work({ onProgress, signal: this.#stop.signal }).finally(finish));
  }

  /** @param {Filter} filter Among the player's own games. */
  reviewGames(filter) {
    const app = this.#app;
    this.start(
      (progress) => (progress ? `Reviewed ${progress.done} of ${progress.total}` : "Reviewing"),
      async (listening) => {
        const { total, cards } = await askDatabase("review", filter, listening);
        const drill = { label: "Drill", run: app.acting(() => app.enter("drill")) };
        showToast(
          `Reviewed ${counted(total, "game")}, which gave ${counted(cards, "new puzzle")}.`,
          {
            action: cards > 0 ? drill : undefined,
          },
        );
      },
    );
  }
}

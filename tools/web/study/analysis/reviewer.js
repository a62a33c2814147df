// Reviews the game on the board while the player looks at it.

import { askDatabase } from "../services/database.js";

/** @import { Study } from "../model/study.js" */
/** @import { Review } from "../model/types.js" */

export class Reviewer {
  #app;
  /** @type {AbortController | undefined} */
  #running;

  /** @param {import("../shell/app.js").App} app */
  constructor(app) {
    this.#app = app;
  }

  get isBusy() {
    return this.#running !== undefined;
  }

  /** @param {Study} study */
  start(study) {
    this.stop();
    const running = new AbortController();
    this.#running = running;
    const finish = () => {
      this.#running = this.#running === running ? undefined : this.#running;
    };
    this.#app.watch(this.#review(study, running.signal).finally(finish));
  }

  stop() {
    this.#running?.abort();
    this.#running = undefined;
  }

  /**
   * @param {Study} study
   * @param {AbortSignal} signal
   */
  async #review(study, signal) {
    const place = study.placeOf(study.end);
    const onProgress = (/** @type {Review} */ report) => {
      study.takeReview(report);
      this.#app.redraw();
    };
    const review =
      (await this.#keptReview(study, signal)) ??
      (await this.#app.engine.review(place, { onProgress, signal }));
    study.takeReview(review);
    study.reviewedMoves = review.stopped ? "" : place.moves;
  }

  /**
   * The database reviews a game of its own only once.
   * @param {Study} study
   * @param {AbortSignal} signal
   */
  async #keptReview(study, signal) {
    if (study.id === undefined) {
      return undefined;
    }
    const keys = { game: study.id, ...study.placeOf(study.end) };
    const kept = async () => (await askDatabase("game", keys, { signal })).review;
    const review = await kept();
    if (review) {
      return review;
    }
    await askDatabase("review", { games: [study.id] }, { signal });
    await this.#app.refresh();
    return kept();
  }
}

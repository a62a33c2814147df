// The two clocks of a game.

/** @import { Side } from "../model/types.js" */

export class Clocks {
  #seconds;
  /** @type {Side | undefined} */
  #running;
  #since = 0;

  /** @param {Record<Side, number>} seconds */
  constructor(seconds) {
    this.#seconds = { ...seconds };
  }

  /** @returns {Record<Side, number>} */
  get left() {
    const left = { ...this.#seconds };
    if (this.#running) {
      left[this.#running] = Math.max(0, left[this.#running] - (Date.now() - this.#since) / 1000);
    }
    return left;
  }

  get faces() {
    const face = (/** @type {number} */ seconds) =>
      `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    const { black, white } = this.left;
    return { black: face(Math.ceil(black)), white: face(Math.ceil(white)) };
  }

  /** @param {Side} [side] Without one, both clocks stand still. */
  run(side) {
    this.#seconds = this.left;
    this.#running = side;
    this.#since = Date.now();
  }
}

// What the modes share in which the player has one colour and the page answers for the other.

import { playMoves } from "../analysis/moves.js";
import { pathTo } from "../model/study.js";
import { pause } from "../shell/app.js";

/** @import { Step, Study } from "../model/study.js" */

/** The answer waits so long, so that the player sees their own move first. */
const ANSWER_MILLISECONDS = 350;

export class Duel {
  #app;
  #stop = new AbortController();

  /**
   * @param {import("../shell/app.js").App} app
   * @param {Study} study
   * @param {import("../model/types.js").Side} side The player's.
   */
  constructor(app, study, side) {
    this.#app = app;
    this.study = study;
    this.side = side;
    /** The player cannot take back what came before. */
    this.firstPly = study.current.ply;
  }

  get position() {
    return this.study.current.position;
  }

  get isPlayersTurn() {
    return !this.position.over && this.position.side === this.side;
  }

  get legal() {
    return this.isPlayersTurn ? this.position.legal : [];
  }

  /** @returns {Step | undefined} */
  get playersLastMove() {
    return pathTo(this.study.current).findLast(
      ({ ply, parent }) => ply > this.firstPly && parent?.position.side === this.side,
    );
  }

  /** @param {string} move */
  play(move) {
    return playMoves(this.#app.engine, this.study, move);
  }

  /**
   * Starts work in the background, and ends the earlier work.
   * @param {(signal: AbortSignal) => Promise<unknown>} work
   */
  begin(work) {
    this.halt();
    this.#app.watch(work(this.#stop.signal));
  }

  halt() {
    this.#stop.abort();
    this.#stop = new AbortController();
  }

  /**
   * Plays the opponent's move.
   * @param {Promise<{move: string}> | {move: string}} choice
   * @param {AbortSignal} signal
   */
  async answer(choice, signal) {
    const [{ move }] = await Promise.all([choice, pause(ANSWER_MILLISECONDS, signal)]);
    const place = this.study.placeOf(this.study.current);
    const line = await this.#app.engine.game({ ...place, moves: place.moves + move });
    signal.throwIfAborted();
    this.study.current = this.study.add(line);
    this.#app.redraw();
  }

  takeBack() {
    const step = this.playersLastMove;
    if (step) {
      this.halt();
      this.study.remove(step);
    }
  }
}

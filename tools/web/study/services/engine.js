// The engine, which knows the rules and the values. It is a server, or WebAssembly in workers.

import { ask } from "./http.js";

/** @import { Analysis, Game, Listening, Place, Review, Rung } from "../model/types.js" */

/** @typedef {"rules" | "search" | "review"} Lane A request waits only for those of its lane. */
/** @typedef {(lane: Lane, request: object, listening: Listening<any>) => Promise<any>} Carrier */

/** @type {Carrier} */
export const overHttp = (_lane, request, listening) =>
  ask("v1/analyse", JSON.stringify({ ...request, progress: !!listening.onProgress }), listening);

/** @returns {Promise<Carrier>} */
export async function startWorkers() {
  const { Engine: Worker } = await import("../engine/outflank.js");
  const rules = await Worker.start({ hash: 1 });
  // These find the module in the browser's cache.
  const workers = { rules, search: Worker.start({ hash: 32 }), review: Worker.start({ hash: 16 }) };
  return async (lane, request, listening) => {
    const { onProgress, signal } = listening;
    const reply = await (await workers[lane]).request(request, {
      signal,
      onProgress: onProgress && ((report) => signal?.aborted || onProgress(report)),
    });
    signal?.throwIfAborted();
    return reply;
  };
}

export class Engine {
  #carry;

  /** @param {Carrier} carry */
  constructor(carry) {
    this.#carry = carry;
  }

  /**
   * @param {Place | {game: string, game_number: number}} source
   * @returns {Promise<Game>}
   */
  game(source) {
    return this.#carry("rules", { action: "game", ...source }, {});
  }

  /** @returns {Promise<{ladder: Rung[], opening: string}>} */
  sparring() {
    return this.#carry("rules", { action: "sparring" }, {});
  }

  /**
   * @param {object} request
   * @param {Listening<Analysis>} [listening]
   * @returns {Promise<Analysis>}
   */
  analyse(request, listening = {}) {
    return this.#carry("search", request, listening);
  }

  /**
   * @param {Place} request
   * @param {Listening<Review>} listening
   * @returns {Promise<Review>}
   */
  review(request, listening) {
    // A null skill overrides one that the server was started with.
    return this.#carry("review", { action: "review", skill: null, ...request }, listening);
  }
}

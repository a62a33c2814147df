// What every mode shares: the engine, the order of the player's actions, drawing and messages.

import { askDatabase } from "../services/database.js";
import { Refusal } from "../services/http.js";
import { byId } from "../view/dom.js";
import { hideToast, showToast } from "./toast.js";

/** @import { Mode, ModeName } from "./mode.js" */

const RECONNECT_MILLISECONDS = 1500;

export class App {
  /** @type {Partial<Record<ModeName, Mode>>} */
  modes = {};
  /** @type {ModeName} */
  modeName = "analyse";
  /** How the board is turned. */
  view = 0;
  /** @type {import("../services/replies.js").Status | undefined} Only with a database. */
  status;
  /** It grows when answers may have changed: after a write, or when the server is back. */
  epoch = 0;

  onDraw = () => {};

  #isDrawDue = false;
  /** @type {Promise<unknown>} */
  #lastAction = Promise.resolve();

  /** @param {import("../services/engine.js").Engine} engine */
  constructor(engine) {
    this.engine = engine;
  }

  get mode() {
    return /** @type {Mode} */ (this.modes[this.modeName]);
  }

  /** @param {ModeName} name */
  async enter(name) {
    if (name !== this.modeName) {
      hideToast();
      this.mode.leave?.();
      this.modeName = name;
      history.replaceState({ mode: name }, "");
    }
    scrollTo(0, 0);
    await this.mode.enter?.();
  }

  redraw() {
    if (!this.#isDrawDue) {
      this.#isDrawDue = true;
      requestAnimationFrame(() => {
        this.#isDrawDue = false;
        this.onDraw();
      });
    }
  }

  /**
   * Runs a short action after the earlier ones, so that quickly typed moves keep their order.
   * @param {() => unknown} action
   */
  act(action) {
    this.#lastAction = this.watch(this.#lastAction.then(action));
  }

  /**
   * A listener that acts.
   * @param {() => unknown} action
   */
  acting(action) {
    return () => this.act(action);
  }

  /**
   * Tells the player if work fails, and draws the page when it ends.
   * @param {Promise<unknown>} work
   */
  watch(work) {
    return work.catch((error) => this.report(error)).finally(() => this.redraw());
  }

  /** Call it after writing to the database. */
  async refresh() {
    this.status = await askDatabase("status");
    this.epoch++;
  }

  /** @param {Error} error */
  report(error) {
    if (error instanceof Refusal && error.code === "gone") {
      this.#awaitServer();
    } else if (error.name !== "AbortError") {
      showToast(
        error.message.replace(/^[a-z](?=[a-z])/, (first) => first.toUpperCase()),
        {
          isError: true,
        },
      );
    }
  }

  async #awaitServer() {
    const banner = byId("gone");
    if (banner.hidden) {
      banner.hidden = false;
      do {
        await pause(RECONNECT_MILLISECONDS);
      } while (!(await fetch("config.json").catch(() => undefined))?.ok);
      banner.hidden = true;
      this.epoch++;
      this.act(() => this.mode.resume?.());
    }
  }
}

/**
 * @param {number} milliseconds
 * @param {AbortSignal} [signal]
 */
export async function pause(milliseconds, signal) {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal?.throwIfAborted();
}

// The package's entry: an engine that searches in a worker. types.d.ts documents it.

import { startWorker } from "./platform.js";

/** @import * as Public from "./types.js" */
/** @import { Answer, Order } from "./worker.js" */

/**
 * @typedef {object} Job
 * @property {Order} order
 * @property {Public.RequestOptions["onProgress"]} onProgress
 * @property {(reply: any) => void} resolve
 * @property {(error: unknown) => void} reject
 */

/**
 * JSON would turn NaN into null, which asks for a default. As a text it gets an error.
 * @param {unknown} value
 */
function toJson(value) {
  return JSON.stringify(value, (_key, member) =>
    typeof member === "number" && !Number.isFinite(member) ? String(member) : member,
  );
}

/** @implements {Public.OutflankError} */
export class OutflankError extends Error {
  name = "OutflankError";

  /**
   * @param {string} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/** @implements {Public.Engine} */
export class Engine {
  version = "";

  /** @type {Job[]} The worker has the first, and the others wait. */
  #jobs = [];

  /** @type {OutflankError | undefined} Why the engine takes no more requests. */
  #ending;

  #worker = startWorker(
    (answer) => this.#receive(answer),
    (cause) => this.#end(new OutflankError("internal", cause)),
  );

  /** @param {Public.EngineOptions} [options] */
  static async start(options = {}) {
    // The library reads a book or weights from a file, so bytes become a file in its memory.
    /** @type {Record<string, Uint8Array>} */
    const files = {};
    const named = Object.entries(options).map(([key, value]) => {
      if (!(value instanceof Uint8Array || value instanceof ArrayBuffer)) {
        return [key, value];
      }
      files[key] = new Uint8Array(value);
      return [key, key];
    });
    const text = toJson(Object.fromEntries(named));
    const engine = new Engine();
    try {
      engine.version = (await engine.#run({ kind: "open", options: text, files }, {})).version;
    } catch (error) {
      engine.close();
      throw error;
    }
    return engine;
  }

  /**
   * @param {object} request
   * @param {Public.RequestOptions<any>} [options]
   */
  async request(request, options = {}) {
    const text = toJson(request ?? null);
    return this.#run({ kind: "request", text, wantsProgress: !!options.onProgress }, options);
  }

  close() {
    this.#end(new OutflankError("closed", "the engine has been closed"));
  }

  /**
   * @param {Order} order
   * @param {Public.RequestOptions} options
   * @returns {Promise<any>}
   */
  #run(order, { onProgress, signal }) {
    if (this.#ending) {
      throw this.#ending;
    }
    signal?.throwIfAborted();
    const settled = new AbortController();
    return new Promise((resolve, reject) => {
      const job = { order, onProgress, resolve, reject };
      const abort = () => this.#abort(job, signal?.reason);
      signal?.addEventListener("abort", abort, { signal: settled.signal });
      if (this.#jobs.push(job) === 1) {
        this.#startNext();
      }
    }).finally(() => settled.abort());
  }

  #startNext() {
    const [job] = this.#jobs;
    this.#worker.setBusy(job !== undefined);
    if (job) {
      this.#worker.post(job.order);
    }
  }

  /**
   * @param {Job} job
   * @param {unknown} reason
   */
  #abort(job, reason) {
    if (job === this.#jobs[0]) {
      this.#worker.post({ kind: "stop" });
    } else {
      this.#jobs = this.#jobs.filter((other) => other !== job);
      job.reject(reason);
    }
  }

  /** @param {Answer} answer */
  #receive({ kind, text }) {
    const [job] = this.#jobs;
    if (kind === "failure") {
      this.#end(new OutflankError("internal", text));
    } else if (job && kind === "progress") {
      this.#report(job, JSON.parse(text));
    } else if (job) {
      this.#jobs.shift();
      this.#startNext();
      const reply = JSON.parse(text);
      if (reply.error) {
        job.reject(new OutflankError(reply.error.code, reply.error.message));
      } else {
        job.resolve(reply);
      }
    }
  }

  /**
   * @param {Job} job
   * @param {Public.Reply} reply
   */
  #report(job, reply) {
    try {
      job.onProgress?.(reply);
    } catch (error) {
      job.onProgress = undefined;
      job.reject(error);
      this.#worker.post({ kind: "stop" });
    }
  }

  /** @param {OutflankError} cause */
  #end(cause) {
    this.#ending ??= cause;
    this.#worker.end();
    for (const job of this.#jobs.splice(0)) {
      job.reject(cause);
    }
  }
}

// What differs between a browser and Node: workers, reading a file, and waiting for one task.

/** Node's own modules, fetched so that a bundler does not look for them. Undefined in a browser. */
const nodeModule =
  "Worker" in globalThis || "WorkerGlobalScope" in globalThis
    ? undefined
    : /** @type {any} */ (globalThis).process.getBuiltinModule;

/**
 * @typedef {object} Thread
 * @property {(message: import("./worker.js").Order) => void} post
 * @property {(busy: boolean) => void} setBusy An idle worker does not keep Node running.
 * @property {() => void} end
 */

/**
 * @param {(message: import("./worker.js").Answer) => void} onMessage
 * @param {(cause: string) => void} onFailure
 * @returns {Thread}
 */
export function startWorker(onMessage, onFailure) {
  if (nodeModule) {
    const threads = nodeModule("node:worker_threads");
    // Some of Node's own flags, such as --input-type, would stop a worker that inherited them.
    const worker = new threads.Worker(new URL("worker.js", import.meta.url), { execArgv: [] });
    worker.on("message", onMessage);
    worker.on("error", (/** @type {Error} */ error) => onFailure(error.message));
    return {
      post: (message) => worker.postMessage(message),
      setBusy: (busy) => (busy ? worker.ref() : worker.unref()),
      end: () => worker.terminate(),
    };
  }
  // Bundlers look for exactly this form.
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  worker.onmessage = (event) => onMessage(event.data);
  worker.onerror = (event) => onFailure(event.message ?? "cannot load the engine's worker.js");
  return {
    post: (message) => worker.postMessage(message),
    setBusy: () => {},
    end: () => worker.terminate(),
  };
}

/**
 * Within the worker, its link to the thread that started it.
 * @returns {MessagePort}
 */
export function parentPort() {
  return nodeModule ? nodeModule("node:worker_threads").parentPort : /** @type {any} */ (self);
}

/**
 * @param {URL} url
 * @returns {Promise<Uint8Array>}
 */
export async function readBytes(url) {
  if (nodeModule) {
    return nodeModule("node:fs/promises").readFile(url);
  }
  const response = await fetch(url);
  if (!response.ok) {
    throw new Error(`cannot load ${url}: HTTP status ${response.status}`);
  }
  return new Uint8Array(await response.arrayBuffer());
}

/**
 * Lets the messages in that have come meanwhile. A timer would waste 4 ms each time.
 * @returns {Promise<unknown>}
 */
export function nextTask() {
  if (nodeModule) {
    return nodeModule("node:timers/promises").setImmediate();
  }
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

// The worker: one engine of the C library, which outflank.js gives one request at a time.

import load from "./module.js";
import { nextTask, parentPort, readBytes } from "./platform.js";

/**
 * @typedef {{kind: "open", options: string, files: Record<string, Uint8Array>}
 *   | {kind: "request", text: string, wantsProgress: boolean}
 *   | {kind: "stop"}} Order
 * @typedef {{kind: "progress" | "reply" | "failure", text: string}} Answer
 *   A reply is JSON, and ends an order. A failure ends the engine.
 */

/** A search listens for a stop this often. */
const TURN_MILLISECONDS = 20;

const parent = parentPort();

/** @type {import("./module.js").Library} */
let library;
let engine = 0;
let nextTurn = 0;

/**
 * @param {Answer["kind"]} kind
 * @param {string} text
 */
function answer(kind, text) {
  parent.postMessage({ kind, text });
}

/** @param {number} address Text that the library has handed over. */
function takeText(address) {
  if (address === 0) {
    throw new Error("out of memory");
  }
  const text = library.UTF8ToString(address);
  library._outflank_free(address);
  return text;
}

/**
 * @param {string} options
 * @param {Record<string, Uint8Array>} files
 */
async function open(options, files) {
  library = await load({
    wasmBinary: await readBytes(new URL("./module.wasm", import.meta.url)),
    isTurnDue: () => performance.now() >= nextTurn,
    async takeTurn() {
      await nextTask();
      nextTurn = performance.now() + TURN_MILLISECONDS;
    },
    onProgress: (reply) => answer("progress", reply),
  });
  for (const [name, content] of Object.entries(files)) {
    library.FS.writeFile(name, content);
  }
  const error = library._malloc(4);
  engine = library._outflank_open(library.stringToNewUTF8(options), error);
  return JSON.stringify(
    engine === 0
      ? { error: { code: "bad_value", message: takeText(library.getValue(error, "*")) } }
      : { version: library.UTF8ToString(library._outflank_version()) },
  );
}

/**
 * @param {string} text
 * @param {boolean} wantsProgress
 */
async function request(text, wantsProgress) {
  const address = library.stringToNewUTF8(text);
  nextTurn = performance.now() + TURN_MILLISECONDS;
  const reply = await library.ccall(
    "outflank_request_from_js",
    "number",
    ["number", "number", "boolean"],
    [engine, address, wantsProgress],
    { async: true },
  );
  library._free(address);
  return takeText(reply);
}

parent.onmessage = async (/** @type {MessageEvent<Order>} */ { data: order }) => {
  try {
    if (order.kind === "open") {
      answer("reply", await open(order.options, order.files));
    } else if (order.kind === "request") {
      answer("reply", await request(order.text, order.wantsProgress));
    } else {
      library._outflank_stop(engine);
    }
  } catch (error) {
    answer("failure", error instanceof Error ? error.message : String(error));
  }
};

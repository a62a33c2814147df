// The player's database, which `outflank study` keeps.

import { ask, post } from "./http.js";

/** @import { Listening } from "../model/types.js" */
/** @import { Imported, Progress, Replies } from "./replies.js" */

const PATH = "v1/study";

/**
 * @template {keyof Replies} Action
 * @param {Action} action
 * @param {object} [keys]
 * @param {Listening<Progress>} [listening]
 * @returns {Promise<Replies[Action]>}
 */
export const askDatabase = (action, keys = {}, listening = {}) =>
  ask(PATH, JSON.stringify({ action, ...keys }), listening);

/**
 * @param {File[]} files
 * @param {string} encoding
 * @param {Listening<Progress>} listening
 * @returns {Promise<Imported>}
 */
export function importFiles(files, encoding, listening) {
  const list = files.map(({ name, size }) => ({ name, size }));
  const request = JSON.stringify({ action: "import", files: list, encoding });
  return ask(PATH, new Blob([request, "\n", ...files]), listening);
}

/** @param {object} keys */
export async function exportGames(keys) {
  return (await post(PATH, JSON.stringify({ action: "export", ...keys }), "*/*")).blob();
}

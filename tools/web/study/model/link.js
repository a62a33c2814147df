// The part of a link after "#", such as "f5d6c3&move=2&view=1&black=Ann".

import { movesTo } from "./study.js";

/** @import { Study } from "./study.js" */

/**
 * @typedef {object} Link
 * @property {string} moves Or anything else that the engine reads as moves, such as "tiger".
 * @property {string} [board]
 * @property {string} [black]
 * @property {string} [white]
 * @property {number} [move] How many of the game's moves the board shows.
 * @property {string} [line] A variation from there.
 * @property {number} view
 * @property {boolean} drawn
 */

/**
 * @param {Study} study
 * @param {number} view
 */
export function writeLink(study, view) {
  const { board, moves } = study.placeOf(study.end);
  const { fork, current, end, details } = study;
  const keys = {
    board,
    move: fork !== end && String(fork.ply),
    line: movesTo(current).slice(2 * fork.ply),
    view,
    drawn: study.hasDrawnOpening && 1,
    black: details.black,
    white: details.white,
  };
  const given = Object.entries(keys).flatMap(([key, value]) => (value ? [[key, `${value}`]] : []));
  return [moves, ...(given.length > 0 ? [new URLSearchParams(given)] : [])].join("&");
}

/**
 * @param {string} fragment
 * @returns {Link}
 */
export function readLink(fragment) {
  const keys = new URLSearchParams(fragment);
  const text = (/** @type {string} */ key) => keys.get(key) || undefined;
  const whole = (/** @type {string} */ key) =>
    /^\d+$/.test(text(key) ?? "") ? Number(text(key)) : undefined;
  return {
    moves: [...keys].find(([, value]) => value === "")?.[0] ?? "",
    board: text("board"),
    black: text("black"),
    white: text("white"),
    move: whole("move"),
    line: text("line"),
    view: (whole("view") ?? 0) % 8,
    drawn: keys.has("drawn"),
  };
}

/**
 * The fragment of a pasted link of ours, whatever host made it.
 * @param {string} text
 */
export const fragmentIn = (text) =>
  text.trim().match(/^https?:\/\/[^\s#]+#((?:[a-h][1-8])+(?:&\S+)?|&\S+)$/)?.[1];

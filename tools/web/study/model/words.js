// Scores, counts and results as the player reads them.

/** @import { Details, Kind, Side, Verdict } from "./types.js" */

/** @param {Side} side */
export const sideName = (side) => (side === "black" ? "Black" : "White");

/**
 * @param {Side} side
 * @returns {Side}
 */
export const otherSide = (side) => (side === "black" ? "white" : "black");

/** @param {number} number */
export const grouped = (number) => number.toLocaleString("en");

/**
 * @param {number} number
 * @param {string} noun
 */
export const counted = (number, noun) => `${grouped(number)} ${noun}${number === 1 ? "" : "s"}`;

/**
 * A tenth of a disc matters only in a small estimate.
 * @param {number} amount
 * @param {Kind} [kind]
 */
export function discs(amount, kind) {
  const isWhole = kind === "exact" || kind === "wld" || Math.abs(amount) >= 9.95;
  return Math.abs(amount).toFixed(isWhole ? 0 : 1);
}

/**
 * @param {number} score
 * @param {Kind} [kind]
 */
export function signed(score, kind) {
  const size = discs(score, kind);
  return Number(size) === 0 ? size : (score > 0 ? "+" : "-") + size;
}

/** @param {{loss: number, kind: Kind}} verdict */
export const lossInWords = ({ loss, kind }) =>
  `${kind === "exact" ? "" : "about "}${discs(loss, kind)} discs`;

/** @param {number} score */
export const outcomeName = (score) => (score > 0 ? "win" : score < 0 ? "loss" : "draw");

/** @param {Verdict} verdict */
export function verdictInWords(verdict) {
  const played = `Move ${verdict.number}: ${sideName(verdict.side)} played ${verdict.move}`;
  return verdict.loss === 0
    ? `${played}, the best move.`
    : `${played} and lost ${lossInWords(verdict)}; ${verdict.best} is better.`;
}

/** @param {Details} details */
export const gameTitle = ({ black, white }) => `${black || "Black"} – ${white || "White"}`;

/** @param {Details} details */
export function resultInWords({ winner, result, ending }) {
  if (!winner) {
    return "";
  }
  if (winner === "draw") {
    return "A draw";
  }
  const how = { resigned: " by resignation", timeout: " on time" }[ending ?? ""];
  return `${sideName(winner)} won${how ?? (result ? ` by ${Math.abs(result)}` : "")}`;
}

/** @param {(string | null | undefined | false)[]} parts */
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");

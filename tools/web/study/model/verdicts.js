// What follows from a review's verdict on a move.

/** @import { Grade, Verdict } from "./types.js" */

const MISTAKE_DISCS = 2;
const BLUNDER_DISCS = 6;

/**
 * @param {number} loss
 * @returns {Grade}
 */
export const gradeOfLoss = (loss) =>
  loss >= BLUNDER_DISCS ? "blunder" : loss >= MISTAKE_DISCS ? "mistake" : "";

/**
 * Black's lead after the move.
 * @param {Verdict} verdict
 */
export const valueAfter = ({ side, score, loss }) =>
  side === "black" ? score - loss : loss - score;

// Playing a move in a study, and what the board shows of a step in any mode.

import { settings } from "../model/settings.js";
import { pathTo, Study } from "../model/study.js";
import { otherSide, sideName, signed } from "../model/words.js";

/** @import { Engine } from "../services/engine.js" */
/** @import { Step } from "../model/study.js" */
/** @import { Kind, Place, Position } from "../model/types.js" */
/** @import { Hint } from "../view/board.js" */

/** A move within so many discs of the best is shown as a good one. */
const GOOD_DISCS = 4;

/**
 * @param {Engine} engine
 * @param {Place} place
 */
export const studyAt = async (engine, place) => new Study(await engine.game(place));

/**
 * Plays moves from the study's current step.
 * @param {Engine} engine
 * @param {Study} study
 * @param {string} moves
 */
export async function playMoves(engine, study, moves) {
  const place = study.placeOf(study.current);
  study.current =
    study.current.children.find(({ move }) => move === moves) ??
    study.add(await engine.game({ ...place, moves: place.moves + moves }));
}

/** @param {Step} step */
export const sceneAt = (step) => ({
  position: step.position,
  last: step.move,
  numbers: Object.fromEntries(
    settings.numbers ? pathTo(step).map(({ move, ply }) => [move, ply]) : [],
  ),
});

/**
 * @param {{move: string, score: number, kind: Kind, confidence?: number}[]} lines
 * @returns {Record<string, Hint>}
 */
export function valueHints(lines) {
  const best = Math.max(...lines.map(({ score }) => score));
  return Object.fromEntries(
    lines.map(({ move, score, kind, confidence }) => {
      const rank = score === best ? "best" : score > best - GOOD_DISCS ? "good" : "poor";
      // A search that reaches the end of the game counts whole discs.
      return [move, { value: signed(score, confidence ? "exact" : kind), kind, rank }];
    }),
  );
}

/**
 * The score of a finished game, in which the winner gets the empty squares.
 * @param {Position} position
 */
export function finalScore({ black, white }) {
  const empties = 64 - black - white;
  const share = black === white ? empties / 2 : black > white ? empties : 0;
  return { black: black + share, white: white + empties - share };
}

/** @param {Position} position */
export function endInWords(position) {
  const { black, white } = finalScore(position);
  const outcome = black === white ? "A draw," : `${black > white ? "Black" : "White"} wins`;
  const isFull = position.black + position.white === 64;
  const counts = isFull ? "" : `The game ends ${position.black}-${position.white}. `;
  return `${counts}${outcome} ${black}-${white}.`;
}

/** @param {Position} position */
export const passInWords = ({ passed, side }) =>
  passed ? `${sideName(otherSide(side))} has no move and passes. ` : "";

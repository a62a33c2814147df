// The studies that this browser keeps, so that neither a reload nor the next paste loses work.

import { load, store, storedKeys } from "./storage.js";
import { movesTo } from "./study.js";

/** @import { Study } from "./study.js" */
/** @import { Details, Place, Verdict } from "./types.js" */

/**
 * @typedef {object} Shelved
 * @property {string} key
 * @property {number} time
 * @property {Place} place The game.
 * @property {Details} details
 * @property {string | null} opening
 * @property {string[]} variations Each from the start.
 * @property {Record<string, string>} notes By the moves that lead to them.
 * @property {boolean} hasDrawnOpening
 * @property {{moves: Verdict[], turning_move: number | null}} [review]
 */

/** A game with notes or variations does not count, and is never dropped. */
const MOST_PLAIN_GAMES = 30;

/** @param {Shelved} entry */
export const holdsWork = (entry) => entry.variations.length + Object.keys(entry.notes).length > 0;

/** @returns {Shelved[]} The latest first. */
export function shelvedStudies() {
  const entries = storedKeys("study.").map(load);
  return entries.filter((entry) => entry?.place).sort((one, other) => other.time - one.time);
}

/** @param {{key: string}} entry */
export const unshelve = ({ key }) => store(`study.${key}`, undefined);

export function tidyShelf() {
  const plain = shelvedStudies().filter((entry) => !holdsWork(entry));
  plain.slice(MOST_PLAIN_GAMES).forEach(unshelve);
}

/**
 * @param {Study} study
 * @returns Whether the browser took it.
 */
export function shelve(study) {
  const { steps, end, key, details, hasDrawnOpening } = study;
  const noted = steps.filter(({ note }) => note);
  if (steps.length === 1 && noted.length === 0 && !study.placeOf(end).board) {
    unshelve(study);
    return true;
  }
  const verdicts = study.game.flatMap(({ verdict }) => verdict ?? []);
  /** @type {Shelved} */
  const entry = {
    key,
    time: Date.now(),
    place: study.placeOf(end),
    details,
    opening: end.position.opening,
    variations: steps.filter((step) => !step.isInGame && step.children.length === 0).map(movesTo),
    notes: Object.fromEntries(noted.map((step) => [movesTo(step), step.note])),
    hasDrawnOpening,
    review: study.isReviewed ? { moves: verdicts, turning_move: study.turningMove } : undefined,
  };
  return store(`study.${key}`, entry);
}

/**
 * Gives a study that has just been opened all that was kept of the same game. Each window writes
 * its own entry, so that none can overwrite another's work, and here the entries become one.
 * @param {Study} study
 * @param {(place: Place) => Promise<import("./types.js").Game>} readGame
 */
export async function restore(study, readGame) {
  const { board, moves } = study.placeOf(study.end);
  const names = (/** @type {Details} */ { black, white }) => `${black || ""}\n${white || ""}`;
  const entries = shelvedStudies().filter(
    ({ place, details }) =>
      place.moves === moves && place.board === board && names(details) === names(study.details),
  );
  for (const entry of entries) {
    const given = Object.entries(study.details).filter(([, value]) => value);
    study.describe({ ...entry.details, ...Object.fromEntries(given) });
    study.hasDrawnOpening ||= entry.hasDrawnOpening;
    for (const line of entry.variations) {
      study.add(await readGame({ board, moves: line }));
    }
    for (const step of study.steps) {
      step.note ||= entry.notes[movesTo(step)] ?? "";
    }
    if (entry.review && !study.isReviewed) {
      study.takeReview(entry.review);
      study.reviewedMoves = moves;
    }
  }
  if (shelve(study)) {
    entries.forEach(unshelve);
  }
}

// A game with its variations, notes and review, and the place in it that the board shows.

import { gradeOfLoss } from "./verdicts.js";

/** @import { Details, Game, Place, Position, Review, Verdict } from "./types.js" */

/**
 * A position, and the move that led to it.
 * @typedef {object} Step
 * @property {Position} position
 * @property {string} move Empty at the start.
 * @property {number} ply How many moves have been played.
 * @property {Step | undefined} parent
 * @property {Step[]} children The game's own move comes first.
 * @property {boolean} isInGame False in a variation.
 * @property {string} note
 * @property {Verdict} [verdict]
 */

const START_BOARD = `${"-".repeat(27)}OX------XO${"-".repeat(27)} X`;

/** How many moves are drawn by lot in an XOT game. */
export const DRAWN_MOVES = 8;

/**
 * The steps that lead to one, without the start.
 * @param {Step} step
 * @returns {Step[]}
 */
export const pathTo = (step) => (step.parent ? [...pathTo(step.parent), step] : []);

/** @param {Step} step */
export const movesTo = (step) =>
  pathTo(step)
    .map(({ move }) => move)
    .join("");

export class Study {
  /** It names the study in the browser's storage. */
  key = `${Date.now()}-${Math.random().toString(36).slice(2)}`;
  /** @type {Details} */
  details = {};
  /** @type {number | undefined} The game's number in the database. */
  id;
  /** A record's moves are fixed, so any other move begins a variation. */
  isRecord = false;
  hasDrawnOpening = false;
  /** @type {number | null} */
  turningMove = null;
  /** The moves of the last review that ran to its end. */
  reviewedMoves = "";
  /** It grows with every change of the steps, so that a view knows when to build itself anew. */
  revision = 0;

  /** @param {Game} game */
  constructor(game) {
    /** @type {Step} */
    this.start = {
      position: game.positions[0],
      move: "",
      ply: 0,
      parent: undefined,
      children: [],
      isInGame: true,
      note: "",
    };
    this.current = this.add(game);
  }

  /** @param {Details} details */
  describe({ black, white, event, date, result, winner, ending, comments }) {
    this.details = { black, white, event, date, result, winner, ending, comments };
    this.isRecord = Boolean(black || white || winner || comments);
  }

  /** The game's own steps, from the start. So a step's index is its ply. */
  get game() {
    const steps = [this.start];
    for (let step = this.start; step.children[0]?.isInGame; step = step.children[0]) {
      steps.push(step.children[0]);
    }
    return steps;
  }

  get end() {
    return this.game.at(-1) ?? this.start;
  }

  /** The last step of the game on the way to the current one. */
  get fork() {
    return pathTo(this.current).findLast((step) => step.isInGame) ?? this.start;
  }

  /** The last move that changed who was winning, if a player chose it. */
  get turn() {
    return this.game.find((step) => step.ply === this.turningMove && this.isChosenMove(step));
  }

  get isReviewed() {
    return this.reviewedMoves === movesTo(this.end);
  }

  /** Every step, the game's first. */
  get steps() {
    /** @type {(step: Step) => Step[]} */
    const from = (step) => [step, ...step.children.flatMap(from)];
    return from(this.start);
  }

  /**
   * A step as the engine takes it.
   * @param {Step} step
   * @returns {Place}
   */
  placeOf(step) {
    const { board } = this.start.position;
    return { ...(board !== START_BOARD && { board }), moves: movesTo(step) };
  }

  /**
   * Adds the moves that are new, and gives the last step.
   * @param {Game} line It has the study's start.
   */
  add(line) {
    let step = this.start;
    line.moves.forEach((move, index) => {
      const parent = step;
      const known = parent.children.find((child) => child.move === move);
      const isInGame = parent.isInGame && !this.isRecord && parent.children.length === 0;
      const position = line.positions[index + 1];
      step = known ?? { position, move, ply: index + 1, parent, children: [], isInGame, note: "" };
      if (!known) {
        parent.children.push(step);
        this.revision++;
      }
    });
    return step;
  }

  /**
   * Deletes a step and all after it. If it was in the game, the first variation takes its place.
   * @param {Step} step
   * @returns What undoes it.
   */
  remove(step) {
    const parent = step.parent ?? this.start;
    const place = parent.children.indexOf(step);
    const change = (/** @type {Step[]} */ children, /** @type {Step} */ current) => {
      parent.children = children;
      this.current = current;
      if (step.isInGame) {
        this.turningMove = null;
        this.reviewedMoves = "";
        for (const other of this.steps.slice(1)) {
          other.isInGame = !!other.parent?.isInGame && other.parent.children[0] === other;
        }
      }
      this.revision++;
    };
    const without = () => parent.children.filter(({ move }) => move !== step.move);
    change(without(), parent);
    return () => change(without().toSpliced(place, 0, step), step);
  }

  /** @param {Review} review */
  takeReview({ moves, turning_move }) {
    const { game } = this;
    for (const { number, move, side, best, score, loss, kind } of moves) {
      if (game[number]?.move === move) {
        game[number].verdict = { number, move, side, best, score, loss, kind };
      }
    }
    this.turningMove = turning_move;
    this.revision++;
  }

  /** @param {Step} step */
  commentOn(step) {
    return (step.isInGame && this.details.comments?.[step.ply]) || "";
  }

  /** @param {Step} step */
  isChosenMove(step) {
    return !this.hasDrawnOpening || step.ply > DRAWN_MOVES;
  }

  /** @param {Step | undefined} step */
  gradeOf(step) {
    return step?.verdict && this.isChosenMove(step) ? gradeOfLoss(step.verdict.loss) : "";
  }
}

// The board: a grid of 64 cells. It knows no rules, and shows what it is given.

import { squareAt, squareIndex, squareName } from "../model/squares.js";
import { html, setText } from "./dom.js";

/** @import { Kind, Side } from "../model/types.js" */

/**
 * What an empty square says.
 * @typedef {object} Hint
 * @property {string} [value]
 * @property {Kind} [kind]
 * @property {"best" | "good" | "poor"} [rank]
 * @property {string} [games]
 */

/** @typedef {"played" | "mistake" | "blunder" | "better" | "right" | "wrong"} Mark */

/**
 * @typedef {object} BoardScene
 * @property {string} board 64 cells, a blank and the side to move.
 * @property {string[]} [legal] The squares that can be played.
 * @property {string} [last]
 * @property {Record<string, Hint>} [hints]
 * @property {Record<string, Mark>} [marks]
 * @property {Record<string, number>} [numbers]
 * @property {number} [view]
 */

/** @type {Record<Mark, string>} */
const MARK_WORDS = {
  played: "played in the game",
  mistake: "played in the game, a mistake",
  blunder: "played in the game, a blunder",
  better: "the better move",
  right: "right",
  wrong: "wrong",
};

/** @type {Record<Kind, string>} */
const KIND_WORDS = { book: "book", estimate: "", wld: "result proved", exact: "proved" };

/** @type {Record<string, Side | undefined>} */
const DISC_SIDES = { X: "black", O: "white" };

/** @type {Record<string, [number, number] | undefined>} Rows and columns. */
const FOCUS_STEPS = {
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  Home: [0, -7],
  End: [0, 7],
};

/**
 * @param {string} square
 * @param {Side | undefined} disc
 * @param {BoardScene} scene
 */
function cellName(square, disc, { legal, last, hints, marks, numbers }) {
  const hint = disc ? undefined : hints?.[square];
  const parts = [
    square,
    disc ?? (legal?.includes(square) ? "legal" : "empty"),
    hint?.value,
    hint?.kind && KIND_WORDS[hint.kind],
    hint?.rank === "best" && "best",
    hint?.games && `games: ${hint.games}`,
    numbers?.[square] && `move ${numbers[square]}`,
    square === last && "last move",
    marks?.[square] && MARK_WORDS[marks[square]],
  ];
  return parts.filter(Boolean).join(", ");
}

export class Board {
  #cells = Array.from({ length: 64 }, (_, place) =>
    html(
      "div",
      { role: "gridcell", tabindex: place === 0 ? 0 : -1 },
      html("span", { class: "disc" }),
      html("span", { class: "value" }),
      html("span", { class: "count" }),
    ),
  );
  #columnLabels = Array.from({ length: 8 }, () => html("span"));
  #rowLabels = Array.from({ length: 8 }, () => html("span"));

  /** @param {(square: string) => void} [onSquare] */
  constructor(onSquare = () => {}) {
    const rows = Array.from({ length: 8 }, (_, row) =>
      html("div", { role: "row" }, ...this.#cells.slice(8 * row, 8 * row + 8)),
    );
    for (const [place, cell] of this.#cells.entries()) {
      cell.addEventListener("click", () => onSquare(cell.dataset.square ?? ""));
      cell.addEventListener("keydown", (event) => this.#onKey(event, place));
    }
    // A click leaves the focus outside, so that the arrow keys still step through the game.
    const mousedown = (/** @type {MouseEvent} */ event) => {
      event.preventDefault();
      /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
    };
    this.element = html(
      "div",
      { class: "board" },
      html("div", { class: "columns", "aria-hidden": true }, ...this.#columnLabels),
      html("div", { class: "rows", "aria-hidden": true }, ...this.#rowLabels),
      html("div", { role: "grid", "aria-label": "Board", mousedown }, ...rows),
    );
  }

  /** @param {BoardScene} scene */
  show(scene) {
    const nameAt = (/** @type {number} */ place) => squareName(squareAt(place, scene.view ?? 0));
    const lettersRunAcross = nameAt(0)[0] !== nameAt(1)[0];
    for (let line = 0; line < 8; line++) {
      setText(this.#columnLabels[line], nameAt(line)[lettersRunAcross ? 0 : 1]);
      setText(this.#rowLabels[line], nameAt(8 * line)[lettersRunAcross ? 1 : 0]);
    }
    this.element.dataset.mover = DISC_SIDES[scene.board.at(-1) ?? ""];
    for (const [place, cell] of this.#cells.entries()) {
      this.#showCell(cell, nameAt(place), scene);
    }
  }

  /**
   * @param {HTMLElement} cell
   * @param {string} square
   * @param {BoardScene} scene
   */
  #showCell(cell, square, scene) {
    const side = DISC_SIDES[scene.board[squareIndex(square)]];
    const hint = side ? undefined : scene.hints?.[square];
    const classes = [
      side,
      scene.legal?.includes(square) && "legal",
      square === scene.last && "last",
      hint?.kind,
      hint?.rank,
      scene.marks?.[square] && `marked ${scene.marks[square]}`,
    ];
    const className = classes.filter(Boolean).join(" ");
    const name = cellName(square, side, scene);
    if (cell.ariaLabel !== name || cell.className !== className) {
      const [disc, value, count] = cell.children;
      Object.assign(cell, { ariaLabel: name, className }).dataset.square = square;
      setText(disc, String(scene.numbers?.[square] ?? ""));
      setText(value, hint?.value ?? "");
      setText(count, hint?.games ?? "");
    }
  }

  /**
   * @param {KeyboardEvent} event
   * @param {number} place
   */
  #onKey(event, place) {
    const step = FOCUS_STEPS[event.key];
    const cell = this.#cells[place];
    if (event.altKey || event.ctrlKey || event.metaKey) {
      return;
    }
    if (step) {
      const onBoard = (/** @type {number} */ line) => Math.max(0, Math.min(line, 7));
      const next =
        this.#cells[8 * onBoard((place >> 3) + step[0]) + onBoard((place % 8) + step[1])];
      cell.tabIndex = -1;
      next.tabIndex = 0;
      next.focus();
    } else if (event.key === "Enter" || event.key === " ") {
      cell.click();
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }
}

// A mode is one tab of the page. It says what the board shows, and fills the panel beside it.

import type { Study } from "../model/study.js";
import type { Position, Side } from "../model/types.js";
import type { BoardScene } from "../view/board.js";

export type ModeName =
  | "analyse"
  | "play"
  | "drill"
  | "repertoire"
  | "endgames"
  | "mistakes"
  | "games";

export type Command =
  | "first"
  | "back"
  | "forward"
  | "last"
  | "escape"
  | "proceed"
  | "nextMistake"
  | "turningMove"
  | "remove";

export interface Action {
  label: string;
  run: () => unknown;
  isPrimary?: boolean;
}

export interface Scene extends Omit<BoardScene, "board" | "legal" | "view"> {
  position: Position;
  names?: Partial<Record<Side, string>>;
  clocks?: Record<Side, string>;
  /** The sentence under the board, which a screen reader speaks. */
  prompt: string;
  tone?: "" | "right" | "mistake" | "blunder";
  actions?: Action[];
  hasSteps?: boolean;
  /** The player has to choose in the panel first, so a phone leaves the board out. */
  isIdle?: boolean;
}

export interface Mode {
  panel: HTMLElement;
  /** Brings the panel up to date. A mode without a board gives no scene. */
  draw(): Scene | undefined;
  enter?(): unknown;
  leave?(): void;
  /** The server was gone, and is back. */
  resume?(): unknown;
  /** It gets only moves that are in `legal`. */
  play?(square: string): unknown;
  /** The game on the board, which the player can copy. */
  study?: Study;
  /** The squares that can be played now. */
  legal?: string[];
  commands?: Partial<Record<Command, () => unknown>>;
}

// The engine's replies, as far as the page reads them. The manual's json.md describes them.

export type Side = "black" | "white";
export type Kind = "book" | "estimate" | "wld" | "exact";
export type Grade = "" | "mistake" | "blunder";

export interface Position {
  board: string;
  side: Side;
  legal: string[];
  black: number;
  white: number;
  over: boolean;
  opening: string | null;
  passed: boolean;
}

export interface Details {
  black?: string;
  white?: string;
  event?: string;
  date?: string;
  result?: number | null;
  winner?: Side | "draw" | null;
  ending?: string | null;
  /** The file's own, by the number of moves before each. */
  comments?: Record<number, string>;
}

export interface Game extends Details {
  games: number;
  moves: string[];
  positions: Position[];
}

/** Moves from a set-up board, or else from the start. */
export interface Place {
  board?: string;
  moves: string;
}

export interface Line {
  move: string;
  score: number;
  kind: Kind;
  depth: number;
  pv: string[];
  confidence?: number;
}

export interface Analysis extends Line {
  lines: Line[];
  stopped: boolean;
}

/** What a review says of one move. */
export interface Verdict {
  number: number;
  move: string;
  side: Side;
  best: string;
  score: number;
  loss: number;
  kind: Kind;
}

/** A review, or a report of its progress. */
export interface Review {
  moves: Verdict[];
  turning_move: number | null;
  stopped?: boolean;
}

export interface Rung {
  name: string;
  elo: number;
  requests: object[];
}

export interface Listening<Report> {
  onProgress?: (report: Report) => void;
  signal?: AbortSignal;
}

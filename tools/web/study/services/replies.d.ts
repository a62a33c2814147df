// The database's replies, as far as the page reads them.

import type { Details, Kind, Review, Side } from "../model/types.js";

export interface Filter {
  player?: string;
  opponent?: string;
  colour?: Side;
  since?: number;
  until?: number;
  event?: string;
}

export interface Status {
  games: number;
  me: string | null;
  my_games: number;
  reviewed: number;
  cards: number;
  due: number;
  file: string;
}

export interface Results {
  wins: number;
  draws: number;
  losses: number;
}

/** The results are those of the side to move. */
export interface Tally extends Results {
  games: number;
  player?: Results;
}

export interface Explored extends Tally {
  side: Side;
  player?: Results & { name: string };
  moves: (Tally & { move: string; same: string[] })[];
  comment: string;
}

export interface Named {
  name: string;
  games: number;
}

export interface StoredGame extends Details {
  id?: number;
  board: string;
  moves: string;
  ply?: number;
  drawn?: boolean;
  next?: string | null;
  loss?: Record<Side, number>;
  turning_move?: number | null;
}

export interface Imported {
  added: number;
  known: number;
  bad: number;
  errors: string[];
  unnamed: number;
  ids: number[] | null;
  players: Named[];
}

export interface Progress {
  done: number;
  total: number;
  added?: number;
}

export interface Mistake {
  board: string;
  start: string;
  moves: string;
  number: number;
  side: Side;
  played: string;
  best: string;
  loss: number;
  times: number;
  reached: number;
  games: number[];
}

export interface Phase {
  phase: string;
  from: number;
  to: number;
  loss: number;
  mistakes: number;
  blunders: number;
}

export interface Card {
  id: number;
  board: string;
  side: Side;
  last: string | null;
  goal: "win" | "draw" | "best";
  kind: Kind;
  played: string;
  best: string[];
  loss: number;
  values: { move: string; score: number }[];
  refutation: string[];
  solution: string[];
  number: number;
  game: StoredGame;
}

export interface Lines {
  lines: { id: number; colour: Side; moves: string; opening: string | null }[];
}

export interface DrillStep {
  left: boolean;
  expected: string[];
  reply: string | null;
  done: boolean;
  gaps: { move: string; games: number }[];
}

export interface Replies {
  status: Status;
  me: Status;
  explore: Explored;
  players: { players: Named[] };
  events: { events: Named[] };
  games: { total: number; games: StoredGame[] };
  game: StoredGame & { review: Review | null };
  import: Imported;
  review: { total: number; searched: number; cards: number };
  mistakes: {
    games: number;
    reviewed: number;
    phases: Phase[];
    repeats: Mistake[];
    worst: Mistake[];
  };
  cards: { due: number; total: number; next_due: number | null; cards: Card[] };
  grade: { days: number };
  drop: object;
  delete: object;
  repertoire: Lines;
  add_line: Lines;
  remove_line: Lines;
  drill: DrillStep;
  endgame: { game: StoredGame };
  thrown: { total: number; games: (StoredGame & { empties: number; score: number })[] };
  comment: object;
}

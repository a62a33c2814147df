// The package's types. The manual's pages web.md and json.md say more about each key.

/** How hard to search. Given to `Engine.start()` they are defaults, which a request overrides. */
export interface SearchOptions {
  /** How many plies to search in the midgame. */
  depth?: number | null;
  /** A depth that also sets how early the endgame is solved. */
  level?: number | null;
  /** The most seconds to spend. */
  movetime?: number | null;
  /** The most positions to search. */
  nodes?: number | null;
  /** Prove win, draw or loss from this many empty squares. */
  wld_empties?: number | null;
  /** Prove the exact score from this many empty squares. */
  exact_empties?: number | null;
  /** How many of the best moves get a line; 64 for all. */
  multipv?: number | null;
  /** Play weaker and err as people do; 0 is the weakest. */
  skill?: number | null;
  /** Play as one of the classic home-computer programs. */
  preset?: string | null;
  /** Choose among searched moves within so many discs of the best. */
  vary?: number | null;
  /** Choose among book moves within so many discs of the best. */
  book_margin?: number | null;
  /** Makes random choices repeatable. */
  seed?: number | null;
}

export interface EngineOptions extends SearchOptions {
  /** The size of the hash table in MB. */
  hash?: number;
  /** The content of a book's file, or `false` for no book. */
  book?: Uint8Array | ArrayBuffer | boolean;
  /** The evaluation, or the content of a weights file. */
  eval?: "trained" | "classic" | Uint8Array | ArrayBuffer;
  ordering?: "shallow" | "root";
}

/** A request needs `board`, `moves` or both, or else `game`. */
export interface Place {
  /** 64 cells from a1 to h8 as `X`, `O` or `-`, a blank, and the side to move. */
  board?: string;
  /** Played from `board`, or else from the start. So `""` is the start. */
  moves?: string | readonly string[];
  /** The text of one game, in any format that Outflank reads. */
  game?: string;
  /** Which game to take, from 1, if that text holds several. */
  game_number?: number;
  /** The reply repeats it. */
  id?: Id;
}

export interface SearchRequest extends Place, SearchOptions {
  action?: "analyse";
  /** `false` searches a position even if the book has it. */
  book?: boolean;
  /** Search only these moves. */
  root_moves?: string | readonly string[];
  /** The mover's clock in seconds. The engine budgets the move itself. */
  clock?: { remaining: number; increment?: number; moves_to_go?: number };
  /** Solve only as far as it takes to place the score within these bounds. */
  window?: readonly [number, number];
}

export interface PositionRequest extends Place {
  action: "position";
}

export interface GameRequest extends Place {
  action: "game";
}

export interface SparringRequest {
  action: "sparring";
  /** Repeats the draw of the opening. */
  seed?: number;
  id?: Id;
}

export interface ReviewRequest extends Place, SearchOptions {
  action: "review";
  book?: boolean;
  /** Leaves so many first moves out of the players' losses. */
  skip?: number;
}

export type Id = string | number | boolean | null;
export type Side = "black" | "white";

export interface Line {
  /** A square such as `"f5"`, or `"pass"`. It is `null` in a finished game. */
  move: string | null;
  /** The lead in discs for the side to move. */
  score: number;
  /** How sure the score is. `wld` has a proved sign, and `exact` is proved. */
  kind: "book" | "estimate" | "wld" | "exact";
  depth: number;
  /** The move, and the play expected after it. */
  pv: string[];
  /** 100 for a proof. It appears only if the search reached the end of the game. */
  confidence?: number;
}

/** The best line, and what the search cost. */
export interface Reply extends Line {
  id: Id;
  side: Side;
  /** The best moves, as many as `multipv` asked for. */
  lines: Line[];
  nodes: number;
  leaves: number;
  seconds: number;
  /** Whether a signal, or a limit on time or nodes, ended the search early. */
  stopped: boolean;
  /** The lowest and highest score that are still possible, if something is proved. */
  bounds?: [number, number];
  /** Only the replies given to `onProgress` have it. */
  final?: false;
}

export interface PositionReply {
  id: Id;
  board: string;
  side: Side;
  /** `["pass"]` if that is forced, and empty in a finished game. */
  legal: string[];
  /** The number of black discs. */
  black: number;
  white: number;
  over: boolean;
  opening: string | null;
}

/** It also has the game's details, such as `black` and `result`. */
export interface GameReply extends Record<string, unknown> {
  /** Without passes. */
  moves: string[];
  /** The position before each move, and the last. `passed` says that the other side had to pass. */
  positions: (Omit<PositionReply, "id"> & { passed: boolean })[];
  /** How many games the text holds. */
  games: number;
}

export interface SparringReply {
  id: Id;
  /** The weakest first. For each move, a rung draws one of its `requests`. */
  ladder: { name: string; elo: number; requests: SearchRequest[] }[];
  /** Eight moves that leave the game level. */
  opening: string;
}

/** The object of `outflank review --json`. */
export type ReviewReply = Record<string, unknown>;

/** How many of the game's moves have been reviewed. */
export interface ReviewProgress {
  id: Id;
  done: number;
  total: number;
  /** Those that have been judged, which are the last ones. */
  moves: Record<string, unknown>[];
  turning_move: number | null;
  final: false;
}

/** What a bad request of a batch gets in its place. */
export interface ErrorReply {
  id: Id;
  error: { code: string; message: string };
}

export interface RequestOptions<Progress = Reply> {
  /** Takes the best answer so far. If it throws, the request ends with that error. */
  onProgress?: (progress: Progress) => void;
  /**
   * Stops the search, which then gives its best answer so far. A request that has not begun has no
   * such answer, and is rejected with the signal's reason.
   */
  signal?: AbortSignal;
}

/** What a bad request or a bad option is rejected with. */
export class OutflankError extends Error {
  /** Such as `"illegal_move"`. It is `"closed"` after `close()`. */
  code: string;
}

/** An engine in a worker of its own. It answers its requests in order, one at a time. */
export class Engine {
  private constructor();
  static start(options?: EngineOptions): Promise<Engine>;
  /** Such as `"1.2.3"`. */
  readonly version: string;
  request(request: PositionRequest, options?: RequestOptions): Promise<PositionReply>;
  request(request: GameRequest, options?: RequestOptions): Promise<GameReply>;
  request(request: SparringRequest, options?: RequestOptions): Promise<SparringReply>;
  request(request: ReviewRequest, options?: RequestOptions<ReviewProgress>): Promise<ReviewReply>;
  request(request: SearchRequest, options?: RequestOptions): Promise<Reply>;
  request(
    batch: readonly (
      | SearchRequest
      | PositionRequest
      | GameRequest
      | SparringRequest
      | ReviewRequest
    )[],
    options?: RequestOptions,
  ): Promise<(Reply | PositionReply | GameReply | SparringReply | ReviewReply | ErrorReply)[]>;
  /** Frees the worker and its memory. Requests that are not yet answered are rejected. */
  close(): void;
}

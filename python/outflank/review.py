"""A game with every move valued, as `outflank review` makes it."""

import dataclasses
import itertools
import json
import os
from collections.abc import Iterable, Mapping
from contextlib import closing
from typing import Any, TypeAlias

from outflank._commands import json_objects
from outflank._program import Option, Program, command, flags
from outflank.board import Board
from outflank.errors import InputError
from outflank.games import Game, read_games
from outflank.info import Kind
from outflank.notation import BLACK, PASS, Color, Move
from outflank.score import Score

Reviewable: TypeAlias = Game | Board | str | os.PathLike[str] | Iterable[str]


@dataclasses.dataclass(frozen=True)
class ReviewedMove:
    number: int  # In discs placed; a pass has the number of the move after it.
    side: Color
    move: Move
    best: Move
    score: Score  # With the best move.
    loss: float  # How many discs less the played move is worth.
    kind: Kind
    in_book: bool
    counted: bool  # False for a move that `skip` leaves out of the totals.


@dataclasses.dataclass(frozen=True)
class Totals:
    """One player's counted moves. Blunders are not among the mistakes."""

    moves: int
    loss: float
    average_loss: float
    best_moves: int
    mistakes: int
    blunders: int


@dataclasses.dataclass(frozen=True)
class Review:
    game: Game
    moves: list[ReviewedMove]
    totals: dict[Color, Totals]
    opening: str | None
    left_book: int | None  # The number of the first move that the book lacks.
    turning_move: int | None  # The number of the last move that changed who was winning.
    final_score: Score  # Of the last position.
    final_kind: Kind


def review_game(game: Reviewable, program: Program | None, options: Mapping[str, Option]) -> Review:
    words = [*command(program), "review", "--json", "--json-errors", *flags(options), "-"]
    (fields,) = json_objects(words, json.dumps(_as_game(game, program).to_json()).encode())
    moves = [_reviewed_move(move) for move in fields["moves"]]
    transcript = "".join(move.move for move in moves if move.move != PASS)
    last_side = Board(fields["final_board"]).turn
    return Review(
        game=Game.from_json(fields | {"moves": transcript}),
        moves=moves,
        totals={side: Totals(**_members(Totals, fields["totals"][side])) for side in Color},
        opening=fields["opening"],
        left_book=fields["left_book"],
        turning_move=fields["turning_move"],
        final_score=Score(Score(fields["final_score"], BLACK).pov(last_side), last_side),
        final_kind=fields["final_kind"],
    )


def _as_game(game: Reviewable, program: Program | None) -> Game:
    if isinstance(game, Game):
        return game
    if isinstance(game, str | os.PathLike):
        with closing(read_games(game, program=program)) as games:
            first, *others = itertools.islice(games, 2)
        if others:
            raise InputError("there is more than one game here: review each from read_games()")
        return first
    board = game if isinstance(game, Board) else Board(game)
    return Game(start=board.root().text(), transcript=board.transcript())


def _reviewed_move(fields: Mapping[str, Any]) -> ReviewedMove:
    side = Color(fields["side"])
    typed: dict[str, Any] = {
        "side": side,
        "move": Move(fields["move"]),
        "best": Move(fields["best"]),
        "score": Score(fields["score"], side),
    }
    return ReviewedMove(**_members(ReviewedMove, fields) | typed)


def _members(record: type[Totals | ReviewedMove], fields: Mapping[str, Any]) -> dict[str, Any]:
    """Those that the class has: a later program may print more."""
    return {field.name: fields[field.name] for field in dataclasses.fields(record)}

"""Game records, read by the program's one reader of every format."""

import dataclasses
import os
from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import closing
from typing import IO, Any, Literal, TypeAlias

from outflank._commands import json_objects
from outflank._program import Program, command, flags
from outflank.board import Board
from outflank.errors import InputError
from outflank.notation import Move

GameSource: TypeAlias = str | bytes | os.PathLike[str] | IO[str] | IO[bytes]

_LONGEST_ARGUMENT = 4096


@dataclasses.dataclass(frozen=True, kw_only=True)
class Game:
    """A recorded game, or a position, which is a game without moves.

    Texts are as the source had them, and empty where it had none.
    """

    black: str = ""
    white: str = ""
    black_rating: str = ""
    white_rating: str = ""
    date: str = ""
    event: str = ""
    result: float | None = None  # Black's margin as recorded, or else the final board's.
    winner: Literal["black", "white", "draw"] | None = None
    ending: Literal["normal", "resigned", "timeout", "agreed"] | None = None
    komi: float = 0  # Discs that White gets, which a recorded result includes.
    start: str = Board().text()
    transcript: str = ""  # The moves as "f5d6c3", without passes.

    @classmethod
    def from_json(cls, fields: Mapping[str, Any]) -> "Game":
        """From an object as `outflank convert --to json` writes it."""
        details = {name: fields[name] for name in _DETAILS if name in fields}
        return cls(**details, start=fields["board"], transcript=fields["moves"])

    def to_json(self) -> dict[str, Any]:
        details = {name: getattr(self, name) for name in _DETAILS}
        return details | {"board": self.start, "moves": self.transcript}

    @property
    def moves(self) -> list[Move]:
        """Passes included."""
        return self.board().move_stack

    def board(self) -> Board:
        """The last position, with the moves on its stack."""
        board = Board(self.start)
        board.push_moves(self.transcript)
        return board

    def boards(self) -> Iterator[Board]:
        """Every position, from the start to the last."""
        board = Board(self.start)
        for move in self.moves:
            yield board.copy()
            board.push(move)
        yield board


_DETAILS = [f.name for f in dataclasses.fields(Game) if f.name not in ("start", "transcript")]


def read_games(
    source: GameSource,
    *,
    encoding: str | None = None,
    on_error: Callable[[InputError], object] | None = None,
    program: Program | None = None,
) -> Generator[Game, None, None]:
    """Yields the games of a file or a text, in any format that `outflank convert` reads.

    A string is a path if there is such a file, and otherwise the games themselves. A bad game does
    not stop the others: it is passed to `on_error`, or else an InputError after the last good game
    says what was wrong and where. A file or bytes are UTF-8, unless `encoding` names another.
    """
    argument, content = _as_argument_or_content(source)
    if isinstance(content, str):
        content, encoding = content.encode(errors="replace"), None
    options = flags({"to": "json", "encoding": encoding})
    words = [*command(program), "convert", "--json-errors", *options, "--", argument]
    with closing(json_objects(words, content, on_error)) as objects:
        yield from map(Game.from_json, objects)


def _as_argument_or_content(source: GameSource) -> tuple[str, str | bytes]:
    if isinstance(source, os.PathLike) or (isinstance(source, str) and os.path.exists(source)):
        os.stat(source)  # Raises as open() would.
        path = os.fspath(source)
        return "./-" if path == "-" else path, b""
    if isinstance(source, str) and source.isprintable() and len(source) < _LONGEST_ARGUMENT:
        return source, b""  # The program can tell a mistyped file name from a mistyped game.
    return "-", source if isinstance(source, str | bytes) else source.read()

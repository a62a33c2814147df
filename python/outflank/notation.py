"""Colours, moves and boards as text."""

import enum
import re
from collections.abc import Iterator

from outflank.errors import InputError


class Color(str, enum.Enum):
    """A side. It equals its name in lower case."""

    BLACK = "black"
    WHITE = "white"

    @property
    def other(self) -> "Color":
        return WHITE if self is BLACK else BLACK

    def __str__(self) -> str:
        return self.value


BLACK = Color.BLACK
WHITE = Color.WHITE

_SQUARE_NAMES = [column + row for row in "12345678" for column in "abcdefgh"]
_SQUARES = {name: square for square, name in enumerate(_SQUARE_NAMES)}
_PASS_SPELLINGS = ("pass", "pa", "ps", "--")


class Move(str):
    """A square such as "f5", or "pass". It is that string, read in any case."""

    __slots__ = ()

    def __new__(cls, text: str) -> "Move":
        name = text.strip().lower() if isinstance(text, str) else ""
        if name in _PASS_SPELLINGS:
            name = "pass"
        elif name not in _SQUARES:
            raise InputError(f"{text!r:.40} is not a square from a1 to h8, or a pass", "bad_move")
        return super().__new__(cls, name)

    @property
    def square(self) -> int | None:
        """From 0 for a1 by rows to 63 for h8. None for a pass."""
        return _SQUARES.get(self)


PASS = Move("pass")
MOVES = [Move(name) for name in _SQUARE_NAMES]

_MOVE_LIST_TOKEN = re.compile(
    r"(?P<move>[a-h][1-8](?!0)|pass|p[as]|--(?!-))"
    r"|\d\d?\s*[-:]\s*\d\d?\s*$"  # A final result.
    r"|\d\d?(?!\d)[.)]*"  # A move's number.
    r"|[\s,;.\ufeff]|-(?!-)"
    r"|(?P<stray>\S{1,20})",
    re.IGNORECASE,
)
_BOARD_FRAME = re.compile(r"A B C D E F G H|[\s1-8|\ufeff]")
_BOARD = re.compile(r"([-.X*BOW_]{64})([X*BOW]|BLACK|WHITE)(?:TOMOVE)?(?:;.*)?")
_CELL_SPELLINGS = str.maketrans("*BW._", "XXO--")
_DIGITS_TO_CELLS = str.maketrans("012", "-XO")


def parse_moves(text: str) -> Iterator[Move]:
    """The moves of a list such as "f5d6" or "1. F5 d6"."""
    for token in _MOVE_LIST_TOKEN.finditer(text):
        if token["move"]:
            yield Move(token["move"])
        elif token["stray"]:
            raise InputError(
                f"{token['stray']!r}, at character {token.start() + 1}, is not a move "
                "(and a board is 64 cells of X, O and -, then the side to move)",
                "bad_move",
            )


def normalise_board(text: str) -> str | None:
    """64 cells of X, O and -, a blank and the side; None if the text is not a board."""
    found = _BOARD.fullmatch(_BOARD_FRAME.sub("", text.upper()))
    return f"{found[1]} {found[2][0]}".translate(_CELL_SPELLINGS) if found else None


def format_board(black: int, white: int, turn: Color) -> str:
    # Reading binary digits as hexadecimal ones gives each square a digit to itself, with no loop.
    digits = int(f"{black:b}", 16) + 2 * int(f"{white:b}", 16)
    return f"{digits:064x}"[::-1].translate(_DIGITS_TO_CELLS) + (" X" if turn is BLACK else " O")

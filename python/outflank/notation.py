"""Colours and moves."""

import enum
from typing import SupportsIndex

from outflank import _native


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

PASS_NUMBER = 64


class Move(str):
    """A square such as "f5", or "pass". It is that string, read in any case or from its number."""

    __slots__ = ()

    def __new__(cls, text: str | SupportsIndex) -> "Move":
        return super().__new__(cls, _native.move_name(_native.move_number(text)))

    @property
    def square(self) -> int | None:
        """From 0 for a1 by rows to 63 for h8. None for a pass."""
        return None if self == PASS else _native.move_number(self)


PASS = Move("pass")

_native.use_objects([Move(number) for number in range(PASS_NUMBER + 1)], BLACK, WHITE)

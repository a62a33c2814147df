"""Asks a user's function for a move, and checks its answer."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import SupportsFloat, SupportsIndex, TypeAlias

from outflank.board import Board
from outflank.errors import IllegalMoveError, InputError
from outflank.info import Info
from outflank.notation import PASS, Move

_Move: TypeAlias = str | SupportsIndex | None
Bot: TypeAlias = Callable[[Board], _Move | Info | tuple[_Move, SupportsFloat]]


class BadCommandError(Exception):
    """The client's fault. It gets an error reply, whereas a fault of the bot ends the run."""


@dataclass(frozen=True)
class Player:
    bot: Bot
    name: str
    version: str

    def choose(self, board: Board) -> tuple[Move, float | None]:
        """A move and, if the bot gave one, its score. The bot is not asked where it has no move."""
        if board.legal_moves in ([], [PASS]):
            return PASS, None
        answer = self.bot(board.copy())
        if isinstance(answer, Info):
            answer = (answer.move, answer.score)
        move, score = answer if isinstance(answer, tuple) else (answer, math.nan)
        after = board.copy()
        try:
            after.push(move)
        except InputError as error:
            raise IllegalMoveError(f"the bot's answer to {board!r} is wrong: {error}") from None
        return after.pop(), float(score) if math.isfinite(score) else None

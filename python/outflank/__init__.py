"""Othello boards, and analysis by the Outflank engine on one machine or a cluster."""

from typing import TYPE_CHECKING

from outflank import _native
from outflank._program import find_program
from outflank.analysis import Analysis
from outflank.batch import analyse_many
from outflank.board import Board
from outflank.bot import run_bot
from outflank.engine import Engine
from outflank.errors import (
    AuthenticationError,
    BusyError,
    EngineDiedError,
    EngineError,
    IllegalMoveError,
    InputError,
    OutflankError,
)
from outflank.games import Game, read_games
from outflank.info import Info, Kind, Line
from outflank.limit import Limit
from outflank.notation import BLACK, PASS, WHITE, Color, Move
from outflank.review import Review, ReviewedMove, Totals
from outflank.score import Score
from outflank.solving import solve

if TYPE_CHECKING:
    from outflank.async_engine import AsyncAnalysis, AsyncEngine
else:

    def __getattr__(name: str) -> object:
        """Loading asyncio takes as long as loading all the rest, so only its users pay for it."""
        if name in ("AsyncAnalysis", "AsyncEngine"):
            from outflank import async_engine

            return getattr(async_engine, name)
        raise AttributeError(f"module 'outflank' has no attribute {name!r}")


__version__ = _native.version()

__all__ = [
    "BLACK",
    "PASS",
    "WHITE",
    "Analysis",
    "AsyncAnalysis",
    "AsyncEngine",
    "AuthenticationError",
    "Board",
    "BusyError",
    "Color",
    "Engine",
    "EngineDiedError",
    "EngineError",
    "Game",
    "IllegalMoveError",
    "Info",
    "InputError",
    "Kind",
    "Limit",
    "Line",
    "Move",
    "OutflankError",
    "Review",
    "ReviewedMove",
    "Score",
    "Totals",
    "analyse_many",
    "find_program",
    "read_games",
    "run_bot",
    "solve",
]

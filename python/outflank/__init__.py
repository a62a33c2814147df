"""Othello boards, and analysis by the Outflank engine on one machine or a cluster."""

from outflank._program import find_program
from outflank.analysis import Analysis
from outflank.batch import analyse_many
from outflank.board import Board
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

__all__ = [
    "BLACK",
    "PASS",
    "WHITE",
    "Analysis",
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
]

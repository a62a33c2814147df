"""Positions and settings as the engine's JSON requests."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from outflank.board import Board
from outflank.errors import EngineError, InputError
from outflank.limit import Limit
from outflank.notation import Move

Position: TypeAlias = Board | str | Iterable[str]

# A request stays under the engine's limit for a line, past which its error could not say which
# request it is for.
MAX_POSITION_CHARACTERS = 4096

# Costs the engine nothing, and so shows whether it is there and takes a request's settings.
FINISHED_GAME = "X" * 64 + " X"

_BARE_POSITION = re.compile(r"[-XO]{64} [XO]|(?:[a-hA-H][1-8])*")


def position_text(position: Position) -> str:
    """A move list or a board. A text is not judged yet, so that a bad one can be shown."""
    if isinstance(position, Board):
        return position.text()
    if isinstance(position, str):
        text = position.strip()
    elif isinstance(position, Iterable):
        text = "".join(map(Move, position))
    else:
        raise InputError(f"{position!r:.40} is not a Board, a board's text or a move list")
    if len(text) > MAX_POSITION_CHARACTERS:
        raise InputError(
            f"a position of {len(text)} characters is over the limit of {MAX_POSITION_CHARACTERS}",
            "too_large",
        )
    # JSON cannot carry the lone surrogates that stand for bytes of another encoding.
    return (
        text if text.isascii() else text.encode(errors="backslashreplace").decode().lstrip("\ufeff")
    )


def board_of(position: Position) -> Board:
    """The position itself if it is a Board, and otherwise a new one."""
    return position if isinstance(position, Board) else Board(position_text(position))


def engine_text(text: str) -> str:
    """Bare moves or a bare board, for a text in any spelling that Board reads."""
    return text if _BARE_POSITION.fullmatch(text) else Board(text).text()


def settings_members(limit: Limit | None, **options: Any) -> str:
    """The limit, and the options that are not None, as JSON members with a comma before each."""
    if not isinstance(limit, Limit | None):
        raise TypeError(f"the limit must be a Limit, such as Limit(depth=8), not {limit!r:.40}")
    settings = (limit or Limit()).given() | options
    return "".join(
        f',"{name}":{json_value(name, value)}'
        for name, value in settings.items()
        if value is not None
    )


def request_line(request_id: int, position: str, settings: str = "") -> str:
    """The position is an `engine_text`, which needs no escaping."""
    key = "board" if " " in position else "moves"
    return f'{{"id":{request_id},"{key}":"{position}"{settings}}}\n'


def parse_reply(line: bytes) -> dict[str, Any]:
    try:
        reply = json.loads(line)
    except ValueError:
        reply = None
    if not isinstance(reply, dict):
        raise EngineError(f"this is not an Outflank engine: it answered {line!r:.200}")
    return reply


def error_reply(error: InputError) -> Mapping[str, Any]:
    return {"error": {"code": error.code, "message": str(error)}}


def json_value(name: str, value: Any) -> str:
    try:
        # NumPy's numbers turn into Python's through item().
        return json.dumps(value, allow_nan=False, default=lambda number: number.item())
    except (AttributeError, ValueError):
        raise InputError(f"{name} cannot be {value!r:.40}") from None

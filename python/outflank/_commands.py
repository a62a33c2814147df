"""Runs one of the program's commands that print a JSON object for each game."""

import io
import tempfile
from collections.abc import Callable, Generator, Sequence
from typing import Any

from outflank._links import ChildProcess
from outflank._requests import parse_reply
from outflank.errors import InputError, error_from_exit

_BAD_INPUT_STATUS = 2
_MESSAGES_KEPT = 20


def json_objects(
    words: Sequence[str], stdin: bytes = b"", on_error: Callable[[InputError], object] | None = None
) -> Generator[dict[str, Any], None, None]:
    """What the command refuses goes to `on_error`, or is raised after the last object."""
    with tempfile.TemporaryFile() as given:
        given.write(stdin)
        given.seek(0)
        process = ChildProcess(words, stdin=given, merge_stderr=True)
    messages: list[str] = []
    count = 0
    try:
        for line in io.BufferedReader(process.stdout):
            if line.startswith(b"{") and line.endswith(b"\n"):
                yield parse_reply(line)
                continue
            message = line.decode(errors="replace").strip()
            if on_error and message.startswith("outflank: "):
                on_error(InputError(message.removeprefix("outflank: "), "bad_game"))
            elif (count := count + 1) <= _MESSAGES_KEPT:
                messages.append(message.removeprefix("outflank: "))
        status = process.wait()
    finally:
        process.kill()
    if count > _MESSAGES_KEPT:
        messages.append(f"and {count - _MESSAGES_KEPT} more")
    if status not in (0, _BAD_INPUT_STATUS):
        raise error_from_exit(status, "\n".join(messages))
    if status and messages:
        raise InputError("\n".join(messages), "bad_game")

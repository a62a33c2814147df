"""Runs one of the program's commands that print a JSON object for each game."""

import io
import tempfile
from collections.abc import Callable, Generator, Sequence
from typing import Any

from outflank._links import ChildProcess
from outflank._requests import parse_reply
from outflank.errors import InputError, OutflankError, error_from_exit, error_from_reply

_BAD_INPUT_STATUS = 2
_MESSAGES_KEPT = 20


def json_objects(
    words: Sequence[str], stdin: bytes = b"", on_error: Callable[[InputError], object] | None = None
) -> Generator[dict[str, Any], None, None]:
    """The words must include --json-errors.

    What the command refuses goes to `on_error`. Without that, one error is raised after the last
    object: it has the class and the code of the first, and the messages of them all.
    """
    with tempfile.TemporaryFile() as given:
        given.write(stdin)
        given.seek(0)
        process = ChildProcess(words, stdin=given, merge_stderr=True)
    first_error: OutflankError | None = None
    messages: list[str] = []
    count = 0
    try:
        for line in io.BufferedReader(process.stdout):
            if line.startswith(b"{") and line.endswith(b"\n"):
                fields = parse_reply(line)
                if "error" not in fields:
                    yield fields
                    continue
                error = error_from_reply(fields["error"])
                if on_error and isinstance(error, InputError):
                    on_error(error)
                    continue
                first_error = first_error or error
                message = str(error)
            else:
                message = line.decode(errors="replace").strip()
            if (count := count + 1) <= _MESSAGES_KEPT:
                messages.append(message)
        status = process.wait()
    finally:
        process.kill()
    if count > _MESSAGES_KEPT:
        messages.append(f"and {count - _MESSAGES_KEPT} more")
    if status not in (0, _BAD_INPUT_STATUS) or (status and messages and not first_error):
        raise error_from_exit(status, "\n".join(messages))
    if first_error:
        first_error.args = ("\n".join(messages),)
        raise first_error

"""The exceptions that the package raises."""

import signal
from collections.abc import Mapping
from typing import Any


class OutflankError(Exception):
    """The base of them all."""


class InputError(OutflankError, ValueError):
    """A bad position, limit, option or file. Nothing has changed, and the engine lives on.

    `code` is a stable word for programs, such as "illegal_move".
    """

    def __init__(self, message: str, code: str = "bad_input") -> None:
        super().__init__(message)
        self.code = code


class IllegalMoveError(InputError):
    """A move against the rules. The message lists the legal ones."""

    def __init__(self, message: str, code: str = "illegal_move") -> None:
        super().__init__(message, code)


class EngineError(OutflankError):
    """The engine cannot be started or reached, or did not answer as it should."""


class BusyError(EngineError):
    """The server is full. The same request may succeed later."""


class AuthenticationError(EngineError):
    """The server wants a token, or another one."""


class EngineDiedError(EngineError):
    """The engine's process ended, or the connection to it was lost.

    `returncode` is the exit status: minus the signal's number after a signal, and None for a
    server. `stderr` is the end of what the process wrote there.
    """

    def __init__(self, message: str, returncode: int | None = None, stderr: str = "") -> None:
        super().__init__(message)
        self.returncode = returncode
        self.stderr = stderr


def error_from_exit(returncode: int, stderr: str) -> EngineDiedError:
    if returncode < 0:
        cause = f"was ended by signal {-returncode} ({signal.strsignal(-returncode)})"
    else:
        cause = f"exited with status {returncode}"
    detail = f": {stderr.strip()}" if stderr.strip() else ""
    return EngineDiedError(f"the engine {cause}{detail}", returncode, stderr)


def error_from_reply(error: Mapping[str, Any]) -> OutflankError:
    """The exception for the "error" object of a reply."""
    code, message = error["code"], error["message"]
    match code:
        case "illegal_move":
            return IllegalMoveError(message)
        case "busy":
            return BusyError(message)
        case "unauthorized":
            return AuthenticationError(message)
        case "internal" | "out_of_memory":
            return EngineError(message)
    return InputError(message, code)

"""Checksums of the program and of the files that its command names, such as its weights."""

import functools
import hashlib
import os
import re
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from outflank._program import Program, command
from outflank.errors import EngineError, InputError

Checksums = dict[str, str]  # By a file's name in the command. The program's is under PROGRAM.

PROGRAM = "program"
_MAX_SCRIPT_BYTES = 1 << 16
_SHELL_SCRIPT = re.compile(r"#!.*sh\s*\n")
_LOG_OPTION = re.compile(r"""log[-_]file["']?[\s=:]+("[^"]*"|'[^']*'|.\S*)""")


def checksums_of(program: Program | None, flags: Sequence[str]) -> Checksums:
    """Of those that this machine has. A cluster's client need not have any."""
    try:
        name, *arguments = command(program)
    except EngineError:
        name, arguments = "", []
    arguments += flags
    inputs = [
        word
        for before, word in zip(["", *arguments], arguments, strict=False)
        if before != "--log-file"
    ]
    paths = {word: _file_or_program(word) for text in inputs for word in _possible_names(text)}
    paths[PROGRAM] = shutil.which(name) or ""
    for path in list(filter(_is_input, paths.values())):
        text = _script_or_config(path)
        locate = _file_or_program if _SHELL_SCRIPT.match(text) else str
        paths = {word: locate(word) for word in _possible_names(text)} | paths
    found = {}
    for word, path in paths.items():
        if _is_input(path):
            with suppress(OSError):
                status = os.stat(path)
                found[word] = _checksum(path, (status.st_ino, status.st_size, status.st_ctime_ns))
    return found


def changed_files(before: Mapping[str, str], now: Mapping[str, str]) -> list[str]:
    return [name for name, checksum in before.items() if now.get(name, checksum) != checksum]


def describe_change(names: Sequence[str]) -> str:
    return "another version of " + ", ".join(
        "the program" if name == PROGRAM else name for name in names
    )


class EngineFiles:
    """The files that all answers of one run must come from."""

    def __init__(self, program: Program | None, flags: Sequence[str]) -> None:
        self._program = program
        self._flags = flags
        self._checked_engines: set[bytes] = set()
        self.checksums = checksums_of(program, flags)

    def check_engine(self, token: bytes) -> None:
        """Raises InputError if the files have changed by the time of an engine's first answers."""
        if token in self._checked_engines:
            return
        changed = changed_files(self.checksums, checksums_of(self._program, self._flags))
        if not self._checked_engines:
            # What changes as the first engine starts, and is no option of ours, is a script's log.
            for name in set(changed) - {PROGRAM, *self._flags}:
                changed.remove(name)
                del self.checksums[name]
        self._checked_engines.add(token)
        if changed:
            raise InputError(f"the run began with {describe_change(changed)}", "engine_changed")


def _possible_names(text: str) -> Iterator[str]:
    """What stands between quotation marks, and each word of it."""
    for phrase in re.split(r"[\"'\n]", _LOG_OPTION.sub("", text)):
        yield from (phrase, phrase.partition("=")[2], *re.split(r"[\s=,;]+", phrase))


def _file_or_program(word: str) -> str:
    """A shell or a launcher such as `nice` finds the real engine on the PATH."""
    return word if os.path.isfile(word) else shutil.which(word) or ""


def _is_input(path: str) -> bool:
    return (
        not path.endswith(".log")
        and not path.startswith(("/dev/", "/proc/"))
        and os.path.isfile(path)
    )


def _script_or_config(path: str) -> str:
    """The text of a file that can name further files. Empty for any other."""
    with suppress(OSError), open(path, "rb") as file:
        content = file.read(_MAX_SCRIPT_BYTES)
        if len(content) < _MAX_SCRIPT_BYTES and content.lstrip().startswith((b"#!", b"{")):
            return os.fsdecode(content)
    return ""


@functools.lru_cache
def _checksum(path: str, _stamp: tuple[int, ...]) -> str:
    """The stamp changes with the file, and so keeps the cache from answering for an old one."""
    digest = hashlib.sha256()
    with open(path, "rb") as file:
        while block := file.read(1 << 20):
            digest.update(block)
    return digest.hexdigest()[:16]

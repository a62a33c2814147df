"""A file of JSON lines that only grows, and from which a later run resumes."""

import io
import json
import os
import sys
import weakref
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Any

from outflank.errors import InputError

_MAX_LINE_BYTES = 1 << 20
_BOM = b"\xef\xbb\xbf"

# A lock belongs to an open file, which a fork shares. An executor's workers would hold it on after
# the run, or after its death, so a fork closes its copies.
_locks: weakref.WeakSet[io.FileIO] = weakref.WeakSet()


def _close_locks() -> None:
    for lock in _locks:
        lock.close()


if sys.platform == "win32":
    import msvcrt

    def _set_lock(file: io.FileIO, held: bool) -> None:
        file.seek(1 << 40)  # Windows keeps readers out of what is locked, so lock no real byte.
        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK if held else msvcrt.LK_UNLCK, 1)

else:
    import fcntl

    os.register_at_fork(after_in_child=_close_locks)

    def _set_lock(file: io.FileIO, held: bool) -> None:
        fcntl.flock(file, (fcntl.LOCK_EX | fcntl.LOCK_NB) if held else fcntl.LOCK_UN)


class LineFile:
    """First read to its end with `rows`, then added to with `append`.

    Lines are only ever appended, so a kill or a full disk can cost no more than the last line.
    Each is an object that begins with its version, and then the key `first_key`.
    """

    def __init__(
        self, path: str | os.PathLike[str], writer: str, first_key: str, versions: Collection[int]
    ) -> None:
        self.path = os.fspath(path)
        self._writer = writer
        self._first_key = first_key
        self._versions = versions
        self._line_number = 0
        self._file = open(path, "a+b")  # noqa: SIM115
        self._lock = io.FileIO(path, "a")  # Unbuffered, so that closing it in a fork does no more.
        _locks.add(self._lock)
        try:
            _set_lock(self._lock, True)
        except (BlockingIOError, PermissionError):
            self.close()
            raise InputError(f"{self.path}: another run is writing to it", "locked") from None
        except OSError:
            pass  # Some cluster file systems have no locks.
        self._file.seek(0)

    def rows(self) -> Iterator[dict[str, Any]]:
        """The stored objects. After the last of them, a line that was cut off is dropped."""
        while line := self._file.readline(_MAX_LINE_BYTES):
            self._line_number += 1
            if not (text := line.removeprefix(_BOM).strip()):
                continue
            try:
                row = json.loads(text.decode())
            except (ValueError, RecursionError):
                if not self._is_cut_off(line):
                    raise self.refusal(f"this is not a row of {self._writer} in UTF-8") from None
                self._file.truncate(self._file.tell() - len(line))
                return
            if not isinstance(row, dict) or not {"version", self._first_key} <= row.keys():
                raise self.foreign_row()
            if row["version"] not in list(self._versions):
                newest = max(self._versions)
                raise self.refusal(f"the row has version {row['version']!r:.20}, not {newest}")
            yield row
            if not line.endswith(b"\n"):
                self.append(b"\n")

    def append(self, data: bytes) -> None:
        try:
            while data:
                data = data[os.write(self._file.fileno(), data) :]
        except OSError as error:
            raise OSError(error.errno, error.strerror, self.path) from None
        self._file.seek(0, os.SEEK_END)

    def close(self) -> None:
        self._file.close()
        with suppress(OSError, ValueError):  # A fork made just now may still have its copy.
            _set_lock(self._lock, False)
        self._lock.close()

    def refusal(self, cause: str) -> InputError:
        """The error for the row that was read last."""
        return InputError(
            f"{self.path}, line {self._line_number}: {cause}; "
            "to start afresh, choose another output file",
            "cannot_resume",
        )

    def foreign_row(self) -> InputError:
        return self.refusal(f"this is not a row of {self._writer}")

    def _is_cut_off(self, line: bytes) -> bool:
        """Whether this is the last line, begun by us. A power cut can leave zeros after it."""
        if line.endswith(b"\n") or len(line) == _MAX_LINE_BYTES:
            return False
        starts = (f'{{"version":{n},"{self._first_key}":'.encode() for n in self._versions)
        return any(start.startswith(line.rstrip(b"\0")[: len(start)]) for start in starts)

"""The output file of `analyse_many`: a JSON line for each row, from which a later run resumes."""

import fcntl
import io
import json
import os
import weakref
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from outflank._engine_files import EngineFiles, changed_files, describe_change
from outflank.errors import InputError

VERSION = 1
_LINE_START = b'{"version":%d,"position":' % VERSION
_MAX_LINE_BYTES = 1 << 20
_BOM = b"\xef\xbb\xbf"

# A lock belongs to an open file, which a fork shares. An executor's workers would hold it on after
# the run, or after its death, so a fork closes its copies.
_locks: weakref.WeakSet[io.FileIO] = weakref.WeakSet()


def _close_locks() -> None:
    for lock in _locks:
        lock.close()


os.register_at_fork(after_in_child=_close_locks)


class ResultsFile:
    """First read to its end with `recall`, then added to with `append`.

    Rows are only ever appended, so a kill or a full disk can cost no more than the last line,
    which is then analysed again. Each line holds the settings and the checksums of the engine's
    files, so that runs cannot be mixed.
    """

    def __init__(self, path: str | os.PathLike[str], settings: str, files: EngineFiles) -> None:
        self._path = os.fspath(path)
        self._settings = json.loads(settings)
        self._settings_text = settings
        self._files = files
        self._line_number = 0
        self._file = open(path, "a+b")  # noqa: SIM115
        self._lock = io.FileIO(path, "a")  # Unbuffered, so that closing it in a fork does no more.
        _locks.add(self._lock)
        try:
            fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            self.close()
            raise InputError(f"{self._path}: another run is writing to it", "locked") from None
        except OSError:
            pass  # Some cluster file systems have no locks.
        self._file.seek(0)

    def recall(self, position: str) -> dict[str, Any] | None:
        """The next stored reply, which must be for this position. None after the last."""
        while line := self._file.readline(_MAX_LINE_BYTES):
            self._line_number += 1
            if not (text := line.removeprefix(_BOM).strip()):
                continue
            try:
                row = json.loads(text.decode())
            except (ValueError, RecursionError):
                if not _is_cut_off(line):
                    raise self._refusal("this is not a row of analyse_many in UTF-8") from None
                self._file.truncate(self._file.tell() - len(line))
                break
            self._check(row, position)
            if not line.endswith(b"\n"):
                self._write(b"\n")
            return dict(row)
        return None

    def append(self, positions: Sequence[str], replies: Sequence[bytes]) -> None:
        checksums = json.dumps(self._files.checksums, separators=(",", ":"))
        origin = f',"settings":{self._settings_text},"checksums":{checksums},'.encode()
        self._write(
            b"".join(
                b"%b%b%b%b\n" % (_LINE_START, json.dumps(position).encode(), origin, reply[1:])
                for position, reply in zip(positions, replies, strict=True)
            )
        )

    def close(self) -> None:
        self._file.close()
        with suppress(OSError, ValueError):  # A fork made just now may still have its copy.
            fcntl.flock(self._lock, fcntl.LOCK_UN)
        self._lock.close()

    def _write(self, data: bytes) -> None:
        try:
            while data:
                data = data[os.write(self._file.fileno(), data) :]
        except OSError as error:
            raise OSError(error.errno, error.strerror, self._path) from None
        self._file.seek(0, os.SEEK_END)

    def _check(self, row: Any, position: str) -> None:
        if not isinstance(row, dict) or not {"version", "position", "settings"} <= row.keys():
            raise self._refusal("this is not a row of analyse_many")
        if row["version"] != VERSION:
            raise self._refusal(f"the row has version {row['version']!r:.20}, not {VERSION}")
        if row["settings"] != self._settings:
            raise self._refusal(f"the row was made with {row['settings']}, not {self._settings}")
        checksums = row.get("checksums", {})  # Release 1.0 stored none.
        if not isinstance(checksums, dict):
            raise self._refusal("this is not a row of analyse_many")
        if changed := changed_files(checksums, self._files.checksums):
            raise self._refusal(f"the row was made with {describe_change(changed)}")
        if row["position"] != position:
            raise self._refusal(f"the row is for {row['position']!r}, not {position!r}")

    def _refusal(self, cause: str) -> InputError:
        return InputError(
            f"{self._path}, line {self._line_number}: {cause}; "
            "to start afresh, choose another output file",
            "cannot_resume",
        )


def _is_cut_off(line: bytes) -> bool:
    """Whether this is the file's last line, begun by us. A power cut can leave zeros after it."""
    if line.endswith(b"\n") or len(line) == _MAX_LINE_BYTES:
        return False
    return _LINE_START.startswith(line.rstrip(b"\0")[: len(_LINE_START)])

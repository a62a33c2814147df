"""The output file of `analyse_many`: a JSON line for each row, from which a later run resumes."""

import json
import os
import warnings
from collections.abc import Sequence
from typing import Any

from outflank._engine_files import EngineFiles, changed_files, describe_change
from outflank._line_file import LineFile

VERSION = 2
_LINE_START = b'{"version":%d,"position":' % VERSION

# The versions differ only in what a row was made with where its settings say nothing.
_DEFAULTS: dict[int, dict[str, Any]] = {1: {"book": True, "wld_empties": 13}, 2: {"book": False}}


class ResultsFile:
    """First read to its end with `recall`, then added to with `append`.

    Each line holds the settings and the checksums of the engine's files, so that runs cannot be
    mixed.
    """

    def __init__(self, path: str | os.PathLike[str], settings: str, files: EngineFiles) -> None:
        self._settings = json.loads(settings)
        self._settings_text = settings
        self._files = files
        self._has_warned = False
        self._file = LineFile(path, "analyse_many", "position", _DEFAULTS)
        self._rows = self._file.rows()

    def recall(self, position: str) -> dict[str, Any] | None:
        """The next stored reply, which must be for this position. None after the last."""
        if (row := next(self._rows, None)) is not None:
            self._check(row, position)
            self._warn_if_no_label(row)
        return row

    def append(self, positions: Sequence[str], replies: Sequence[bytes]) -> None:
        checksums = json.dumps(self._files.checksums, separators=(",", ":"))
        origin = f',"settings":{self._settings_text},"checksums":{checksums},'.encode()
        self._file.append(
            b"".join(
                b"%b%b%b%b\n" % (_LINE_START, json.dumps(position).encode(), origin, reply[1:])
                for position, reply in zip(positions, replies, strict=True)
            )
        )

    def close(self) -> None:
        self._file.close()

    def _check(self, row: dict[str, Any], position: str) -> None:
        settings = row.get("settings")
        checksums = row.get("checksums", {})  # Release 1.0 stored none.
        if not isinstance(settings, dict) or not isinstance(checksums, dict):
            raise self._file.foreign_row()
        defaults = _DEFAULTS[row["version"]]
        if defaults | settings != defaults | self._settings:
            raise self._file.refusal(f"the row was made with {settings}, not {self._settings}")
        if changed := changed_files(checksums, self._files.checksums):
            raise self._file.refusal(f"the row was made with {describe_change(changed)}")
        if row["position"] != position:
            raise self._file.refusal(f"the row is for {row['position']!r}, not {position!r}")

    def _warn_if_no_label(self, row: dict[str, Any]) -> None:
        """Stored rows are never changed, so one of release 1.0 may be of a kind not asked for."""
        setting = {"book": "book", "wld": "wld_empties"}.get(str(row.get("kind")))
        if (
            row["version"] == 1
            and setting
            and not (self._settings.get(setting) or self._has_warned)
        ):
            self._has_warned = True
            warnings.warn(
                f"{self._file.path} has rows of the kinds 'book' or 'wld' from release 1.0. They "
                "are yielded as they are stored; to search them again, choose another output file",
                stacklevel=4,
            )

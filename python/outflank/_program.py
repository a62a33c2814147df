"""Finding the `outflank` program, and spelling its command line."""

import os
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TypeAlias

from outflank.errors import EngineError

Program: TypeAlias = str | os.PathLike[str] | Sequence[str]
Option: TypeAlias = str | float | os.PathLike[str] | None


def find_program() -> str:
    """$OUTFLANK_BIN; else the program built or installed with this package; else the PATH's."""
    if named := os.environ.get("OUTFLANK_BIN"):
        return named
    packages = Path(__file__).resolve().parent.parent
    if (packages.parent / "CMakeLists.txt").is_file():
        candidates = [packages.parent / "build" / "outflank"]
    else:
        # The second place is that of `pip install --target`, whose record of the program is wrong.
        candidates = [*_installed_programs(packages), packages / "bin" / "outflank"]
    for candidate in [*map(str, candidates), "outflank"]:
        if found := shutil.which(candidate):
            return found
    raise EngineError(
        "cannot find the outflank program: install the package with pip, build it with tools/run, "
        "or set OUTFLANK_BIN to its path"
    )


def command(program: Program | None) -> list[str]:
    if program is None:
        return [find_program()]
    if isinstance(program, str | os.PathLike):
        return [os.fspath(program)]
    return [os.fspath(word) for word in program]


def flags(options: Mapping[str, Option]) -> list[str]:
    """`book_margin=2` is --book-margin 2, and `book=False` is --no-book."""
    words = []
    for name, value in options.items():
        flag = name.replace("_", "-")
        if value is False:
            words.append(f"--no-{flag}")
        elif value is True:
            words += [] if name == "book" else [f"--{flag}"]
        elif value is not None:
            words += [f"--{flag}", str(value)]
    return words


def cannot_start(words: Sequence[str], error: OSError) -> EngineError:
    return EngineError(f"cannot start {words[0]}: {error.strerror}")


def _installed_programs(packages: Path) -> list[Path]:
    from importlib import metadata  # Slow to import, and needed only here.

    return [
        Path(str(file.locate()))
        for distribution in metadata.distributions(name="outflank", path=[str(packages)])
        for file in distribution.files or []
        if file.name in ("outflank", "outflank.exe")
    ]

#!/usr/bin/env python3
"""Holds every include to the arrows between rooms that docs/architecture.md draws.

It also keeps the headers of operating systems in pairs of files, NAME_posix and NAME_windows.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

# Each room, and the rooms that it may use. It may also use all that those may.
ARROWS: dict[str, list[str]] = {
    "engine/rules": [],
    "engine": ["engine/rules"],
    "book/io": ["engine/rules"],
    "book/games": ["book/io"],
    "book/opening": ["book/games", "engine"],
    "book/database": ["book/games"],
    "book/analysis": ["book/opening"],
    "protocol/json": ["book/analysis"],
    "protocol/c": ["protocol/json"],
    "python/native": ["protocol/json"],
    "protocol/wasm": ["protocol/c"],
    "protocol/session": ["protocol/json"],
    "protocol/dialects": ["protocol/session"],
    "protocol/net": ["protocol/dialects"],
    "protocol/client": ["protocol/net"],
    "tools/terminal": ["book/io"],
    "tools/cli": ["protocol/session"],
    "tools/match": ["protocol/client", "tools/terminal"],
    "tools/ggs": ["protocol/net"],
    "tools/play": ["book/analysis", "tools/terminal"],
    "tools/train": ["book/analysis", "tools/terminal"],
    "tools/study": ["protocol/net", "book/database"],
    "tools/commands": [
        f"tools/{room}" for room in ("cli", "ggs", "match", "play", "study", "train")
    ],
}
TOP_FOLDERS = ("engine", "book", "protocol", "tools", "python")
# Headers with a suffix that every system has: those of the libraries and of the compiler.
PORTABLE_HEADER = re.compile(
    r"(boost(?!/asio/(posix|windows)/)|CLI|emscripten|fast_float|fmt|nanobind|nlohmann|spdlog)/.*"
    r"|(arm_neon|cpuid|emscripten|immintrin|sqlite3|wasm_simd128)\.h"
)


def room_of(path: str) -> str | None:
    return max((room for room in ARROWS if path.startswith(room + "/")), key=len, default=None)


def usable_from(room: str) -> set[str]:
    return {room}.union(*map(usable_from, ARROWS[room]))


def system_of(path: str) -> str | None:
    return next((system for system in ("posix", "windows") if f"_{system}." in path), None)


def system_faults(root: Path, name: str) -> Iterator[str]:
    system = system_of(name)
    text = (root / name).read_text()
    for opening, header in re.findall(r'^#\s*include ([<"])(.+?)[>"]', text, re.MULTILINE):
        if opening == '"' and system_of(header) not in (None, system):
            yield f"{name} includes {header}, which is for another system"
        if (
            opening == "<"
            and "." in header
            and not system
            and not PORTABLE_HEADER.fullmatch(header)
        ):
            yield f"{name} includes {header}, as only a *_posix or *_windows file may"
    if system == "posix" and name.endswith(".cpp"):
        twin = name.replace("_posix.", "_windows.")
        if not (root / twin).is_file():
            yield f"{name} has no {twin}"


def faults(root: Path) -> Iterator[str]:
    for file in sorted(file for top in TOP_FOLDERS for file in (root / top).rglob("*.[ch]pp")):
        name = file.relative_to(root).as_posix()
        yield from system_faults(root, name)
        room = room_of(name)
        if room is None:
            yield f"{name} is in no room"
            continue
        for header in re.findall(r'^#include "(.+)"', file.read_text(), re.MULTILINE):
            if not header.startswith("embedded/") and room_of(header) not in usable_from(room):
                yield f"{name} includes {header}, which {room} may not use"


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path.cwd())) or None)

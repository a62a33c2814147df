#!/usr/bin/env python3
"""Gives each reader an input of a usual size and one ten times as large, and compares the costs.

It needs GNU time.
"""

import json
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[3] / "python"))

from random_games import random_games

from outflank import find_program

Content = Callable[[int], bytes]  # Of 1 or 10 times the usual size.


GAMES = random_games(100)


def repeated(lines: list[str], count: int) -> Content:
    return lambda scale: ("\n".join(lines) + "\n").encode() * (scale * count // len(lines))


def converted(to: str) -> Content:
    words = [find_program(), "convert", "-", "--to", to]
    hundred = subprocess.check_output(words, input="\n".join(GAMES).encode())
    return lambda scale: hundred * 50 * scale


def one_game(start: str, filler: str, end: str) -> Content:
    """The larger is just within the limit for a game."""
    return lambda scale: (start + filler * (100_000 * scale // len(filler)) + end).encode()


def book(scale: int) -> bytes:
    lines = [
        {"moves": GAMES[n % 100][: 20 + n % 40 * 2], "score": 1} for n in range(20_000 * scale)
    ]
    return json.dumps({"format": "outflank-book", "version": 1, "lines": lines}).encode()


CONVERT = ["convert", "-", "--to", "transcript"]
QUICK = ["--hash", "1", "--depth", "1", "--threads", "1"]
ENDINGS = [game[:104] for game in GAMES]
CASES: dict[str, tuple[list[str], Content]] = {
    **{f"games in {to}": (CONVERT, converted(to)) for to in ("ggf", "sgf", "pgn", "json", "obf")},
    "move lists": (CONVERT, repeated(GAMES, 5_000)),
    "a PGN comment": (CONVERT, one_game('[Event "x"]\n1. f5 {', "a\n", "} *\n")),
    "SGF variations": (CONVERT, one_game("(;GM[2];B[fe]", "\n(;W[df])", ")")),
    "GGF tags": (CONVERT, one_game("(;GM[Othello]", "C[a]", ";)")),
    "a JSON game's list": (CONVERT, one_game('{"moves": "f5", "x": [', "1,", "1]}")),
    "a book's lines": (["book", "check", "-"], book),
    "book import": (["book", "import", "-", "--out", "/dev/null"], repeated(GAMES, 5_000)),
    "analyse": (["analyse", "-", *QUICK], repeated([game[:40] for game in GAMES], 2_000)),
    "solve": (["solve", "-", *QUICK], repeated(ENDINGS, 2_000)),
    "JSON requests": (QUICK, repeated([f'{{"moves": "{game[:40]}"}}' for game in GAMES], 2_000)),
    "GTP commands": (QUICK, repeated(["play b f5", "undo"], 20_000)),
    "NBoard commands": (QUICK, repeated(["set game (;GM[Othello];)", "move f5"], 20_000)),
}


def cost(words: list[str], content: bytes) -> tuple[float, float]:
    """CPU seconds, and megabytes at the peak."""
    with tempfile.TemporaryFile() as source:
        source.write(content)
        source.seek(0)
        done = subprocess.run(
            ["/usr/bin/time", "-f", "%U %S %M", find_program(), *words],
            stdin=source,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            check=True,
        )
    user, system, kilobytes = map(float, done.stderr.split()[-3:])
    return user + system, kilobytes / 1024


def main() -> None:
    for label, (words, content) in CASES.items():
        (seconds, size), (more_seconds, more_size) = (cost(words, content(n)) for n in (1, 10))
        print(
            f"{label:<20} {seconds:5.2f} s to {more_seconds:5.2f} s,"
            f" {size:3.0f} MB to {more_size:3.0f} MB"
        )


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Times convert, the loading of books, start-up and review. Name some, or get all four.

It needs NumPy, which .venv has, and GNU time.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import reduce
from operator import or_
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

sys.path.insert(0, str(Path(__file__).resolve().parents[3] / "python"))

from random_games import random_games

from outflank import Board, Engine, Limit, find_program

Bits = NDArray[np.uint64]

GAMES = 100_000
FORMATS = ("transcript", "ggf", "sgf", "pgn", "json")


def measure(label: str, *arguments: object, stdin: str = "", out: Path | None = None) -> None:
    """GNU time gives the peak memory, which in a child of this script would count the script's."""
    command = ["/usr/bin/time", "-f", "%U %S %M", find_program(), *map(str, arguments)]
    with open(out or os.devnull, "w") as output:
        start = time.perf_counter()
        done = subprocess.run(
            command, input=stdin, stdout=output, stderr=subprocess.PIPE, text=True, check=True
        )
        wall = time.perf_counter() - start
    user, system, kilobytes = map(float, done.stderr.split()[-3:])
    print(f"{label:<34} {wall:7.3f} s, CPU {user + system:6.2f} s, {kilobytes / 1024:4.0f} MB")


def convert(folder: Path) -> None:
    """Each format is written from the one before, so that all are both read and written."""
    games = [{"black": "Zoë", "white": "Ann", "moves": moves} for moves in random_games(500)]
    source = folder / "games.json"
    source.write_text("".join(json.dumps(game) + "\n" for game in games) * (GAMES // len(games)))
    for to in FORMATS:
        target = folder / f"converted.{to}"
        label = f"{GAMES} games, {source.suffix[1:]} to {to}"
        measure(label, "convert", source, "--to", to, out=target)
        source = target


def random_lines(count: int, moves: int) -> list[str]:
    """All at once, on arrays of bitboards. A line that meets a pass is dropped."""
    generator = np.random.default_rng(1)
    player = np.full(count, 0x0000000810000000, np.uint64)
    opponent = np.full(count, 0x0000001008000000, np.uint64)
    squares = np.zeros((count, moves), np.uint8)

    def runs(origin: Bits) -> Iterator[tuple[Bits, Bits]]:
        """In each direction, the opponent's discs next to `origin`, and one step on from them."""
        for distance in (1, 7, 8, 9):
            inner = opponent if distance == 8 else opponent & np.uint64(0x7E7E7E7E7E7E7E7E)
            for shift in (np.left_shift, np.right_shift):
                run = shift(origin, distance) & inner
                for _ in range(5):
                    run |= shift(run, distance) & inner
                yield run, shift(run, distance)

    for ply in range(moves):
        legal = reduce(or_, (beyond for _, beyond in runs(player))) & ~(player | opponent)
        later = legal & (~np.uint64(0) << generator.integers(0, 64, count, np.uint64))
        choices: Bits = np.where(later != 0, later, legal)
        move = choices & (~choices + np.uint64(1))
        flips = reduce(or_, (run * (beyond & player != 0) for run, beyond in runs(move)))
        player, opponent = opponent ^ flips, player ^ flips ^ move
        squares[:, ply] = np.bitwise_count(move - np.uint64(1))
    squares = squares[(squares < 64).all(axis=1)]
    text = np.stack([squares % 8 + ord("a"), squares // 8 + ord("1")], axis=2).tobytes().decode()
    return [text[at : at + 2 * moves] for at in range(0, len(text), 2 * moves)]


def load(folder: Path) -> None:
    """Random lines share few positions, so they cost more than those of a real book."""
    for count in (200_000, 2_000_000):
        lines = sorted(random_lines(count + count // 100, 16)[:count])
        entries = (
            f'{{"moves": "{line}", "score": {n % 9 - 4.25}}}' for n, line in enumerate(lines)
        )
        book = folder / "book.json"
        head = '{"format": "outflank-book", "version": 1, "lines": [\n'
        book.write_text(head + ",\n".join(entries) + "]}")
        measure(f"a book of {len(lines)} lines", "book", "check", book)


def startup(_: Path) -> None:
    for _round in range(3):
        measure("start and a book move", stdin="genmove b\n")


def review(_: Path) -> None:
    """Games that the engine plays at depth 4 from short openings."""
    for opening in ("f5d6c3d3c4", "f5f6e6f4e3", "f5f4e3f6d3"):
        board = Board(opening)
        with Engine.start() as engine:
            while board.legal_moves:
                board.push(str(engine.analyse(board, Limit(depth=4), book=False).move))
        label = f"review of {len(board.transcript()) // 2} moves at level 13"
        measure(label, "review", board.transcript(), "--level", 13, "--threads", 2)


def main() -> None:
    parts = {part.__name__: part for part in (convert, load, startup, review)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="|".join(parts))
    names = parser.parse_args().parts or parts
    if unknown := set(names) - set(parts):
        parser.error(f"there is no {unknown.pop()}")
    for name in names:
        with tempfile.TemporaryDirectory() as folder:
            parts[name](Path(folder))


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Measures the Python package's compiled parts, each beside its peer, by CPU time on one core.

Random games through Board are compared with PyPI's rust-reversi, which has to be installed. The
arrays need NumPy. Rivals take turns, and each ratio is the median of the rounds.
"""

import argparse
import importlib
import itertools
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[3] / "python"))

import numpy as np
from analyse_many import timed
from random_games import random_positions

from outflank import Board, Engine, Limit, find_program
from outflank.arrays import Boards


def compare(title: str, count: int, rounds: int, rivals: dict[str, Callable[[], object]]) -> None:
    """Each rival does `count` of the same things. The first is the one to beat."""
    rows = [[timed(work).cpu for work in rivals.values()] for _ in range(rounds)]
    print(title)
    for column, name in enumerate(rivals):
        rate = count / statistics.median(row[column] for row in rows)
        ratio = statistics.median(row[0] / row[column] for row in rows)
        print(f"  {name:<34}{rate:>12,.0f} a second, {ratio:.2f} times the first")


def random_games(games: int, rounds: int) -> None:
    rust_reversi = importlib.import_module("rust_reversi")
    choice = random.Random(1).choice

    def theirs() -> None:
        for _ in range(games):
            board = rust_reversi.Board()
            while True:  # Of the loops that it allows, this one makes the fewest calls.
                if moves := board.get_legal_moves_vec():
                    board.do_move(choice(moves))
                elif board.is_game_over():
                    break
                else:
                    board.do_pass()

    def by_name() -> None:
        for _ in range(games):
            board = Board()
            while moves := board.legal_moves:
                board.push(choice(moves))

    def by_number() -> None:
        for _ in range(games):
            board = Board()
            while squares := board.legal_squares():
                board.push(choice(squares))

    rivals = {
        "rust-reversi": theirs,
        "Board, moves by name": by_name,
        "Board, by number": by_number,
    }
    compare("Random games:", games, rounds, dict(rivals))


def steps(games: int, rounds: int) -> None:
    """No game stands still, since each starts again as soon as it ends."""
    boards, rng, plies = Boards.start(games), np.random.default_rng(1), 600

    def play(*views: Callable[[], object]) -> None:
        for _ in range(plies):
            for view in views:
                view()
            boards.push(boards.choose(rng=rng))
            boards.reset(boards.is_game_over())

    rivals: dict[str, Callable[[], object]] = {
        "choose, push and reset": play,
        "and legal_mask": lambda: play(boards.legal_mask),
        "and planes too": lambda: play(boards.legal_mask, boards.planes),
    }
    compare(f"Moves in {games} games at once:", games * plies, rounds, rivals)


def labels(count: int, depth: int, rounds: int) -> None:
    texts = list(itertools.islice(random_positions(), count))
    with tempfile.TemporaryDirectory() as folder:
        positions, replies = Path(folder, "positions.obf"), Path(folder, "replies.jsonl")
        positions.write_text("".join(f"{text}\n" for text in texts))

        def command() -> None:
            options = ["--depth", str(depth), "--threads", "1", "--no-book", "--json"]
            with replies.open("w") as file:
                words = [find_program(), "analyse", str(positions), *options]
                subprocess.run(words, stdout=file, check=True)

        def arrays() -> None:
            scores[:] = Boards.of(texts).analyse(Limit(depth=depth), workers=1).scores

        scores = np.empty(count, np.float32)
        rivals = {"outflank analyse": command, "Boards.of and analyse": arrays}
        compare(f"Labels at depth {depth}:", count, rounds, dict(rivals))
        for score, reply in zip(scores, map(json.loads, replies.open()), strict=True):
            if reply["kind"] != "wld" and score != np.float32(reply["score"]):
                sys.exit("Boards.analyse and the command disagree")


def requests(count: int) -> None:
    """By the clock, since waking another thread or process is most of the cost."""
    limit, board = Limit(depth=1), Board("f5d6c3d3c4f4f6f3")
    print("A request at depth 1:")
    for name, engine in (("Engine.start", Engine.start()), ("Engine.embedded", Engine.embedded())):
        with engine:
            waits = []
            for _ in range(count):
                started = time.perf_counter()
                engine.analyse(board, limit, book=False)
                waits.append(time.perf_counter() - started)
        print(f"  {name:<34}{statistics.median(waits) * 1e6:>12,.0f} microseconds")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--positions", type=int, default=10_000, help="how many to label")
    parser.add_argument("--depth", type=int, default=6)
    given = parser.parse_args()
    random_games(10_000, given.rounds)
    steps(4096, given.rounds)
    labels(given.positions, given.depth, given.rounds)
    requests(2000)


if __name__ == "__main__":
    main()

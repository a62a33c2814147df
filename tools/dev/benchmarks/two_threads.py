#!/usr/bin/env python3
"""Prints how much sooner two threads reach a depth than one, on midgame positions of real games.

Each position is searched by all engines, in a random order, so that a machine whose speed drifts
treats them alike. The engines keep running, as they do in a GUI. Leave two cores idle for this.
"""

import argparse
import random
import statistics
import sys
from contextlib import ExitStack
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[3] / "python"))

from outflank import Board, Engine, Info, Limit, read_games

EMPTIES = range(36, 49)
RESAMPLES = 1000


def midgame_boards(games: Path, count: int) -> list[Board]:
    """One from each of so many games."""
    chooser = random.Random(1)
    boards = []
    for game in chooser.sample(list(read_games(games)), count):
        board, empties = game.board(), chooser.choice(EMPTIES)
        while board.empties < empties:
            board.pop()
        boards.append(board)
    return boards


def search_in_turns(engines: list[Engine], boards: list[Board], depth: int) -> list[list[Info]]:
    chooser = random.Random(1)
    answers: dict[Engine, list[Info]] = {engine: [] for engine in engines}
    for board in boards:
        for engine in chooser.sample(engines, len(engines)):
            answers[engine].append(engine.analyse(board, Limit(depth=depth), book=False))
    return list(answers.values())


def speed_up(pairs: list[tuple[Info, Info]]) -> float:
    return sum(one.seconds for one, _ in pairs) / sum(two.seconds for _, two in pairs)


def summary(alone: list[Info], shared: list[Info]) -> str:
    pairs = list(zip(alone, shared, strict=True))
    chooser = random.Random(1)
    resampled = [speed_up(chooser.choices(pairs, k=len(pairs))) for _ in range(RESAMPLES)]
    low, *_, high = statistics.quantiles(resampled, n=40)
    seconds = statistics.fmean(info.seconds for info in alone)
    nodes = sum(info.nodes for info in shared) / sum(info.nodes for info in alone)
    return f"{seconds:.2f} s | {speed_up(pairs):.2f} ({low:.2f} to {high:.2f}) | {nodes:.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path, help="a file of games in any format")
    parser.add_argument("--programs", nargs="+", default=["build/outflank"])
    parser.add_argument("--depth", type=int, default=27)
    parser.add_argument("--positions", type=int, default=400)
    options = parser.parse_args()
    boards = midgame_boards(options.games, options.positions)
    with ExitStack() as stack:
        engines = [
            stack.enter_context(Engine.start(program, threads=threads))
            for program in options.programs
            for threads in (1, 2)
        ]
        answers = search_in_turns(engines, boards, options.depth)
    print("| Program | One thread | Speed-up of two | Nodes against one |\n|---|---|---|---|")
    for program, alone, shared in zip(options.programs, answers[::2], answers[1::2], strict=True):
        print(f"| {program} | {summary(alone, shared)} |")


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Reviews real games at the defaults, times that, and checks the late marks with `solve`.

A mark is false if the marked move is a best move. It exits with 1 if there is one.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from typing import Any

SOLVED_EMPTIES = 22
MISTAKE_DISCS = 2


def output_lines(command: list[str], lines: list[str]) -> list[str]:
    text = "".join(line + "\n" for line in lines)
    return subprocess.check_output(command, input=text, text=True).splitlines()


def children_cpu_seconds() -> float:
    times = os.times()
    return times.children_user + times.children_system


def late_marks(review: dict[str, Any]) -> list[dict[str, Any]]:
    """The moves with few empties that are marked as mistakes or named as the turn."""
    return [
        move
        for move in review["moves"]
        if move["move"] != "pass"
        and move["board"][:64].count("-") <= SOLVED_EMPTIES
        and (move["loss"] >= MISTAKE_DISCS or move["number"] == review["turning_move"])
    ]


def true_losses(program: str, moves: list[dict[str, Any]]) -> list[float]:
    """Solves the position before each move and the one after it, each on its own."""
    if not moves:
        return []
    before = [move["board"] for move in moves]
    games = [json.dumps({"board": move["board"], "moves": move["move"]}) for move in moves]
    after = [row[:66] for row in output_lines([program, "convert", "-", "--to", "obf"], games)]
    replies = output_lines([program, "solve", "-", "--json"], before + after)
    for_black = [
        json.loads(reply)["score"] * (1 if board.endswith("X") else -1)
        for board, reply in zip(before + after, replies, strict=True)
    ]
    return [abs(for_black[at] - for_black[at + len(moves)]) for at in range(len(moves))]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", help="a file of games in any format")
    parser.add_argument("count", type=int, help="how many to review, spread evenly over the file")
    parser.add_argument("--outflank", default="build/outflank", help="the program")
    options = parser.parse_args()

    games = output_lines([options.outflank, "convert", options.games, "--to", "json"], [])
    games = games[:: max(len(games) // options.count, 1)][: options.count]
    cpu_start, start = children_cpu_seconds(), time.monotonic()
    printed = output_lines([options.outflank, "review", "-", "--json"], games)
    cpu, wall = children_cpu_seconds() - cpu_start, time.monotonic() - start
    reviews = [json.loads(line) for line in printed]
    print(f"{len(reviews)} games: {wall / len(reviews):.2f} s a game,", end=" ")
    print(f"{cpu / len(reviews):.2f} s of CPU time", flush=True)

    marks = [move for review in reviews for move in late_marks(review)]
    losses = true_losses(options.outflank, marks)
    wrong = [(move, loss) for move, loss in zip(marks, losses, strict=True) if loss != move["loss"]]
    for move, loss in wrong:
        print(f"{move['board']}: {move['move']} loses {loss}, not {move['loss']}")
    print(f"{len(marks)} marked moves with {SOLVED_EMPTIES} or fewer empties:", end=" ")
    print(f"{losses.count(0)} are best moves, and {len(wrong)} have a wrong loss")
    return 1 if 0 in losses else 0


if __name__ == "__main__":
    sys.exit(main())

#!/usr/bin/env python3
"""Finds which way each of the search's knobs should move, without games. The same command resumes.

    cmake --preset tuning && cmake --build --preset tuning
    PYTHONPATH=python tools/dev/benchmarks/knob_slopes.py build/slopes.json --nodes 100000

Each round moves every knob up or down at random. That engine and its opposite choose moves in a few
positions. Where they differ, a far longer search says how many discs one choice gains on the other.
A match must confirm any change.
"""

import argparse
import json
import math
import random
import statistics
from typing import Any

from knobs import (
    ROOT,
    both_sides,
    random_shifts,
    read_knobs,
    run_parser,
    save_state,
    with_knobs,
)

from outflank import Board, Engine, Limit

OPENINGS = ROOT / "book/analysis/balanced_openings.txt"
POSITIONS_IN_ROUND = 12
LEAST_EMPTIES = 24
CLOSE_DISCS = 2  # Where the second move looks worse than this, the engines seldom differ.
JUDGING_FACTOR = 10  # The judge has so many times the nodes, all for one move.
LARGEST_GAIN = 6  # Discs. A rare blunder would drown the rest.


def close_choices(engine: Engine, count: int) -> list[str]:
    """From the engine's own quick games, as the moves that lead to them."""
    draw = random.Random(1)
    openings = [line for line in OPENINGS.read_text().splitlines() if not line.startswith("#")]
    found: list[str] = []
    while len(found) < count:
        board = Board(openings.pop(draw.randrange(len(openings))))
        while board.legal_moves and board.empties >= LEAST_EMPTIES:
            best, *others = engine.analyse(board, Limit(nodes=10_000), multipv=2).lines
            is_close = others and best.score.relative - others[0].score.relative < CLOSE_DISCS
            if is_close and draw.random() < 1 / 3:
                found.append(board.transcript())
            board.push(best.pv[0])
    return found[:count]


def choices(command: list[str], positions: list[str], nodes: int) -> list[str]:
    with Engine.start(command, threads=1, book=False) as engine:
        return [
            engine.analyse(Board(moves), Limit(nodes=nodes)).lines[0].pv[0] for moves in positions
        ]


def gain_in_round(judge: Engine, options: argparse.Namespace, state: dict[str, Any]) -> float:
    """The discs a move that the next round's shifts gain on their opposites."""
    number = len(state["gains"])
    draw = random.Random(f"positions {number}")
    positions = draw.choices(state["positions"], k=POSITIONS_IN_ROUND)
    # The budget varies, so that no setting gains by ending a depth just in time.
    nodes = round(options.nodes * 2 ** draw.uniform(-1, 1))
    shifted, opposite = (
        choices(with_knobs(options.outflank, values), positions, nodes)
        for values in both_sides(state["values"], random_shifts(state["steps"], number))
    )

    def value_of(moves: str, move: str) -> float:
        if moves + move not in state["judged"]:
            limit = Limit(nodes=JUDGING_FACTOR * options.nodes)
            answer = judge.analyse(Board(moves), limit, root_moves=move)
            state["judged"][moves + move] = answer.score.relative
        return float(state["judged"][moves + move])

    gains = (
        0 if one == other else value_of(moves, one) - value_of(moves, other)
        for moves, one, other in zip(positions, shifted, opposite, strict=True)
    )
    return statistics.fmean(max(-LARGEST_GAIN, min(gain, LARGEST_GAIN)) for gain in gains)


def report(state: dict[str, Any]) -> None:
    gains, steps = state["gains"], state["steps"]
    shifts = [random_shifts(steps, number) for number in range(len(gains))]
    error = math.hypot(*gains) / len(gains)
    print(f"Discs a move that the higher value gains, each with a standard error of {error:.4f}:")
    for name, step in steps.items():
        slope = statistics.fmean(
            gain * shift[name] / step for gain, shift in zip(gains, shifts, strict=True)
        )
        value = round(state["values"][name])
        print(f"{name:20} {value + step:4} against {value - step:4}  {slope:+.4f}")


def main() -> None:
    parser = run_parser(__doc__)
    parser.add_argument("--rounds", type=int, default=3000)
    parser.add_argument("--nodes", type=int, default=100_000, help="for each move, on average")
    parser.add_argument("--positions", type=int, default=6000)
    options = parser.parse_args()

    values, steps = read_knobs()
    setting = {"values": values, "steps": steps, "nodes": options.nodes}
    with Engine.start(options.outflank, threads=1, book=False) as judge:
        if options.state.exists():
            state = json.loads(options.state.read_text())
        else:
            positions = close_choices(judge, options.positions)
            state = setting | {"positions": positions, "judged": {}, "gains": []}
        if state | setting != state:
            parser.error(f"{options.state} is a run with other knobs or other --nodes")
        while len(state["gains"]) < options.rounds:
            state["gains"].append(gain_in_round(judge, options, state))
            save_state(options.state, state)
    report(state)


if __name__ == "__main__":
    main()

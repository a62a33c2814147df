#!/usr/bin/env python3
"""Tunes the search's knobs by SPSA (Spall, 1992). The same command resumes.

    cmake --preset tuning && cmake --build --preset tuning
    tools/dev/benchmarks/tune.py build/tuning.json --rounds 500 --nodes 20000

Each round moves every knob up or down at random, and plays that engine against its opposite.
Then all knobs take a small step towards the winner. A match must confirm the result.
"""

import argparse
import json
import shlex
import subprocess
import tempfile

from knobs import (
    as_text,
    both_sides,
    random_shifts,
    read_knobs,
    run_parser,
    save_state,
    with_knobs,
)

GAMES_IN_ROUND = 32
# How far each net win moves a knob, as a share of its step.
PACE = 0.01


def net_wins(options: argparse.Namespace, sides: list[dict[str, float]], seed: int) -> int:
    """Of the first side against the second."""
    command = [options.outflank, "match", "--json", "--games", GAMES_IN_ROUND, "--seed", seed]
    command += ["--nodes", options.nodes, "--concurrency", options.concurrency]
    for values in sides:
        engine = [*with_knobs(options.outflank, values), "--no-book"]
        command += ["--engine", "nboard:" + shlex.join([*engine, "--eval", options.eval])]
    with tempfile.TemporaryDirectory() as folder:
        report = subprocess.check_output([*map(str, command), "--out", folder])
    first = json.loads(report)["engines"][0]
    return int(first["wins"] - first["losses"])


def main() -> None:
    parser = run_parser(__doc__)
    parser.add_argument("--rounds", type=int, default=500)
    parser.add_argument("--nodes", type=int, default=20_000, help="for each move")
    parser.add_argument("--concurrency", type=int, default=1)
    parser.add_argument("--eval", default="trained")
    options = parser.parse_args()

    values, steps = read_knobs()
    done = 0
    if options.state.exists():
        state = json.loads(options.state.read_text())
        done, values = state["rounds"], values | state["values"]
    for number in range(done, options.rounds):
        shifts = random_shifts(steps, number)
        lead = net_wins(options, both_sides(values, shifts), number)
        for name, shift in shifts.items():
            values[name] = max(values[name] + PACE * lead * shift, steps[name])
        save_state(options.state, {"rounds": number + 1, "values": values})
    print(as_text(values))


if __name__ == "__main__":
    main()

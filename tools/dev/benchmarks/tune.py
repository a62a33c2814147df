#!/usr/bin/env python3
"""Tunes the search's knobs by SPSA (Spall, 1992). The same command resumes.

    cmake --preset tuning && cmake --build --preset tuning
    tools/dev/benchmarks/tune.py build/tuning.json --rounds 500 --nodes 20000

Each round moves every knob up or down at random, and plays that engine against its opposite.
Then all knobs take a small step towards the winner. A match must confirm the result.
"""

import argparse
import json
import random
import re
import shlex
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
GAMES_IN_ROUND = 32
# How far each net win moves a knob, as a share of its step.
PACE = 0.01


def read_knobs() -> tuple[dict[str, float], dict[str, int]]:
    """The values and the steps in the engine's table."""
    rows = re.findall(r'\{"(\w+)", (\d+), (\d+)\}', (ROOT / "engine/kernel/knobs.hpp").read_text())
    return {name: float(value) for name, value, _ in rows}, {
        name: int(step) for name, _, step in rows
    }


def as_text(values: dict[str, float]) -> str:
    return " ".join(f"{name}={round(value)}" for name, value in values.items())


def net_wins(options: argparse.Namespace, sides: list[dict[str, float]], seed: int) -> int:
    """Of the first side against the second."""
    command = [options.outflank, "match", "--json", "--games", GAMES_IN_ROUND, "--seed", seed]
    command += ["--nodes", options.nodes, "--concurrency", options.concurrency]
    for values in sides:
        engine = ["env", f"OUTFLANK_KNOBS={as_text(values)}", str(options.outflank), "--no-book"]
        command += ["--engine", "nboard:" + shlex.join([*engine, "--eval", options.eval])]
    with tempfile.TemporaryDirectory() as folder:
        report = subprocess.check_output([*map(str, command), "--out", folder])
    first = json.loads(report)["engines"][0]
    return int(first["wins"] - first["losses"])


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("state", type=Path, help="the file that keeps the run")
    parser.add_argument("--rounds", type=int, default=500)
    parser.add_argument("--nodes", type=int, default=20_000, help="for each move")
    parser.add_argument("--concurrency", type=int, default=1)
    parser.add_argument("--eval", default="trained")
    parser.add_argument("--outflank", type=Path, default=ROOT / "build-tuning/outflank")
    options = parser.parse_args()

    # A normal build ignores the knobs, and would tune them on noise.
    asked = ["env", "OUTFLANK_KNOBS=nothing=0", options.outflank, "--version"]
    if "is no knob" not in subprocess.run(asked, capture_output=True, text=True).stderr:
        parser.error(f"{options.outflank} is not a build of the preset `tuning`")

    values, steps = read_knobs()
    done = 0
    if options.state.exists():
        state = json.loads(options.state.read_text())
        done, values = state["rounds"], values | state["values"]
    for number in range(done, options.rounds):
        draw = random.Random(number)
        shifts = {name: draw.choice((-step, step)) for name, step in steps.items()}
        sides = [
            {name: values[name] + sign * shift for name, shift in shifts.items()}
            for sign in (1, -1)
        ]
        lead = net_wins(options, sides, number)
        for name, shift in shifts.items():
            values[name] = max(values[name] + PACE * lead * shift, steps[name])
        unfinished = options.state.with_suffix(".part")
        unfinished.write_text(json.dumps({"rounds": number + 1, "values": values}, indent=2))
        unfinished.replace(options.state)
    print(as_text(values))


if __name__ == "__main__":
    main()

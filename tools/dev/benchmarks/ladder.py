#!/usr/bin/env python3
"""Measures the ladder of `outflank rate`, or checks `rate` against it.

measure: plays each rung against the next, and rewrites book/analysis/ladder.txt and the table
  in docs/rating.md. Run it after any change to the weights, the search or the skills, and then
  build again. Its games do not depend on the machine or its load.
check: rates skills and levels as programs of their own, and counts how often the interval holds
  the ladder's figure.
"""

import argparse
import itertools
import json
import math
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

ROOT = Path(__file__).resolve().parents[3]
LADDER = ROOT / "book" / "analysis" / "ladder.txt"
MANUAL = ROOT / "docs" / "rating.md"
TABLE_HEAD = "| Rung | Elo | Error of its step | Error of its Elo |\n|---|---|---|---|\n"

# The games that each rung plays against the one before it. Slower rungs get fewer.
GAMES = {
    **dict.fromkeys([f"skill-{skill}" for skill in range(7)], 2000),
    **{"skill-7": 1000, "skill-8": 600, "skill-9": 400, "skill-10": 300},
    **{"level-1": 300, "level-2": 600, "level-3": 600, "level-4": 600},
    **{"level-6": 500, "level-8": 300, "level-10": 200, "level-12": 150},
}
WIDEST_STEP = 250


class Step(NamedTuple):
    rung: str
    elo: float  # Above the rung before.
    error: float  # Half of the 95% interval.


def run_json(*words: object) -> Any:
    return json.loads(subprocess.check_output([*map(str, words), "--json"]))


def play_step(program: Path, lower: str, upper: str, games: int) -> Step:
    with tempfile.TemporaryDirectory() as folder:
        engines = ["--engine", f"rung:{upper}", "--engine", f"rung:{lower}"]
        # The seed keeps these openings apart from those that `rate` starts with.
        options = ["--games", games, "--seed", 1_000_003, "--out", folder]
        result = run_json(program, "match", *engines, *options)["pairings"][0]
    print(f"{upper} is {result['elo']:.0f} above {lower}", file=sys.stderr)
    return Step(upper, result["elo"], (result["elo_high"] - result["elo_low"]) / 2)


def measure_steps(program: Path) -> list[Step]:
    """A step that is too wide is split by a rung that mixes its two ends."""
    steps = []
    for lower, upper in itertools.pairwise(GAMES):
        step = play_step(program, lower, upper, GAMES[upper])
        if step.elo + step.error / 2 <= WIDEST_STEP:
            steps.append(step)
        else:
            mixed = f"{lower}+{upper}"
            steps.append(play_step(program, lower, mixed, GAMES[upper]))
            steps.append(play_step(program, mixed, upper, GAMES[upper]))
    return steps


def measure(program: Path) -> None:
    rows = [(0, next(iter(GAMES)), "", "")]
    elo = variance = 0.0
    for step in measure_steps(program):
        elo += step.elo
        variance += step.error**2
        rows.append((round(elo), step.rung, f"±{step.error:.0f}", f"±{math.sqrt(variance):.0f}"))
    rows.sort()
    if any(upper[0] - lower[0] > WIDEST_STEP for lower, upper in itertools.pairwise(rows)):
        sys.exit(f"a step is wider than {WIDEST_STEP} Elo, so GAMES needs another rung: {rows}")
    note = "# Each rung and its Elo. Written by tools/dev/benchmarks/ladder.py.\n"
    LADDER.write_text(note + "".join(f"{rung} {rating}\n" for rating, rung, *_ in rows))
    table = "".join(f"| `{rung}` | {at} | {own} | {total} |\n" for at, rung, own, total in rows)
    old_table = re.escape(TABLE_HEAD) + r"(\|.*\n)*"
    MANUAL.write_text(re.sub(old_table, TABLE_HEAD + table, MANUAL.read_text()))


def check(program: Path, rungs: list[str], runs: int, games: int) -> None:
    ladder = dict(line.split() for line in LADDER.read_text().splitlines()[1:])
    misses, held = [], 0
    for rung, seed in itertools.product(rungs or GAMES, range(runs)):
        options = f"--{rung.replace('-', ' ')} --no-book --hash 4 --seed {seed}"
        spec = f"nboard:{shlex.quote(str(program))} {options}"
        rating = run_json(program, "rate", spec, "--games", games, "--seed", seed)
        low, elo, high = rating["elo_low"], rating["elo"], rating["elo_high"]
        print(f"{rung}: {elo} ({low} to {high}), and {ladder[rung]} on the ladder", flush=True)
        misses.append(elo - int(ladder[rung]))
        held += low <= int(ladder[rung]) <= high
    typical = math.sqrt(sum(miss**2 for miss in misses) / len(misses))
    print(f"{held} of {len(misses)} intervals hold the ladder's figure.")
    print(f"Mean miss {sum(misses) / len(misses):+.0f} Elo, root mean square {typical:.0f} Elo.")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("job", choices=["measure", "check"])
    parser.add_argument("--program", type=Path, default=ROOT / "build" / "outflank")
    parser.add_argument("--rungs", nargs="+", default=[], help="to check; by default all")
    parser.add_argument("--runs", type=int, default=1, help="for each rung that is checked")
    parser.add_argument("--games", type=int, default=200, help="for each of those runs")
    options = parser.parse_args()
    if options.job == "measure":
        measure(options.program)
    else:
        check(options.program, options.rungs, options.runs, options.games)


if __name__ == "__main__":
    main()

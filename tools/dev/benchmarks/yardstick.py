#!/usr/bin/env python3
"""Measures weights against solved positions, so that errors compare across generations.

Prints the error of a search of one ply, in discs, on the positions of yardstick.obf.
"""

import argparse
import json
import math
import statistics
import subprocess
from pathlib import Path

HERE = Path(__file__).resolve().parent
YARDSTICK = HERE / "yardstick.obf"


def errors_of(outflank: Path, weights: str) -> list[float]:
    rows = [row for row in YARDSTICK.read_text().splitlines() if not row.startswith("#")]
    solved = [int(row.rstrip(";").rpartition(":")[2]) for row in rows]
    command = [str(outflank), "analyse", str(YARDSTICK), "--json", "--no-book", "--depth", "1"]
    replies = subprocess.check_output([*command, "--eval", weights], text=True).splitlines()
    return [
        json.loads(reply)["score"] - score for reply, score in zip(replies, solved, strict=True)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights", nargs="*", default=["trained"], help="as --eval takes them")
    parser.add_argument("--outflank", type=Path, default=HERE.parents[2] / "build/outflank")
    options = parser.parse_args()
    for weights in options.weights:
        errors = errors_of(options.outflank, weights)
        mean = statistics.fmean(abs(error) for error in errors)
        rms = math.sqrt(statistics.fmean(error**2 for error in errors))
        print(f"{weights}: {len(errors)} positions, mean error {mean:.2f}, rms error {rms:.2f}")


if __name__ == "__main__":
    main()

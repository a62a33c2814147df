#!/usr/bin/env python3
"""Simulates the search on more cores than the machine has, and prints the speed-up of each count.

It needs a build of the CMake preset `tuning`. engine/kernel/lockstep.hpp has the method.
"""

import argparse
import json
import os
import re
import subprocess
import sys
from pathlib import Path


def simulate(program: str, file: Path, depth: int, threads: int) -> tuple[int, int]:
    """The nodes of all threads, and the time that they took, counted in nodes."""
    options = ["--json", "--no-book", "--depth", str(depth), "--threads", str(threads)]
    ticks = nodes = 0
    # One at a time, since `analyse` would give each position of a file its own thread.
    for board in re.findall(r"[-XO]{64} [XO]", file.read_text()):
        done = subprocess.run(
            [program, "analyse", *options, "--", board],
            env={**os.environ, "OUTFLANK_LOCKSTEP": "1"},
            capture_output=True,
            text=True,
            check=True,
        )
        if not (reported := re.search(r"lockstep (\d+)", done.stderr)):
            sys.exit(f"{program} is not a build of the preset `tuning`")
        ticks += int(reported[1])
        nodes += json.loads(done.stdout)["nodes"]
    return nodes, ticks


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, metavar="OBF")
    parser.add_argument("--program", default="build-tuning/outflank")
    parser.add_argument("--depth", type=int, default=60, help="60 solves")
    parser.add_argument("--threads", type=int, nargs="+", default=[8, 16, 32, 64])
    options = parser.parse_args()
    alone, _ = simulate(options.program, options.file, options.depth, 1)
    print("| Threads | Speed-up | Nodes against one thread |\n|---|---|---|")
    for threads in options.threads:
        nodes, ticks = simulate(options.program, options.file, options.depth, threads)
        print(f"| {threads} | {alone / ticks:.1f} | {nodes / alone:.2f} |", flush=True)


if __name__ == "__main__":
    main()

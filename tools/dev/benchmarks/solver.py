#!/usr/bin/env python3
"""Solves files of positions beside other solvers, and prints nodes, CPU time and their ratio.

Each batch is solved by all in turn, so that a machine whose speed drifts treats them alike.
Every score is checked against the others' and the file's; a difference ends the run.
"""

import argparse
import json
import re
import resource
import shlex
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

BOARD_LENGTH = 66


@dataclass
class Solve:
    score: int
    nodes: int
    seconds: float


def timed(command: list[str], folder: Path | None = None) -> tuple[str, float]:
    """The output and the CPU time of a whole process, start-up included."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    printed = subprocess.check_output(command, cwd=folder, text=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return printed, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def solve_with_outflank(command: list[str], script: Path) -> list[Solve]:
    printed, seconds = timed([*command, "solve", "--json", "--threads", "1", str(script)])
    replies = [json.loads(line) for line in printed.splitlines()]
    return [Solve(round(row["score"]), row["nodes"], seconds / len(replies)) for row in replies]


def solve_with_zebra(command: list[str], script: Path) -> list[Solve]:
    program, results = Path(command[0]).resolve(), script.with_suffix(".out")
    options = ["-n", "1", "-b", "0", "-e", "0", *command[1:], "-script", str(script), str(results)]
    printed, seconds = timed([str(program), *options], program.parent)
    total = re.search(r"Total nodes:\s*(\d+)", printed)
    discs = re.findall(r"(\d+) *- *(\d+)", results.read_text())
    signs = [1 if board.endswith("X") else -1 for board in script.read_text().splitlines()]
    nodes = int(total[1]) // len(signs) if total else 0
    return [
        Solve(sign * (int(black) - int(white)), nodes, seconds / len(signs))
        for sign, (black, white) in zip(signs, discs, strict=True)
    ]


def solve_batch(solver: str, lines: list[str]) -> list[Solve]:
    command = shlex.split(solver)
    solve = solve_with_zebra if "zebra" in Path(command[0]).name else solve_with_outflank
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder) / "positions.obf"
        script.write_text("".join(line[:BOARD_LENGTH] + "\n" for line in lines))
        return solve(command, script)


def check_scores(line: str, solves: list[Solve]) -> None:
    scores = [solve.score for solve in solves]
    if known := re.search(r":\s*([-+]?\d+)", line):
        scores.append(int(known[1]))
    if len(set(scores)) > 1:
        sys.exit(f"the scores {scores} differ for {line}")


def measure(file: Path, solvers: list[str], batch: int) -> str:
    lines = [line for line in file.read_text().splitlines() if re.match(r"[-XO]{64} [XO]", line)]
    solves: list[list[Solve]] = [[] for _ in solvers]
    for first in range(0, len(lines), batch):
        for solver, done in zip(solvers, solves, strict=True):
            done += solve_batch(solver, lines[first : first + batch])
    for line, *of_line in zip(lines, *solves, strict=True):
        check_scores(line, of_line)

    seconds = [sum(solve.seconds for solve in done) for done in solves]
    cells = [file.stem, str(len(lines))]
    for done, time in zip(solves, seconds, strict=True):
        cells.append(f"{sum(solve.nodes for solve in done) / 1e6:,.0f} M / {time:.1f} s")
    cells += [f"{seconds[0] / time:.2f}" for time in seconds[1:]]
    return "| " + " | ".join(cells) + " |"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("files", nargs="+", type=Path, metavar="OBF")
    parser.add_argument("--program", default="build/outflank")
    parser.add_argument(
        "--peer", action="append", default=[], help="Zebra's scrzebra, or another build of ours"
    )
    parser.add_argument("--batch", type=int, default=20, help="positions for each process")
    arguments = parser.parse_args()
    solvers = [arguments.program, *arguments.peer]
    names = [Path(shlex.split(solver)[0]).name for solver in solvers]
    titles = ["Set", "Positions", *names, *(f"Time against {name}" for name in names[1:])]
    print("| " + " | ".join(titles) + " |\n" + "|---" * len(titles) + "|")
    for file in arguments.files:
        print(measure(file, solvers, arguments.batch), flush=True)


if __name__ == "__main__":
    main()

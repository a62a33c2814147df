#!/usr/bin/env python3
"""Measures outflank.analyse_many: its rate against `outflank analyse FILE`, and its memory.

The positions come from random games. Both sides search without the book, and every row is parsed.
Memory is read from Linux's /proc.
"""

import argparse
import itertools
import json
import multiprocessing
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).resolve().parents[3] / "python"))

from random_games import random_positions

from outflank import Limit, analyse_many, find_program

WLD_EMPTIES = 13  # The engine's default. From there on, analyse_many gives exact scores.


class Cost(NamedTuple):
    wall: float
    cpu: float


def cpu_seconds() -> float:
    """Of this process and its ended children."""
    usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)


def timed(work: Callable[[], object]) -> Cost:
    wall, cpu = time.perf_counter(), cpu_seconds()
    work()
    return Cost(time.perf_counter() - wall, cpu_seconds() - cpu)


def compare_rates(positions: Path, count: int, depth: int, workers: int, rounds: int) -> None:
    replies = positions.with_suffix(".jsonl")
    answers: list[tuple[str | None, int]] = []

    def command() -> None:
        options = ["--depth", str(depth), "--threads", "1", "--no-book", "--json"]
        options += ["--exact-empties", str(WLD_EMPTIES)]
        with replies.open("w") as file:
            subprocess.run(
                [find_program(), "analyse", positions, *options], stdout=file, check=True
            )

    def package() -> None:
        with positions.open() as file:
            infos = analyse_many(file, Limit(depth=depth), book=False, workers=workers)
            answers[:] = ((info.move, info.nodes) for info in infos)

    shares = []
    print(f"{count} positions at depth {depth}; positions a second on each core:")
    for _ in range(rounds):
        alone, many = timed(command), timed(package)
        expected = map(json.loads, replies.read_text().splitlines())
        if answers != [(reply["move"], reply["nodes"]) for reply in expected]:
            sys.exit("analyse_many and the command disagree")
        shares.append(Cost(alone.wall / (many.wall * workers), alone.cpu / many.cpu))
        print(
            f"  the command {count / alone.wall:.0f} ({count / alone.cpu:.0f} by CPU time), "
            f"analyse_many on {workers} {count / many.wall / workers:.0f} ({count / many.cpu:.0f})"
        )
    wall, cpu = (statistics.median(column) for column in zip(*shares, strict=True))
    print(f"median: {wall:.1%} of the command's rate by the clock, {cpu:.1%} by CPU time")


def peak_megabytes(pid: int | str) -> float:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


def measure_memory(positions: Path, count: int, workers: int) -> tuple[float, float]:
    """The peaks of this process and of its largest engine, once `count` rows have come back."""

    def endless() -> Iterator[str]:
        while True:
            with positions.open() as file:
                yield from file

    limit = Limit(depth=1, wld_empties=0, exact_empties=0)
    infos = analyse_many(endless(), limit, book=False, workers=workers)
    if any(info.error for info in itertools.islice(infos, count)):
        sys.exit("a position was refused")
    lists = Path("/proc/self/task").glob("*/children")
    engines = [peak_megabytes(pid) for pids in lists for pid in pids.read_text().split()]
    return peak_megabytes("self"), max(engines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=20_000)
    parser.add_argument("--depth", type=int, default=8)
    parser.add_argument("--workers", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--rounds", type=int, default=3, help="0 leaves the rates out")
    parser.add_argument("--memory", type=int, nargs="*", default=[100_000, 1_000_000], metavar="N")
    given = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        positions = Path(folder, "positions.obf")
        lines = itertools.islice(random_positions(), given.positions)
        positions.write_text("".join(f"{line}\n" for line in lines))
        if given.rounds:
            compare_rates(positions, given.positions, given.depth, given.workers, given.rounds)
        for count in given.memory:
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
                peaks = fresh.submit(measure_memory, positions, count, given.workers).result()
            print(f"{count} at depth 1: Python {peaks[0]:.1f} MB, an engine {peaks[1]:.1f} MB")


if __name__ == "__main__":
    main()

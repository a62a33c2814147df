#!/usr/bin/env python3
"""What `outflank match` itself costs: CPU time for each move, and peak memory by match length.

The engines search one ply. Their time is not counted, since /proc gives the runner's own.
"""

import argparse
import json
import os
import re
import shlex
import subprocess
import tempfile
import time
from pathlib import Path

INSTANT = "--no-book --hash 0.1 --depth 1 --wld-empties 0 --exact-empties 0"


def peak_kib(pid: int) -> int:
    found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(found[1]) if found else 0


def own_cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def measure(program: str, protocol: str, games: int) -> str:
    engine = ["--engine", f"{protocol}:{shlex.quote(program)} {INSTANT}"]
    with tempfile.TemporaryDirectory() as folder:
        command = [program, "match", *engine, *engine, "--games", str(games), "--out", folder]
        with subprocess.Popen([*command, "--json"], stdout=subprocess.PIPE) as runner:
            peak = 0
            # Not reaping the runner keeps its figures in /proc.
            while not os.waitid(os.P_PID, runner.pid, os.WEXITED | os.WNOWAIT | os.WNOHANG):
                peak = max(peak, peak_kib(runner.pid))
                time.sleep(0.02)
            seconds = own_cpu_seconds(runner.pid)
            report = json.loads(runner.communicate()[0])
    moves = sum(entry["moves"] for entry in report["engines"])
    return (
        f"{protocol}: {report['games']} games, {moves} moves, "
        f"{1e6 * seconds / moves:.1f} microseconds a move, peak {peak} KiB"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", default="build/outflank")
    parser.add_argument("--protocols", nargs="+", default=["nboard", "gtp"])
    parser.add_argument("--games", nargs="+", type=int, default=[1000, 10_000])
    arguments = parser.parse_args()
    for protocol in arguments.protocols:
        for games in arguments.games:
            print(measure(arguments.program, protocol, games), flush=True)


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Measures the WebAssembly engine in Node beside the native one on AVX2, by CPU time.

Both take the positions of `bench`, and then some endings, in turns. Their node counts must agree.
"""

import argparse
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]
LINE_SERVER = """
import { createInterface } from "node:readline";
import { Engine } from "./package/outflank.js";
const engine = await Engine.start();
for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(await engine.request(JSON.parse(line))));
}
"""

Request = dict[str, object]


def bench_requests() -> list[Request]:
    source = (ROOT / "tools/commands/bench.cpp").read_text()
    cases = re.findall(r'\{"(\w+)",\s+(\w+)\}', source)
    return [
        {"moves": moves, "depth": 60 if depth == "kMaxDepth" else int(depth), "book": False}
        for moves, depth in cases
    ]


def ending_requests(count: int) -> list[Request]:
    rows = (HERE / "game-endings.obf").read_text().splitlines()
    boards = [row.partition(";")[0] for row in rows if not row.startswith("#")]
    return [{"board": board, "exact_empties": 64} for board in boards[:count]]


def started(command: list[str], folder: str) -> "subprocess.Popen[str]":
    pipe = subprocess.PIPE
    return subprocess.Popen(command, cwd=folder, stdin=pipe, stdout=pipe, text=True)


def cpu_seconds(pid: int) -> float:
    """Of all the process's threads."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def cost_of(engine: "subprocess.Popen[str]", requests: list[Request]) -> tuple[int, float]:
    """The nodes and the CPU seconds."""
    assert engine.stdin and engine.stdout
    before = cpu_seconds(engine.pid)
    nodes = 0
    for request in requests:
        print(json.dumps(request), file=engine.stdin, flush=True)
        nodes += json.loads(engine.stdout.readline())["nodes"]
    return nodes, cpu_seconds(engine.pid) - before


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tarball", type=Path, help="the npm package that tools/package web makes")
    parser.add_argument("--outflank", type=Path, default=ROOT / "build/outflank")
    parser.add_argument("--cpu", default="avx2", help="the native instruction set")
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--endings", type=int, default=1)
    options = parser.parse_args()
    work = {"bench": bench_requests(), "endings": ending_requests(options.endings)}

    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["tar", "-xf", options.tarball, "-C", folder], check=True)
        start = time.monotonic()
        with started(["node", "--input-type=module", "-e", LINE_SERVER], folder) as web:
            _, seconds = cost_of(web, [{"moves": "f5", "book": False}])
            print(f"first move: {time.monotonic() - start:.2f} s, {seconds:.2f} s of CPU time")
            with started([str(options.outflank.resolve()), "--cpu", options.cpu], folder) as native:
                cost_of(native, [{"moves": "f5", "book": False}])
                for name, requests in filter(lambda item: item[1], work.items()):
                    shares = []
                    for _ in range(options.rounds):
                        nodes, native_seconds = cost_of(native, requests)
                        web_nodes, web_seconds = cost_of(web, requests)
                        if web_nodes != nodes:
                            sys.exit(f"{name}: {web_nodes} nodes, but {nodes} natively")
                        shares.append(native_seconds / web_seconds)
                    each = " ".join(f"{share:.0%}" for share in shares)
                    median = statistics.median(shares)
                    print(f"{name}: {nodes} nodes, {median:.0%} of the native speed ({each})")


if __name__ == "__main__":
    main()

"""Starts `outflank serve` on loopback for a benchmark, and watches it through Linux's /proc."""

import http.client
import os
import subprocess
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

HOST = "127.0.0.1"


@dataclass(frozen=True)
class RunningServer:
    pid: int
    port: int

    def megabytes(self) -> float:
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(status.partition("VmRSS:")[2].split()[0]) / 1024

    def cpu_seconds(self) -> float:
        tasks = Path(f"/proc/{self.pid}/task").glob("*/schedstat")
        return sum(int(task.read_text().split()[0]) for task in tasks) / 1e9

    def open_files(self) -> int:
        return len(os.listdir(f"/proc/{self.pid}/fd"))

    def metrics(self) -> dict[str, float]:
        with closing(http.client.HTTPConnection(HOST, self.port)) as connection:
            connection.request("GET", "/metrics")
            lines = connection.getresponse().read().decode().splitlines()
        pairs = (line.split() for line in lines if not line.startswith("#"))
        return {name.removeprefix("outflank_"): float(value) for name, value in pairs}


@contextmanager
def running_server(
    program: str | Path, *options: str, command: str = "serve"
) -> Iterator[RunningServer]:
    words = [program, command, "--listen", f"{HOST}:0", *options]
    environment = os.environ | {"OUTFLANK_TOKEN": ""}
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True, env=environment) as process:
        assert process.stdout is not None
        try:
            yield RunningServer(process.pid, int(process.stdout.readline().rpartition(":")[2]))
        finally:
            process.terminate()
    if process.returncode != 0:
        raise SystemExit(f"the server exited with {process.returncode}")

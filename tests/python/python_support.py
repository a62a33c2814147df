"""Positions and process helpers that the tests of the Python package share."""

import random
import subprocess
import sys
import textwrap
import time
from contextlib import contextmanager, suppress

import psutil

import outflank

BLACK_PASSES = "f5d6c5f4d3e3f2c6g5b5a5b4b3c4c3a6a7a3f3e6c7b6d7d8b8e7f7e8c8a8a4f8a2b7"
WHITE_PASSES = (
    "f5d6c3d3c4f4f6f3e3b4c5c6e6e2e7d2f1d7a3a4b3g6a5a2a1f2g5f7b2c2b5e1b1g1c1h4g3b6d1h2h1g2h3"
)
WIPEOUT = "d3c3b3d2e1d6d7e3f4"
MIDGAME = "f5d6c3d3c4f4f6f3e3b4c5c6"
ENDLESS = outflank.Limit(depth=60)


def random_board(seed, plies):
    chooser = random.Random(seed)
    board = outflank.Board()
    for _ in range(plies):
        if moves := board.legal_moves:
            board.push(chooser.choice(moves))
    return board


def random_boards(count):
    return [random_board(seed, 6 + seed % 60) for seed in range(count)]


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def engine_processes(parent_pid=None):
    found = set()
    for child in psutil.Process(parent_pid).children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            if child.name() == "outflank" and is_alive(child):
                found.add(child)
    return found


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not (value := condition()):
        assert time.monotonic() < deadline, "still not so after two minutes"
        time.sleep(0.01)
    return value


def wait_until_searching(process):
    idle = process.cpu_times().user
    wait_until(lambda: process.cpu_times().user > idle + 0.1)


@contextmanager
def running(words, **options):
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def script(source):
    """Runs Python as a terminal would: in a process group of its own, with Ctrl-C enabled."""
    preamble = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
    words = [sys.executable, "-u", "-c", preamble + textwrap.dedent(source)]
    return running(words, stderr=subprocess.PIPE, start_new_session=True)

"""Positions and process helpers that the tests of the Python package share."""

import subprocess
import sys
import textwrap
import time
from contextlib import contextmanager, suppress

import psutil

import outflank
from positions import after_random_moves

MIDGAME = "f5d6c3d3c4f4f6f3e3b4c5c6"
ENDLESS = outflank.Limit(depth=60)


def boards_of_all_stages(count):
    return [after_random_moves(seed, 6 + seed % 60) for seed in range(count)]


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

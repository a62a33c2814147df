"""What runs on a worker of `analyse_many`: one batch of positions through that worker's engine."""

import fcntl
import os
import select
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from outflank._links import ChildProcess
from outflank._program import Program, command
from outflank._requests import FINISHED_GAME, parse_reply, request_line
from outflank.errors import EngineError, error_from_reply

# Waking for each reply would take a large share of the core from the engine. Between naps, the
# pipes hold far more than the engine can get through.
_LONGEST_NAP_SECONDS = 0.005
_PIPE_BYTES = 1 << 18
_CANCEL_CHECK_MILLISECONDS = 50

# An executor gives a task no other place to keep something for the next one. The engine ends
# with its thread or process.
_this_worker = threading.local()


class Cancellation(threading.Event):
    """Reaches workers in this process. Others get a copy that is never set, and finish."""

    def __reduce__(self) -> tuple[Any, ...]:
        return Cancellation, ()


@dataclass(frozen=True)
class Job:
    """What all batches of one call share."""

    program: Program | None  # None lets each machine find its own.
    flags: tuple[str, ...]
    settings: str
    cancellation: Cancellation


class Batch:
    """Opaque to Dask, which would search a list or a dataclass for futures, item by item."""

    def __init__(self, job: Job, positions: list[str]) -> None:
        self.job = job
        self.positions = positions
        self._token = os.urandom(16).hex()

    def __dask_tokenize__(self) -> str:
        """Names the task without hashing its rows, and keeps equal batches apart."""
        return self._token


def analyse_batch(batch: Batch) -> tuple[bytes, float]:
    """The replies without their ids, a line each and in order; and the seconds that they took."""
    job = batch.job
    # The first request tells a bad limit, which is the caller's error, from a bad row.
    positions = [FINISHED_GAME, *batch.positions]
    requests = [request_line(index, text, job.settings) for index, text in enumerate(positions)]
    engine = _take_engine(job)
    try:
        started = time.perf_counter()
        lines = _exchange(engine, "".join(requests).encode(), len(requests), job.cancellation)
        first, *replies = _in_order(lines)
    except BaseException:
        engine.kill()
        raise
    _this_worker.kept = job.program, job.flags, engine
    if error := parse_reply(first).get("error"):
        raise error_from_reply(error)
    return b"\n".join(replies), time.perf_counter() - started


def _take_engine(job: Job) -> ChildProcess:
    if kept := vars(_this_worker).pop("kept", None):
        engine: ChildProcess = kept[2]
        if kept[:2] == (job.program, job.flags) and not engine.inherited:
            return engine
        engine.close()
    engine = ChildProcess([*command(job.program), *job.flags])
    assert engine.stdin is not None
    os.set_blocking(engine.stdin.fileno(), False)
    for pipe in (engine.stdin, engine.stdout):
        with suppress(AttributeError, OSError):  # Only Linux can, and only within a quota.
            fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)
    return engine


def _exchange(
    engine: ChildProcess, requests: bytes, count: int, cancellation: Cancellation
) -> list[bytes]:
    """Writes and reads by turns, so that neither side waits on a full pipe."""
    assert engine.stdin is not None
    unsent = memoryview(requests)
    chunks: list[bytes] = []
    received = 0
    started = time.perf_counter()
    readable = select.poll()
    readable.register(engine.stdout, select.POLLIN)
    while received < count:
        if cancellation.is_set():
            raise EngineError("the analysis was cancelled")
        if unsent:
            with suppress(BlockingIOError, BrokenPipeError):
                unsent = unsent[os.write(engine.stdin.fileno(), unsent) :]
        if not readable.poll(_CANCEL_CHECK_MILLISECONDS):
            continue
        if not (chunk := engine.receive()):
            raise engine.cause_of_end()
        chunks.append(chunk)
        received += chunk.count(b"\n")
        if 0 < received < count:
            expected_wait = (time.perf_counter() - started) / received * (count - received)
            time.sleep(min(_LONGEST_NAP_SECONDS, expected_wait / 2))
    return b"".join(chunks).splitlines()


def _in_order(lines: list[bytes]) -> list[bytes]:
    """Takes the ids off the replies, parsing none of them as long as each begins with its id."""
    replies = [b""] * len(lines)
    for line in lines:
        head, _, rest = line.partition(b",")
        number = head.removeprefix(b'{"id":')
        if not number.isdigit() or (index := int(number)) >= len(lines) or replies[index]:
            raise EngineError(f"the engine's answer fits no request: {line!r:.200}")
        replies[index] = b"{" + rest
    return replies

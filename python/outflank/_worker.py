"""What runs on a worker of `analyse_many`: one batch of positions through that worker's engine."""

import json
import os
import select
import sys
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from outflank._engine_files import Checksums, checksums_of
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


def _new_token() -> bytes:
    return os.urandom(16)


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
    exact_settings: str | None  # For a second search of what is only "wld". None keeps that kind.
    cancellation: Cancellation
    token: bytes = field(default_factory=_new_token)  # Tells one call from the next.


@dataclass(frozen=True)
class Answers:
    replies: bytes  # Without their ids, a line each and in order.
    seconds: float
    engine_token: bytes


@dataclass
class _KeptEngine:
    process: ChildProcess
    job: Job  # The last that it worked for.
    checksums: Checksums  # Of its files as they were when it started.
    token: bytes = field(default_factory=_new_token)

    def serves(self, job: Job) -> bool:
        if self.process.inherited or (self.job.program, self.job.flags) != (job.program, job.flags):
            return False
        return self.job.token == job.token or self.checksums == checksums_of(job.program, job.flags)


class Batch:
    """Opaque to Dask, which would search a list or a dataclass for futures, item by item."""

    def __init__(self, job: Job, positions: list[str]) -> None:
        self.job = job
        self.positions = positions
        self._token = _new_token().hex()

    def __dask_tokenize__(self) -> str:
        """Names the task without hashing its rows, and keeps equal batches apart."""
        return self._token


def analyse_batch(batch: Batch) -> Answers:
    job = batch.job
    engine = _take_kept_engine(job) or _start_engine(job)
    try:
        started = time.perf_counter()
        # The first request tells a bad limit, which is the caller's error, from a bad row.
        first, *replies = _ask(engine.process, [FINISHED_GAME, *batch.positions], job.settings, job)
        if job.exact_settings is not None:
            _replace_bounds(replies, engine.process, batch, job.exact_settings)
    except BaseException:
        engine.process.kill()
        raise
    engine.job = job
    _this_worker.kept = engine
    if error := parse_reply(first).get("error"):
        raise error_from_reply(error)
    return Answers(b"\n".join(replies), time.perf_counter() - started, engine.token)


def _ask(engine: ChildProcess, positions: list[str], settings: str, job: Job) -> list[bytes]:
    requests = "".join(request_line(index, text, settings) for index, text in enumerate(positions))
    return _in_order(_exchange(engine, requests.encode(), len(positions), job.cancellation))


def _replace_bounds(replies: list[bytes], engine: ChildProcess, batch: Batch, exact: str) -> None:
    """Solves the rows that have only a proved sign. Only the engine knows which rows those are."""
    bounded = [index for index, reply in enumerate(replies) if b'"kind":"wld"' in reply]
    unspent = [index for index in bounded if b'"stopped":true' not in replies[index]]
    solved = _ask(engine, [batch.positions[index] for index in unspent], exact, batch.job)
    for index, reply in zip(unspent, solved, strict=True):
        replies[index] = reply
    for index in bounded:
        if b'"kind":"wld"' in replies[index]:
            replies[index] = _as_estimate(replies[index])


def _as_estimate(reply: bytes) -> bytes:
    """A search that ran out of time or nodes has only its estimate of the margin to give."""
    fields = parse_reply(reply)
    for line in (fields, *fields["lines"]):
        if line["kind"] == "wld":
            line["kind"] = "estimate"
            line.pop("confidence", None)
    return json.dumps(fields, separators=(",", ":")).encode()


def _take_kept_engine(job: Job) -> _KeptEngine | None:
    kept: _KeptEngine | None = vars(_this_worker).pop("kept", None)
    if kept and not kept.serves(job):
        kept.process.close()
        return None
    return kept


def _start_engine(job: Job) -> _KeptEngine:
    checksums = checksums_of(job.program, job.flags)
    engine = ChildProcess([*command(job.program), *job.flags])
    assert engine.stdin is not None
    os.set_blocking(engine.stdin.fileno(), False)
    if sys.platform == "linux":
        import fcntl

        for pipe in (engine.stdin, engine.stdout):
            with suppress(OSError):  # Each user has a quota.
                fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)
    return _KeptEngine(engine, job, checksums)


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

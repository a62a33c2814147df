"""Keeps an executor supplied with batches of positions, and hands the results back in order."""

import itertools
import json
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import CancelledError, Executor, Future
from dataclasses import dataclass, field

from outflank._engine_files import EngineFiles
from outflank._requests import Position, engine_text, error_reply, position_text
from outflank._worker import Answers, Batch, Job, analyse_batch
from outflank.errors import InputError

# Batches grow until they take this long, so that an executor's cost for a task is lost in it,
# while deep searches still go out, and come back, one by one.
_BATCH_SECONDS = 0.5
_MAX_BATCH_ROWS = 1024
_ATTEMPTS = 3


@dataclass
class _Slice:
    """Consecutive rows of the input."""

    positions: list[str] = field(default_factory=list)
    refused: dict[int, bytes] = field(default_factory=dict)  # Rows that cannot be read.
    wanted: list[str] = field(default_factory=list)  # The others, as the engine gets them.
    future: Future[Answers] | None = None


def row_text(row: Position) -> tuple[str, InputError | None]:
    """The position; or something to show for a row that is none, and what is wrong with it."""
    try:
        return position_text(row), None
    except InputError as error:
        return row[:80] if isinstance(row, str) else f"<{type(row).__name__}>", error


class Pipeline:
    """Holds at most `window` batches at a time, however long the input."""

    def __init__(self, job: Job, files: EngineFiles, executor: Executor, window: int) -> None:
        self._job = job
        self._files = files
        self._executor = executor
        self._window = window
        self._batch_rows = 1
        self._pending: deque[_Slice] = deque()
        self._input_ended = False
        self._input_failure: Exception | None = None

    def run(self, rows: Iterator[Position]) -> Generator[tuple[list[str], list[bytes]], None, None]:
        """Yields positions and their replies, a batch at a time."""
        try:
            self._top_up(rows)
            while self._pending:
                replies = self._collect(self._pending[0])
                yield self._pending.popleft().positions, replies
                self._top_up(rows)
        finally:
            self._job.cancellation.set()
            for part in self._pending:
                if part.future:
                    part.future.cancel()
        if self._input_failure:  # Only now, so that the rows before it are not lost.
            raise self._input_failure

    def _top_up(self, rows: Iterator[Position]) -> None:
        while len(self._pending) < self._window and not self._input_ended:
            if (part := self._take(rows)).positions:
                self._pending.append(part)
                self._submit(part)

    def _take(self, rows: Iterator[Position]) -> _Slice:
        part = _Slice()
        try:
            # One by one, since the input may yield the same Board again after a move.
            for row in itertools.islice(rows, self._batch_rows):
                text, error = row_text(row)
                try:
                    if error:
                        raise error
                    part.wanted.append(engine_text(text))
                except InputError as cause:
                    part.refused[len(part.positions)] = json.dumps(error_reply(cause)).encode()
                part.positions.append(text)
        except Exception as error:
            self._input_failure = error
        self._input_ended = len(part.positions) < self._batch_rows
        return part

    def _submit(self, part: _Slice) -> None:
        part.future = self._executor.submit(analyse_batch, Batch(self._job, part.wanted))

    def _collect(self, part: _Slice) -> list[bytes]:
        for attempt in itertools.count(1):
            assert part.future is not None
            try:
                answers = part.future.result()
                break
            except (Exception, CancelledError) as error:  # Most often a lost engine or worker.
                if isinstance(error, InputError) or attempt == _ATTEMPTS:
                    raise
                self._submit(part)
        self._files.check_engine(answers.engine_token)
        replies = answers.replies.splitlines()
        fitting = int(len(replies) * _BATCH_SECONDS / max(answers.seconds, 1e-6))
        self._batch_rows = max(1, min(fitting, 2 * self._batch_rows, _MAX_BATCH_ROWS))
        for index, reply in part.refused.items():
            replies.insert(index, reply)
        return replies

"""Keeps an executor's workers busy with the open tasks of a solve."""

import contextlib
import itertools
import tempfile
from collections import Counter
from collections.abc import Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, CancelledError, Executor, Future, wait
from pathlib import Path

from outflank.errors import InputError
from outflank.solving._tree import Answer, Task
from outflank.solving._work import run_task

_ATTEMPTS = 3
_LONGEST_WAIT_SECONDS = 1  # So that the workers that join a cluster soon get work.


class Dispatcher:
    """It sends no more tasks than there are workers.

    A queued task could be needless by the time that it ran, and would keep an urgent one waiting.
    """

    def __init__(self, executor: Executor, options: str) -> None:
        self._executor = executor
        self._options = options
        self._tickets = tempfile.TemporaryDirectory(prefix="outflank-solve-")
        self._ticket_numbers = itertools.count()
        self._running: dict[Future[Answer], tuple[Task, Path]] = {}
        self._dropped: list[Future[Answer]] = []  # Too late for the executor to cancel them.
        self._failures: Counter[Task] = Counter()

    def assign(self, open_tasks: Mapping[str, Task], workers: int) -> None:
        """Cancels the tasks whose positions are no longer open, and starts the most urgent ones."""
        for future, (task, _) in list(self._running.items()):
            if task.position not in open_tasks and not future.done():
                self._drop(future)
        started = {task.position for task, _ in self._running.values()}
        waiting = (task for task in open_tasks.values() if task.position not in started)
        for task in itertools.islice(waiting, max(workers - len(started), 0)):
            ticket = Path(self._tickets.name, str(next(self._ticket_numbers)))
            ticket.touch()
            future = self._executor.submit(run_task, task, self._options, str(ticket))
            self._running[future] = task, ticket

    def answers(self) -> Iterator[tuple[Task, Answer]]:
        """Waits a while for some. A task that failed is still open, and so is sent again."""
        for future in wait(self._running, _LONGEST_WAIT_SECONDS, FIRST_COMPLETED).done:
            task = self._drop(future)
            try:
                answer = future.result()
            except (Exception, CancelledError) as error:  # Most often a lost worker.
                self._failures[task] += 1
                if isinstance(error, InputError) or self._failures[task] == _ATTEMPTS:
                    raise
            else:
                yield task, answer

    def close(self) -> None:
        for future in list(self._running):
            self._drop(future)
        # A task that began without the folder would take itself for one on another machine.
        wait(self._dropped, _LONGEST_WAIT_SECONDS)
        self._tickets.cleanup()

    def _drop(self, future: Future[Answer]) -> Task:
        task, ticket = self._running.pop(future)
        future.cancel()
        self._dropped = [other for other in (*self._dropped, future) if not other.done()]
        with contextlib.suppress(FileNotFoundError):  # A cleaner of old files may have been there.
            ticket.unlink()
        return task

"""The executor behind `analyse_many` on one machine."""

import queue
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Executor, Future
from typing import Any, TypeVar

_Result = TypeVar("_Result")


class LocalPool(Executor):
    """A thread for each engine.

    ThreadPoolExecutor would do, but that it holds up the interpreter's exit until its tasks are
    done, and after a Ctrl-C in the caller's loop nobody is left to cancel them.
    """

    def __init__(self, size: int) -> None:
        self._tasks: queue.SimpleQueue[tuple[Future[Any], Callable[[], Any]] | None]
        self._tasks = queue.SimpleQueue()
        self._threads = [
            threading.Thread(target=self._work, name="outflank-worker", daemon=True)
            for _ in range(size)
        ]
        for thread in self._threads:
            thread.start()

    def submit(self, fn: Callable[..., _Result], /, *args: Any, **kwargs: Any) -> Future[_Result]:
        future: Future[_Result] = Future()
        self._tasks.put((future, lambda: fn(*args, **kwargs)))
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        for _ in self._threads:
            self._tasks.put(None)
        for thread in self._threads:
            # The garbage collector may bring us here on any thread, or while Python exits.
            if wait and thread is not threading.current_thread() and not sys.is_finalizing():
                thread.join()

    def _work(self) -> None:
        while task := self._tasks.get():
            future, call = task
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(call())
                except Exception as error:
                    future.set_exception(error)

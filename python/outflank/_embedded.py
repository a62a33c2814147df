"""Searches in this process.

They run on threads of their own. Python raises Ctrl-C only in its main thread, and only between
calls of compiled code, so that thread must be the one that waits.
"""

import json
import os
import queue
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

from outflank import _native
from outflank._program import Option
from outflank._requests import json_value
from outflank._session import Session
from outflank.errors import EngineError, OutflankError

_Result = TypeVar("_Result")

_CHECK_SECONDS = 0.02


def options_json(options: Mapping[str, Option]) -> str:
    """The keywords of `Engine.start`, as the object that a config file would hold."""
    values = {
        name: os.fspath(value) if isinstance(value, os.PathLike) else value
        for name, value in options.items()
    }
    members = (f"{json.dumps(name)}:{json_value(name, value)}" for name, value in values.items())
    return f"{{{','.join(members)}}}"


def run_stoppably(
    search: Callable[[_native.Stop], _Result], is_wanted: Callable[[], bool] = lambda: True
) -> _Result:
    """Waits for the search, and stops it on Ctrl-C or once it is no longer wanted."""
    stop = _native.Stop()
    with ThreadPoolExecutor(1, "outflank-search") as thread:
        try:
            future = thread.submit(search, stop)
            while not wait([future], _CHECK_SECONDS).done and is_wanted():
                pass
        finally:
            stop.request()
        return future.result()


class EmbeddedSession(Session):
    """Its thread answers the requests in turn. Any thread may call it."""

    def __init__(self, options: Mapping[str, Option]) -> None:
        super().__init__()
        self._stops: dict[int, _native.Stop] = {}
        self._requests: queue.SimpleQueue[tuple[int, str] | None] = queue.SimpleQueue()
        # Only the thread holds the engine, so its memory is freed when the thread ends.
        responder = _native.Responder(options_json(options))
        self._thread = threading.Thread(
            target=self._answer_requests, args=(responder,), name="outflank-engine", daemon=True
        )
        self._thread.start()

    def _start_search(self, request_id: int, line: str) -> None:
        self._stops[request_id] = _native.Stop()
        self._requests.put((request_id, line))

    def _stop_search(self, request_id: int) -> None:
        if stop := self._stops.get(request_id):
            stop.request()

    def _hang_up(self) -> None:
        for stop in self._stops.copy().values():
            stop.request()
        self._requests.put(None)
        # Python must not exit in the middle of a search. The garbage collector may bring us here
        # on the searching thread itself.
        if self._thread is not threading.current_thread():
            self._thread.join()

    def _answer_requests(self, responder: _native.Responder) -> None:
        def deliver(reply: str) -> None:
            self._deliver(json.loads(reply))

        try:
            while (request := self._requests.get()) and not self._failure:
                request_id, line = request
                progress = deliver if '"progress":true' in line else None
                deliver(responder.respond(line, self._stops[request_id], progress))
                del self._stops[request_id]
        except OutflankError as error:
            self._fail(error)
        except Exception as error:  # Whatever it was, nobody may be left waiting.
            self._fail(EngineError(f"the search failed: {error!r}"))

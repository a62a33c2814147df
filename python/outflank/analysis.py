"""A search that reports as it goes, and can be stopped."""

import copy
import queue
import weakref
from collections.abc import Iterator

from outflank._requests import engine_text
from outflank._session import Inbox, Session
from outflank.errors import EngineError, OutflankError
from outflank.info import Info


class Analysis(Iterator[Info]):
    """Iterate over it for an Info at each depth; the last one is the final answer.

    Leaving its `with` block, or dropping it, stops the search. Any thread may call `stop()`.
    """

    def __init__(
        self, engine: object, session: Session, position: str, settings: str, multipv: bool
    ) -> None:
        self.info: Info | None = None  # The latest that has been read.
        self._engine = engine  # Which would end if nothing referred to it.
        self._session = session
        self._position = position
        self._engine_text = engine_text(position)
        self._settings = settings
        self._multipv = multipv
        self._outcome: Info | OutflankError | None = None
        self._inbox = Inbox()
        self.request_id = session.new_id()
        self._stop = weakref.finalize(self, session.stop, self.request_id)

    def stop(self) -> None:
        """Ends the search soon. Its best so far still arrives, as the final answer."""
        self._stop()

    def wait(self, timeout: float | None = None) -> Info:
        """The final answer. Raises EngineError if the engine is silent for `timeout` seconds."""
        while not isinstance(self._outcome, Info):
            self._read(timeout)
        return self._outcome

    def __next__(self) -> Info:
        if isinstance(self._outcome, Info):
            raise StopIteration
        return self._read(None)

    def __enter__(self) -> "Analysis":
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def _send(self, inbox: Inbox | None = None) -> None:
        """Starts the search. Ctrl-C can come at any moment, so call it where stop() will follow."""
        self._inbox = inbox or self._inbox
        self._session.submit(self.request_id, self._engine_text, self._settings, self._inbox)

    def _read(self, timeout: float | None) -> Info:
        if not isinstance(self._outcome, OutflankError):
            try:
                reply = self._inbox.get(timeout=timeout)
            except queue.Empty:
                raise EngineError(f"the engine did not answer in {timeout} seconds") from None
            if isinstance(reply, OutflankError):
                self._outcome = reply
            elif error := (info := Info(self._position, reply, self._multipv)).error:
                self._outcome = error
            else:
                self.info = info
                self._outcome = info if info.final else None
                return info
        # A copy, as the session's own would keep the traceback, and with it the engine, alive.
        raise copy.copy(self._outcome)

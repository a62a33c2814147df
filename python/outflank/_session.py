"""A dialogue with one engine: sends requests, and sorts the replies by id."""

import abc
import contextlib
import itertools
import os
import queue
import threading
from typing import Any, TypeAlias

from outflank._links import Link
from outflank._requests import parse_reply, request_line
from outflank.errors import EngineError, OutflankError, error_from_reply

_MAX_REPLY_BYTES = 1 << 20

Reply: TypeAlias = dict[str, Any] | OutflankError
Inbox = queue.SimpleQueue[Reply]


class Session(abc.ABC):
    """Any thread may call it. A subclass has a thread of its own that delivers the replies."""

    def __init__(self) -> None:
        self._owner = os.getpid()
        self._ids = itertools.count(1)
        self._inboxes: dict[int, Inbox] = {}
        self._failure: OutflankError | None = None

    def new_id(self) -> int:
        return next(self._ids)

    def submit(self, request_id: int, position: str, settings: str, inbox: Inbox) -> None:
        """The inbox gets each reply up to the final one, or else what ended the session."""
        if self._owner != os.getpid():
            raise EngineError("an Engine belongs to the process that made it: start one in each")
        # In this order, either _fail() finds the inbox or we find its failure.
        self._inboxes[request_id] = inbox
        if self._failure:
            self._inboxes.pop(request_id, None)
            inbox.put(self._failure)
        else:
            self._start_search(request_id, request_line(request_id, position, settings))

    def stop(self, request_id: int) -> None:
        if request_id in self._inboxes and self._owner == os.getpid():
            self._stop_search(request_id)

    def close(self) -> None:
        if self._owner == os.getpid():
            self._fail(EngineError("the engine is closed"))
            self._hang_up()

    @abc.abstractmethod
    def _start_search(self, request_id: int, line: str) -> None: ...

    @abc.abstractmethod
    def _stop_search(self, request_id: int) -> None: ...

    @abc.abstractmethod
    def _hang_up(self) -> None: ...

    def _deliver(self, reply: dict[str, Any]) -> None:
        if (request_id := reply.get("id")) is None:
            if "error" in reply:  # Not about one request, so the server will have none from us.
                raise error_from_reply(reply["error"])
        elif inbox := self._inboxes.get(request_id):
            if reply.get("final", True):
                self._inboxes.pop(request_id, None)
            inbox.put(reply)

    def _fail(self, error: OutflankError) -> None:
        self._failure = self._failure or error
        with contextlib.suppress(KeyError):
            while True:
                self._inboxes.popitem()[1].put(self._failure)


class LinkSession(Session):
    """JSON lines with a process or a server.

    Its thread reads the link, so that Ctrl-C in a caller never loses part of a line.
    """

    def __init__(self, link: Link) -> None:
        super().__init__()
        self._link = link
        self._send_lock = threading.RLock()  # Collecting garbage in send() may stop an analysis.
        threading.Thread(target=self._read_replies, name="outflank-reader", daemon=True).start()

    def send(self, line: str) -> None:
        # If the other end has gone, the reader will tell everyone why.
        with self._send_lock, contextlib.suppress(OSError):
            self._link.send(line.encode())

    def _start_search(self, request_id: int, line: str) -> None:
        self.send(line)

    def _stop_search(self, request_id: int) -> None:
        self.send(f'{{"action":"stop","id":{request_id}}}\n')

    def _hang_up(self) -> None:
        self._link.close()

    def _read_replies(self) -> None:
        try:
            unfinished = b""
            while data := self._link.receive():
                *lines, unfinished = (unfinished + data).split(b"\n")
                for line in lines:
                    self._deliver(parse_reply(line))
                if len(unfinished) > _MAX_REPLY_BYTES:
                    raise EngineError("this is not an Outflank engine: its answer has no end")
            self._fail(self._link.cause_of_end())
        except OutflankError as error:
            self._fail(error)
        except Exception as error:  # Whatever it was, nobody may be left waiting.
            self._fail(EngineError(f"cannot read the engine's answer: {error!r}"))
        self._link.close()

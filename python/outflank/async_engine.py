"""An engine for programs that use asyncio."""

import asyncio
import contextlib
import functools
from collections.abc import AsyncIterator, Callable, Coroutine, Generator
from typing import Any, Concatenate, NoReturn, ParamSpec, TypeAlias, TypeVar

from outflank._engine_methods import EngineMethods
from outflank._requests import Position
from outflank._session import Inbox, Reply
from outflank.analysis import Analysis
from outflank.engine import Engine
from outflank.errors import InputError
from outflank.info import Info
from outflank.limit import Limit

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")
_Later: TypeAlias = Coroutine[Any, Any, _Result]

# So many requests fit into a pipe, so sending one never blocks the event loop.
_MOST_REQUESTS_SENT = 16


class _WakingInbox(Inbox):
    """Any thread may put a reply into it, and a coroutine may wait for one."""

    def __init__(self) -> None:
        super().__init__()
        self._loop = asyncio.get_running_loop()
        self._arrived = asyncio.Event()

    def put(self, item: Reply, block: bool = True, timeout: float | None = None) -> None:
        super().put(item)
        with contextlib.suppress(RuntimeError):  # The loop has closed, so nobody waits.
            self._loop.call_soon_threadsafe(self._arrived.set)

    async def filled(self) -> None:
        while self.empty():
            self._arrived.clear()
            await self._arrived.wait()


class AsyncAnalysis(AsyncIterator[Info]):
    """An Analysis for `async for`. Leaving its `async with` block, or dropping it, stops it."""

    def __init__(self, analysis: Analysis, inbox: _WakingInbox) -> None:
        self._analysis = analysis
        self._inbox = inbox

    @property
    def info(self) -> Info | None:
        """The latest that has been read."""
        return self._analysis.info

    def stop(self) -> None:
        """Ends the search soon. Its best so far still arrives, as the final answer."""
        self._analysis.stop()

    async def wait(self) -> Info:
        """The final answer."""
        async for _ in self:
            pass
        return self._analysis.wait()

    async def __anext__(self) -> Info:
        if self._analysis._outcome is None:
            await self._inbox.filled()
        if (info := next(self._analysis, None)) is None:
            raise StopAsyncIteration
        return info

    async def __aenter__(self) -> "AsyncAnalysis":
        return self

    async def __aexit__(self, *_: object) -> None:
        self.stop()


def _starting(make: Callable[_Arguments, Engine]) -> Callable[_Arguments, "StartingEngine"]:
    @functools.wraps(make)
    def start(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> "StartingEngine":
        return StartingEngine(functools.partial(make, *args, **kwargs))

    return start


def _on_a_thread(
    method: Callable[Concatenate[Engine, _Arguments], _Result],
) -> Callable[Concatenate["AsyncEngine", _Arguments], _Later[_Result]]:
    @functools.wraps(method)
    async def call(
        self: "AsyncEngine", /, *args: _Arguments.args, **kwargs: _Arguments.kwargs
    ) -> _Result:
        return await asyncio.to_thread(method, self._engine, *args, **kwargs)

    return call


async def _failing(error: InputError) -> NoReturn:
    raise error


class AsyncEngine(EngineMethods[_Later[Info], AsyncAnalysis]):
    """Engine's methods as coroutines. Cancelling `analyse` or `play` stops its search.

    Use what `start()`, `connect()` or `embedded()` returns in `async with`, or await it.
    """

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._turns = asyncio.Semaphore(_MOST_REQUESTS_SENT)
        self.pid = engine.pid

    start = staticmethod(_starting(Engine.start))
    connect = staticmethod(_starting(Engine.connect))
    embedded = staticmethod(_starting(Engine.embedded))
    review = _on_a_thread(Engine.review)
    close = quit = _on_a_thread(Engine.close)

    async def __aenter__(self) -> "AsyncEngine":
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    def _answer(self, board: Position, limit: Limit | None, **options: Any) -> _Later[Info]:
        # The board is read now, since the caller may move on it before the coroutine runs.
        try:
            return self._await_answer(self._engine._prepare(board, limit, **options))
        except InputError as error:
            return _failing(error)

    def _reports(self, board: Position, limit: Limit, **options: Any) -> AsyncAnalysis:
        inbox = _WakingInbox()
        return AsyncAnalysis(self._engine._reports(board, limit, inbox, **options), inbox)

    async def _await_answer(self, search: Analysis) -> Info:
        inbox = _WakingInbox()
        async with self._turns, AsyncAnalysis(search, inbox) as answer:
            self._engine._stop_analysis()  # One may have begun while we waited for a turn.
            search._send(inbox)
            return await answer.wait()


class StartingEngine:
    """Gives its AsyncEngine to `await` or to `async with`."""

    def __init__(self, make_engine: Callable[[], Engine]) -> None:
        self._make_engine = make_engine

    def __await__(self) -> Generator[Any, None, AsyncEngine]:
        return self.__aenter__().__await__()

    async def __aenter__(self) -> AsyncEngine:
        self._engine = AsyncEngine(await asyncio.to_thread(self._make_engine))
        return self._engine

    async def __aexit__(self, *_: object) -> None:
        await self._engine.close()

"""An engine for programs that use asyncio."""

import asyncio
import contextlib
import os
from collections.abc import AsyncIterator, Callable, Generator, Iterable
from functools import partial
from typing import Any

from outflank._program import Option, Program
from outflank._requests import Position
from outflank._session import Inbox, Reply
from outflank.analysis import Analysis
from outflank.engine import UNTIL_STOPPED, Engine
from outflank.info import Info
from outflank.limit import Limit
from outflank.review import Review, Reviewable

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


class AsyncEngine:
    """Engine's methods as coroutines. Cancelling `analyse` or `play` stops its search.

    Use what `start()`, `connect()` or `embedded()` returns in `async with`, or await it.
    """

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._turns = asyncio.Semaphore(_MOST_REQUESTS_SENT)
        self.pid = engine.pid

    @staticmethod
    def start(
        program: Program | None = None, *, timeout: float | None = 60, **options: Option
    ) -> "StartingEngine":
        return StartingEngine(partial(Engine.start, program, timeout=timeout, **options))

    @staticmethod
    def connect(
        address: str | tuple[str, int], *, token: str | None = None, timeout: float | None = 60
    ) -> "StartingEngine":
        return StartingEngine(partial(Engine.connect, address, token=token, timeout=timeout))

    @staticmethod
    def embedded(**options: Option) -> "StartingEngine":
        return StartingEngine(partial(Engine.embedded, **options))

    async def analyse(
        self,
        board: Position,
        limit: Limit | None = None,
        *,
        multipv: int | None = None,
        root_moves: str | Iterable[str] | None = None,
        book: bool | None = None,
    ) -> Info:
        return await self._answer(board, limit, root_moves, multipv=multipv, book=book)

    async def play(
        self,
        board: Position,
        limit: Limit | None = None,
        *,
        root_moves: str | Iterable[str] | None = None,
        book: bool | None = None,
        skill: int | None = None,
        preset: str | None = None,
        seed: int | None = None,
    ) -> Info:
        return await self._answer(
            board, limit, root_moves, book=book, skill=skill, preset=preset, seed=seed
        )

    def analysis(
        self,
        board: Position,
        limit: Limit | None = None,
        *,
        multipv: int | None = None,
        root_moves: str | Iterable[str] | None = None,
        book: bool = False,
    ) -> AsyncAnalysis:
        """Starts a search that reports as it deepens. This engine's next request stops it."""
        inbox = _WakingInbox()
        analysis = self._engine._prepare(
            board, limit or UNTIL_STOPPED, root_moves, multipv=multipv, book=book, progress=True
        )
        return AsyncAnalysis(self._engine._begin_analysis(analysis, inbox), inbox)

    async def review(
        self,
        game: Reviewable,
        limit: Limit | None = None,
        *,
        book: bool | None = None,
        skip: int | None = None,
        html: str | os.PathLike[str] | None = None,
    ) -> Review:
        review = partial(self._engine.review, game, limit, book=book, skip=skip, html=html)
        return await asyncio.to_thread(review)

    async def close(self) -> None:
        await asyncio.to_thread(self._engine.close)

    quit = close

    async def __aenter__(self) -> "AsyncEngine":
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def _answer(
        self,
        board: Position,
        limit: Limit | None,
        root_moves: str | Iterable[str] | None,
        **options: Any,
    ) -> Info:
        # Before any wait, in which the caller might move on the board.
        search = self._engine._prepare(board, limit, root_moves, **options)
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

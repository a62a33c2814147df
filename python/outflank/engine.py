"""An engine in a child process, on a server or in this process."""

import os
import weakref
from collections.abc import Iterable
from typing import Any

from outflank import _native
from outflank._embedded import EmbeddedSession
from outflank._engine_methods import EngineMethods
from outflank._links import ChildProcess, Connection
from outflank._program import Option, Program, command, flags
from outflank._requests import FINISHED_GAME, Position, position_text, settings_members
from outflank._session import Inbox, LinkSession, Session
from outflank.analysis import Analysis
from outflank.errors import InputError
from outflank.info import Info
from outflank.limit import Limit
from outflank.notation import Move
from outflank.review import Review, Reviewable, review_game


class Engine(EngineMethods[Info, Analysis]):
    """Made by `start()`, `connect()` or `embedded()`, best in a `with` block.

    Threads may share one. A position is a Board, a board's text or a move list.
    """

    def __init__(self, session: Session) -> None:
        self._session = session
        self._close = weakref.finalize(self, self._session.close)
        self._analysis_id: int | None = None
        self._program: Program | None = None
        self._options: dict[str, Option] = {}
        self.pid: int | None = None  # Of the child process, if there is one.

    @classmethod
    def start(
        cls, program: Program | None = None, *, timeout: float | None = 60, **options: Option
    ) -> "Engine":
        """Runs the program that came with the package, or the given path or command.

        The options are the command line's: `threads=4, hash=256, book=False`. The engine has
        `timeout` seconds to get ready.
        """
        process = ChildProcess([*command(program), *flags(options)])
        engine = cls(LinkSession(process))
        engine._program, engine._options, engine.pid = program, options, process.pid
        return engine._when_ready(timeout)

    @classmethod
    def embedded(cls, **options: Option) -> "Engine":
        """Searches in this process, with the GIL released. It takes the search options."""
        engine = cls(EmbeddedSession(options))
        engine._options = options
        return engine

    @classmethod
    def connect(
        cls, address: str | tuple[str, int], *, token: str | None = None, timeout: float | None = 60
    ) -> "Engine":
        """Connects to `outflank serve` at "HOST:PORT". The token defaults to $OUTFLANK_TOKEN."""
        token = (os.environ.get("OUTFLANK_TOKEN", "") if token is None else token).strip()
        if not token.isprintable():
            raise InputError("a token is one line of printable characters")
        session = LinkSession(Connection(address, timeout))
        engine = cls(session)
        if token:
            session.send(f"auth {token}\n")
        return engine._when_ready(timeout)

    def review(
        self,
        game: Reviewable,
        limit: Limit | None = None,
        *,
        book: bool | None = None,
        skip: int | None = None,
        html: str | os.PathLike[str] | None = None,
    ) -> Review:
        """Values every move of a Game, of a Board's stack, or of one game in a text or a file.

        The first `skip` moves are left out of the totals, and `html` is a page to write. It runs
        `outflank review` with this engine's options, always in a child process on this machine.
        """
        limits = (limit or Limit()).given()
        options = self._options | {"skip": skip, "html": html}
        if limits.keys() & {"depth", "level"}:  # As in a request, either replaces both.
            options |= {"depth": None, "level": None}
        if book is False or (book and options.get("book") is False):
            options["book"] = book
        self._stop_analysis()
        return review_game(game, self._program, options | limits)

    def close(self) -> None:
        """Ends the engine or the connection. Whoever still waits gets an EngineError."""
        self._stop_analysis()
        self._close()

    quit = close

    def __enter__(self) -> "Engine":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _answer(self, board: Position, limit: Limit | None, **options: Any) -> Info:
        return _final_answer(self._prepare(board, limit, **options))

    def _reports(
        self, board: Position, limit: Limit, inbox: Inbox | None = None, **options: Any
    ) -> Analysis:
        analysis = self._prepare(board, limit, progress=True, **options)
        self._analysis_id = analysis.request_id
        try:
            analysis._send(inbox)
            return analysis
        except BaseException:
            analysis.stop()
            raise

    def _prepare(
        self,
        board: Position,
        limit: Limit | None,
        root_moves: str | Iterable[str] | None = None,
        **options: Any,
    ) -> Analysis:
        if root_moves is not None:
            moves = _native.read_moves(root_moves) if isinstance(root_moves, str) else root_moves
            options["root_moves"] = list(map(Move, moves))
        position, settings = position_text(board), settings_members(limit, **options)
        has_lines = options.get("multipv") is not None
        search = Analysis(self, self._session, position, settings, has_lines)
        self._stop_analysis()
        return search

    def _stop_analysis(self) -> None:
        if self._analysis_id is not None:
            self._session.stop(self._analysis_id)

    def _when_ready(self, timeout: float | None) -> "Engine":
        try:
            _final_answer(self._prepare(FINISHED_GAME, None), timeout)
        except BaseException:
            self.close()
            raise
        return self


def _final_answer(search: Analysis, timeout: float | None = None) -> Info:
    try:
        search._send()
        return search.wait(timeout)
    finally:
        search.stop()

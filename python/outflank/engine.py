"""An engine in a child process or on a server."""

import os
import weakref
from collections.abc import Iterable
from typing import Any

from outflank._links import ChildProcess, Connection, Link
from outflank._program import Option, Program, command, flags
from outflank._requests import FINISHED_GAME, Position, position_text, settings_members
from outflank._session import Session
from outflank.analysis import Analysis
from outflank.errors import InputError
from outflank.info import Info
from outflank.limit import Limit
from outflank.notation import Move, parse_moves
from outflank.review import Review, Reviewable, review_game

_UNTIL_STOPPED = Limit(depth=60)


class Engine:
    """Made by `Engine.start()` or `Engine.connect()`, best in a `with` block.

    Threads may share one. A position is a Board, a board's text or a move list.
    """

    def __init__(self, link: Link) -> None:
        self._session = Session(link)
        self._close = weakref.finalize(self, self._session.close)
        self._analysis_id: int | None = None
        self._program: Program | None = None
        self._options: dict[str, Option] = {}
        self.pid = link.pid if isinstance(link, ChildProcess) else None

    @classmethod
    def start(
        cls, program: Program | None = None, *, timeout: float | None = 60, **options: Option
    ) -> "Engine":
        """Runs the program that came with the package, or the given path or command.

        The options are the command line's: `threads=4, hash=256, book=False`. The engine has
        `timeout` seconds to get ready.
        """
        engine = cls(ChildProcess([*command(program), *flags(options)]))
        engine._program, engine._options = program, options
        return engine._when_ready(timeout)

    @classmethod
    def connect(
        cls, address: str | tuple[str, int], *, token: str | None = None, timeout: float | None = 60
    ) -> "Engine":
        """Connects to `outflank serve` at "HOST:PORT". The token defaults to $OUTFLANK_TOKEN."""
        token = (os.environ.get("OUTFLANK_TOKEN", "") if token is None else token).strip()
        if not token.isprintable():
            raise InputError("a token is one line of printable characters")
        engine = cls(Connection(address, timeout))
        if token:
            engine._session.send(f"auth {token}\n")
        return engine._when_ready(timeout)

    def analyse(
        self,
        board: Position,
        limit: Limit | None = None,
        *,
        multipv: int | None = None,
        root_moves: str | Iterable[str] | None = None,
        book: bool | None = None,
    ) -> Info:
        """The `multipv` best moves, among `root_moves` if given. `book=False` always searches."""
        return _answer(self._prepare(board, limit, root_moves, multipv=multipv, book=book))

    def play(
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
        """Chooses a move, at a lower `skill` or as a classic `preset` if asked.

        A `seed` makes its random choices repeatable.
        """
        return _answer(
            self._prepare(
                board, limit, root_moves, book=book, skill=skill, preset=preset, seed=seed
            )
        )

    def analysis(
        self,
        board: Position,
        limit: Limit | None = None,
        *,
        multipv: int | None = None,
        root_moves: str | Iterable[str] | None = None,
        book: bool = False,
    ) -> Analysis:
        """Starts a search that reports as it deepens; with no limit, until the game is solved.

        This engine's next request stops it.
        """
        analysis = self._prepare(
            board, limit or _UNTIL_STOPPED, root_moves, multipv=multipv, book=book, progress=True
        )
        self._analysis_id = analysis.request_id
        try:
            analysis._send()
            return analysis
        except BaseException:
            analysis.stop()
            raise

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
        `outflank review` with this engine's options, and on this machine even after `connect()`.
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
        """Ends the process or the connection. Whoever still waits gets an EngineError."""
        self._stop_analysis()
        self._close()

    quit = close

    def __enter__(self) -> "Engine":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _prepare(
        self,
        board: Position,
        limit: Limit | None,
        root_moves: str | Iterable[str] | None = None,
        **options: Any,
    ) -> Analysis:
        if root_moves is not None:
            moves = (
                parse_moves(root_moves) if isinstance(root_moves, str) else map(Move, root_moves)
            )
            options["root_moves"] = list(moves)
        position, settings = position_text(board), settings_members(limit, **options)
        self._stop_analysis()
        return Analysis(self, self._session, position, settings, options.get("multipv") is not None)

    def _stop_analysis(self) -> None:
        if self._analysis_id is not None:
            self._session.stop(self._analysis_id)

    def _when_ready(self, timeout: float | None) -> "Engine":
        try:
            _answer(self._prepare(FINISHED_GAME, None), timeout)
        except BaseException:
            self.close()
            raise
        return self


def _answer(search: Analysis, timeout: float | None = None) -> Info:
    try:
        search._send()
        return search.wait(timeout)
    finally:
        search.stop()

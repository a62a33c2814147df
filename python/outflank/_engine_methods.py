"""The searches that Engine and AsyncEngine both offer."""

import abc
from collections.abc import Iterable
from typing import Any, Generic, TypeVar

from outflank._requests import Position
from outflank.limit import Limit

Answer = TypeVar("Answer")  # An Info, or a coroutine that gives one.
Reports = TypeVar("Reports")  # An Analysis or an AsyncAnalysis.

_UNTIL_STOPPED = Limit(depth=60)


class EngineMethods(abc.ABC, Generic[Answer, Reports]):
    def analyse(
        self,
        board: Position,
        limit: Limit | None = None,
        *,
        multipv: int | None = None,
        root_moves: str | Iterable[str] | None = None,
        book: bool | None = None,
    ) -> Answer:
        """The `multipv` best moves, among `root_moves` if given. `book=False` always searches."""
        return self._answer(board, limit, multipv=multipv, root_moves=root_moves, book=book)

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
    ) -> Answer:
        """Chooses a move, at a lower `skill` or as a classic `preset` if asked.

        A `seed` makes its random choices repeatable.
        """
        return self._answer(
            board, limit, root_moves=root_moves, book=book, skill=skill, preset=preset, seed=seed
        )

    def analysis(
        self,
        board: Position,
        limit: Limit | None = None,
        *,
        multipv: int | None = None,
        root_moves: str | Iterable[str] | None = None,
        book: bool = False,
    ) -> Reports:
        """Starts a search that reports as it deepens; with no limit, until the game is solved.

        This engine's next request stops it.
        """
        return self._reports(
            board, limit or _UNTIL_STOPPED, multipv=multipv, root_moves=root_moves, book=book
        )

    @abc.abstractmethod
    def _answer(self, board: Position, limit: Limit | None, **options: Any) -> Answer: ...

    @abc.abstractmethod
    def _reports(self, board: Position, limit: Limit, **options: Any) -> Reports: ...

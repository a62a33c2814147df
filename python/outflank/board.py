"""A position and the moves that led to it."""

import copyreg
from typing import Any, NamedTuple

from outflank import _drawing, _native
from outflank.notation import PASS, WHITE, Color, Move
from outflank.score import Score


class _Position(NamedTuple):
    """Only in pickles of release 1.0, which name this class."""

    player: int
    opponent: int
    turn: Color


class Board(_native.Board):
    """An Othello board, from a move list ("f5d6c3"), a board's text, an opening's name or a game.

    A pass is a move like any other: the board never passes by itself. Two boards are equal when
    their discs and side to move are.
    """

    __slots__ = ()

    def bitboard(self, color: Color | str) -> int:
        """One side's discs: bit 0 is a1, bit 7 is h1 and bit 63 is h8."""
        player, opponent, _ = self.key()
        return player if Color(color) is self.turn else opponent

    def count(self, color: Color | str) -> int:
        return self.bitboard(color).bit_count()

    def color_at(self, square: str | int) -> Color | None:
        index = Move(square).square
        for color in Color:
            if index is not None and self.bitboard(color) >> index & 1:
                return color
        return None

    def final_score(self) -> Score | None:
        """The margin, with empty squares going to the winner. None until the game is over."""
        return Score(self._margin(), self.turn) if self.is_game_over() else None

    def result(self) -> str | None:
        """Such as "B+64" or "W+2", and "0" for a draw. None until the game is over."""
        if (score := self.final_score()) is None:
            return None
        margin = score.black()
        return f"{'B' if margin > 0 else 'W'}+{abs(margin)}" if margin else "0"

    def copy(self) -> "Board":
        twin = type(self)()
        twin._assign(self)
        return twin

    __copy__ = copy

    def root(self) -> "Board":
        """The board before its first move."""
        start = Board.copy(self)
        start._rewind()
        return start

    def svg(self, size: int = 340) -> str:
        """A drawing, with the legal moves and the last move marked."""
        last = next((move for move in reversed(self.move_stack) if move != PASS), None)
        return _drawing.svg(self.text(), self.legal_moves, last, size)

    def _repr_svg_(self) -> str:
        return self.svg()

    def __str__(self) -> str:
        status = f"Game over: {self.result()}" if self.is_game_over() else None
        return f"{_drawing.diagram(self.text())}\n{status or f'{self.turn.title()} to move'}"

    def __repr__(self) -> str:
        return f"Board({self.text()!r})"

    def __eq__(self, other: object) -> bool:
        return self.key() == other.key() if isinstance(other, Board) else NotImplemented

    def __reduce__(self) -> tuple[Any, ...]:
        """The state is a subclass's attributes and the game, as Python would make it for slots."""
        game = {"start": Board(self).root().text(), "moves": " ".join(self.move_stack)}
        new = copyreg.__newobj__  # type: ignore[attr-defined]
        return new, (type(self),), (getattr(self, "__dict__", None), game)

    def __setstate__(self, state: tuple[dict[str, Any] | None, dict[str, Any]]) -> None:
        attributes, game = state
        if "_now" in game:
            player, opponent, turn = [*game["_earlier"], game["_now"]][0]
            start = _native.board_text(player, opponent, int(turn is WHITE))
            game = {"start": start, "moves": " ".join(game["_moves"])}
        _native.Board.__init__(self, game["start"])
        _native.Board.push_moves(self, game["moves"].split())
        if attributes:
            vars(self).update(attributes)

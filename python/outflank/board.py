"""A position and the moves that led to it."""

from collections.abc import Iterable
from typing import NamedTuple

from outflank import _bitboards, _drawing
from outflank.errors import IllegalMoveError
from outflank.notation import (
    BLACK,
    MOVES,
    PASS,
    WHITE,
    Color,
    Move,
    format_board,
    normalise_board,
    parse_moves,
)
from outflank.score import Score


class _Position(NamedTuple):
    player: int
    opponent: int
    turn: Color


_START = _Position(0x0000000810000000, 0x0000001008000000, BLACK)


class Board:
    """An Othello board, from a move list ("f5d6c3") or from 64 cells and the side to move.

    A pass is a move like any other: the board never passes by itself. Two boards are equal when
    their discs and side to move are.
    """

    __slots__ = ("_earlier", "_moves", "_now")

    def __init__(self, position: str | Iterable[str] = "") -> None:
        self._now = _START
        self._earlier: list[_Position] = []
        self._moves: list[Move] = []
        if isinstance(position, str) and (text := normalise_board(position)):
            mover, other = ("X", "O") if text[-1] == "X" else ("O", "X")
            turn = BLACK if mover == "X" else WHITE
            self._now = _Position(_cells_to_bits(text, mover), _cells_to_bits(text, other), turn)
        else:
            self.push_moves(position)

    @property
    def turn(self) -> Color:
        return self._now.turn

    @property
    def legal_moves(self) -> list[Move]:
        """In alphabetical order. Just the pass when it is forced, and none after the end."""
        player, opponent, _ = self._now
        if moves := _bitboards.legal_moves(player, opponent):
            return sorted(MOVES[square] for square in _bitboards.squares(moves))
        return [PASS] if _bitboards.legal_moves(opponent, player) else []

    @property
    def move_stack(self) -> list[Move]:
        """The moves so far, passes included."""
        return list(self._moves)

    @property
    def empties(self) -> int:
        return 64 - (self._now.player | self._now.opponent).bit_count()

    def bitboard(self, color: Color | str) -> int:
        """One side's discs: bit 0 is a1, bit 7 is h1 and bit 63 is h8."""
        return self._now.player if Color(color) is self.turn else self._now.opponent

    def count(self, color: Color | str) -> int:
        return self.bitboard(color).bit_count()

    def color_at(self, square: str) -> Color | None:
        index = Move(square).square
        for color in Color:
            if index is not None and self.bitboard(color) >> index & 1:
                return color
        return None

    def must_pass(self) -> bool:
        return self.legal_moves == [PASS]

    def is_game_over(self) -> bool:
        return not self.legal_moves

    def final_score(self) -> Score | None:
        """The margin, with empty squares going to the winner. None until the game is over."""
        if not self.is_game_over():
            return None
        margin = self._now.player.bit_count() - self._now.opponent.bit_count()
        if margin:
            margin += self.empties if margin > 0 else -self.empties
        return Score(margin, self.turn)

    def result(self) -> str | None:
        """Such as "B+64" or "W+2", and "0" for a draw. None until the game is over."""
        if (score := self.final_score()) is None:
            return None
        margin = score.black()
        return f"{'B' if margin > 0 else 'W'}+{abs(margin)}" if margin else "0"

    def push(self, move: str | None) -> None:
        """Plays one of the legal moves, or raises IllegalMoveError."""
        if move is None:  # An engine's answer to a finished game.
            raise IllegalMoveError("None is not a move: is the game over?")
        move = Move(move)
        player, opponent, turn = self._now
        if (square := move.square) is None:
            if not self.must_pass():
                raise self._refusal(move)
        elif flipped := _bitboards.flips(player, opponent, square):
            player |= flipped | 1 << square
            opponent ^= flipped
        else:
            raise self._refusal(move)
        self._earlier.append(self._now)
        self._moves.append(move)
        self._now = _Position(opponent, player, turn.other)

    def push_moves(self, moves: str | Iterable[str]) -> None:
        """Plays a move list, which may leave forced passes out: all of it, or on error none."""
        length = len(self._moves)
        try:
            for move in parse_moves(moves) if isinstance(moves, str) else map(Move, moves):
                stuck = not _bitboards.legal_moves(self._now.player, self._now.opponent)
                if stuck and move != PASS and self.must_pass():
                    self.push(PASS)
                self.push(move)
        except BaseException:
            while len(self._moves) > length:
                self.pop()
            raise

    def pop(self) -> Move:
        """Takes back the last move or pass. Raises IndexError if there is none."""
        if not self._moves:
            raise IndexError("there is no move to take back")
        self._now = self._earlier.pop()
        return self._moves.pop()

    def copy(self) -> "Board":
        twin = type(self)()
        twin._now, twin._earlier, twin._moves = self._now, list(self._earlier), list(self._moves)
        return twin

    __copy__ = copy

    def root(self) -> "Board":
        """The board before its first move."""
        start = type(self)()
        start._now = self._earlier[0] if self._earlier else self._now
        return start

    def text(self) -> str:
        """64 cells from a1 to h8, a blank and the side to move."""
        player, opponent, turn = self._now
        if turn is BLACK:
            return format_board(player, opponent, turn)
        return format_board(opponent, player, turn)

    def transcript(self) -> str:
        """The moves so far as "f5d6c3", without passes."""
        return "".join(move for move in self._moves if move != PASS)

    def svg(self, size: int = 340) -> str:
        """A drawing, with the legal moves and the last move marked."""
        last = next((move for move in reversed(self._moves) if move != PASS), None)
        return _drawing.svg(self.text(), self.legal_moves, last, size)

    def _repr_svg_(self) -> str:
        return self.svg()

    def __str__(self) -> str:
        status = f"Game over: {self.result()}" if self.is_game_over() else None
        return f"{_drawing.diagram(self.text())}\n{status or f'{self.turn.title()} to move'}"

    def __repr__(self) -> str:
        return f"Board({self.text()!r})"

    def __eq__(self, other: object) -> bool:
        return self._now == other._now if isinstance(other, Board) else NotImplemented

    def _refusal(self, move: Move) -> IllegalMoveError:
        place = f"move {self.root().empties - self.empties + 1}, {move},"
        if self.is_game_over():
            return IllegalMoveError(f"{place} comes after the end of the game")
        legal = " ".join(self.legal_moves)
        return IllegalMoveError(f"{place} is not legal for {self.turn.title()}; legal: {legal}")


def _cells_to_bits(text: str, cell: str) -> int:
    return sum(1 << square for square in range(64) if text[square] == cell)

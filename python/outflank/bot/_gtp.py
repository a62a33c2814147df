"""The engine's side of the Go Text Protocol, for a bot."""

import re
from collections.abc import Callable

from outflank.board import Board
from outflank.bot._player import BadCommandError, Player
from outflank.errors import InputError
from outflank.notation import BLACK, PASS, WHITE, Color, Move

_COLORS = {"b": BLACK, "black": BLACK, "w": WHITE, "white": WHITE}
_CELLS = {BLACK: "X", WHITE: "O"}
_NUMBER = re.compile(r"[-+]?\d+(\.\d*)?")
_IGNORED = re.compile(r"#.*|[\x00-\x08\x0a-\x1f\x7f]")


class GtpSession:
    def __init__(self, player: Player) -> None:
        self.has_quit = False
        self._player = player
        self._board = Board()
        self._earlier: list[Board] = []  # The board before each `play` and `genmove`.
        # Each command's number of arguments, or None for any, and its handler.
        self._commands: dict[str, tuple[int | None, Callable[..., str | None]]] = {
            "protocol_version": (0, lambda: "2"),
            "name": (0, lambda: player.name),
            "version": (0, lambda: player.version),
            "known_command": (1, lambda word: str(word in self._commands).lower()),
            "list_commands": (0, lambda: "\n".join(self._commands)),
            "quit": (0, self._quit),
            "list_games": (0, lambda: "Othello\nReversi"),
            "set_game": (1, _check_game),
            "boardsize": (1, self._set_size),
            "clear_board": (0, lambda: self._begin(Board())),
            "komi": (1, _check_numbers),
            "time_settings": (3, _check_numbers),
            "time_left": (3, lambda _, *numbers: _check_numbers(*numbers)),
            "play": (2, lambda color, move: self._play(_color(color), _move(move))),
            "genmove": (1, self._generate_and_play),
            "reg_genmove": (1, self._generate),
            "undo": (0, self._undo),
            "showboard": (0, lambda: f"\n{self._board}"),
            "final_score": (0, self._final_score),
            "gogui-setup": (None, self._set_up),
            "gogui-setup_player": (1, self._set_player),
        }

    def answer(self, line: str) -> str:
        words = _IGNORED.sub("", line).split()
        if not words:
            return ""
        number = words.pop(0) if words[0].isdecimal() else ""
        try:
            if not words or words[0] not in self._commands:
                raise BadCommandError("unknown command")
            count, handler = self._commands[words[0]]
            if count not in (None, len(words) - 1):
                raise BadCommandError("syntax error")
            return f"={number} {handler(*words[1:]) or ''}\n\n"
        except BadCommandError as error:
            return f"?{number} {error}\n\n"

    def _quit(self) -> None:
        self.has_quit = True

    def _begin(self, board: Board) -> None:
        self._board, self._earlier = board, []

    def _set_size(self, size: str) -> None:
        if size != "8":
            raise BadCommandError("unacceptable size")
        self._begin(Board())

    def _set_up(self, *words: str) -> None:
        if len(words) % 2:
            raise BadCommandError("syntax error")
        cells = ["-"] * 64
        for color, name in zip(words[::2], words[1::2], strict=True):
            if (square := _move(name).square) is None:
                raise BadCommandError("syntax error: a pass is not a square")
            cells[square] = _CELLS[_color(color)]
        self._begin(Board(f"{''.join(cells)} X"))

    def _set_player(self, color: str) -> None:
        self._begin(Board(f"{self._board.text()[:64]} {_CELLS[_color(color)]}"))

    def _board_for(self, color: Color) -> Board | None:
        """A copy on which it is that side's turn, or None if that side has no move to make.

        A client may leave a forced pass out.
        """
        board = self._board.copy()
        if board.turn is not color and board.must_pass():
            board.push(PASS)
        if board.is_game_over():
            return None
        if board.turn is not color:
            if Board(f"{board.text()[:64]} {_CELLS[color]}").must_pass():
                return None
            raise BadCommandError(f"illegal move: it is {board.turn.title()}'s turn")
        return board

    def _play(self, color: Color, move: Move) -> None:
        if (board := self._board_for(color)) is not None:
            try:
                board.push(move)
            except InputError as error:
                raise BadCommandError(f"illegal move: {error}") from None
        elif move != PASS:
            raise BadCommandError(f"illegal move: {color.title()} has no move")
        self._earlier.append(self._board)
        self._board = board or self._board

    def _generate(self, color: str) -> Move:
        board = self._board_for(_color(color))
        return PASS if board is None else self._player.choose(board)[0]

    def _generate_and_play(self, color: str) -> Move:
        move = self._generate(color)
        self._play(_color(color), move)
        return move

    def _undo(self) -> None:
        if not self._earlier:
            raise BadCommandError("cannot undo")
        self._board = self._earlier.pop()

    def _final_score(self) -> str:
        if (result := self._board.result()) is None:
            raise BadCommandError("cannot score: the game is not over")
        return result


def _color(word: str) -> Color:
    if word.lower() not in _COLORS:
        raise BadCommandError(f"syntax error: {word!r:.40} is not a colour")
    return _COLORS[word.lower()]


def _move(word: str) -> Move:
    try:
        return Move(word)
    except InputError:
        raise BadCommandError(f"syntax error: {word!r:.40} is not a square") from None


def _check_game(name: str) -> None:
    if name.lower() not in ("othello", "reversi"):
        raise BadCommandError("unsupported game")


def _check_numbers(*words: str) -> None:
    """The bot takes the time that it takes, so the values themselves are not used."""
    if not all(map(_NUMBER.fullmatch, words)):
        raise BadCommandError("syntax error")

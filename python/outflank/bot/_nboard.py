"""The engine's side of the NBoard protocol, for a bot."""

import time
from collections.abc import Callable

from outflank.board import Board
from outflank.bot._player import BadCommandError, Player
from outflank.errors import InputError
from outflank.notation import PASS, Move
from outflank.score import Score


class NBoardSession:
    FIRST_WORDS = frozenset(("nboard", "set", "ping", "go", "hint", "move", "analyze", "learn"))

    def __init__(self, player: Player) -> None:
        self.has_quit = False
        self._player = player
        self._board = Board()
        self._commands: dict[str, Callable[[str], list[str]]] = {
            "nboard": lambda _: [f"set myname {player.name}"],
            "set": self._set,
            "move": self._move,
            "go": self._go,
            "hint": self._hint,
            "analyze": self._analyze,
            "learn": lambda _: ["learned"],
            "ping": lambda number: [f"pong {number}"],
            "quit": self._quit,
        }

    def answer(self, line: str) -> str:
        """The reply's lines, which NBoard wants in ASCII. An unknown command has none."""
        word, rest = _first_word_and_rest(line)
        try:
            replies = self._commands[word](rest) if word in self._commands else []
        except BadCommandError as error:
            replies = [f"status error in '{word}': {error}"]
        return "".join(f"{reply}\n" for reply in replies).encode("ascii", "replace").decode()

    def _set(self, text: str) -> list[str]:
        key, value = _first_word_and_rest(text)
        if key == "game":
            if not value:
                raise BadCommandError("the game is missing")
            try:
                self._board = Board(value)
            except InputError as error:
                raise BadCommandError(error) from None
        return []

    def _move(self, text: str) -> list[str]:
        try:
            self._board.push_moves([_first_word_and_rest(text.replace("/", " "))[0]])
        except InputError as error:
            raise BadCommandError(error) from None
        return []

    def _go(self, _: str) -> list[str]:
        started = time.monotonic()
        move, score = self._player.choose(self._board)
        if score is None:
            return [f"=== {_spelled(move)}"]
        return [f"=== {_spelled(move)}/{score:.2f}/{time.monotonic() - started:.3f}"]

    def _hint(self, _: str) -> list[str]:
        if self._board.is_game_over():
            return ["status"]
        move, score = self._player.choose(self._board)
        if move == PASS:
            score = self._value(self._board)
        return [f"search {_spelled(move)} {score or 0:.2f} 0 1", "status"]

    def _analyze(self, _: str) -> list[str]:
        board, replies = self._board.copy(), []
        for ply in range(len(board.move_stack), -1, -1):
            replies.append(f"analysis {ply} {Score(self._value(board), board.turn).black():.2f}")
            if ply:
                board.pop()
        return [*replies, "status"]

    def _quit(self, _: str) -> list[str]:
        self.has_quit = True
        return []

    def _value(self, board: Board) -> float:
        """For the side to move. The protocol needs a number, so a bot without scores gives 0."""
        if final := board.final_score():
            return final.relative
        if board.must_pass():
            passed = board.copy()
            passed.push(PASS)
            return 0 - self._value(passed)
        return self._player.choose(board)[1] or 0


def _first_word_and_rest(text: str) -> tuple[str, str]:
    word, rest, *_ = *text.split(maxsplit=1), "", ""
    return word, rest.strip()


def _spelled(move: Move) -> str:
    return "PA" if move == PASS else move.upper()

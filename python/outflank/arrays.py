"""Thousands of games at once, as NumPy arrays. It needs the extra `outflank[numpy]`.

An action is a move as a number: 0 to 63 are a1 to h8 by rows, and 64 is a pass.
"""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple, SupportsIndex, TypeAlias, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from outflank import _native
from outflank._embedded import options_json, run_stoppably
from outflank._program import Option
from outflank._requests import Position, board_of, request_line, settings_members
from outflank.board import Board
from outflank.errors import InputError
from outflank.limit import Limit
from outflank.notation import PASS_NUMBER

ACTION_COUNT = PASS_NUMBER + 1
SYMMETRY_COUNT = 8

Seed: TypeAlias = np.random.Generator | int | None


def _rows_of(keys: Iterable[tuple[int, ...]]) -> NDArray[np.uint64]:
    """A row is what Board.key() gives, and then the legal moves. See python/native/rows.hpp."""
    words = np.fromiter((word for key in keys for word in (*key, 0)), np.uint64)
    rows = words.reshape(-1, 4)
    _native.complete_rows(rows)
    return rows


_START = _rows_of([Board().key()])[0]

# _IMAGES[k, action] is that action after symmetry k, and _SOURCES[k] undoes it.
_IMAGES = np.array(
    [[_native.transform_move(a, k) for a in range(ACTION_COUNT)] for k in range(SYMMETRY_COUNT)]
)
_SOURCES = np.argsort(_IMAGES, axis=1)

# A skill searches so little that a larger table would only cost the time to clear it.
_SKILL_HASH_MB = 0.25
# So few choices end long before anybody could press Ctrl-C, and are not worth a thread.
_FEW_GAMES = 16
_MOST_THREADS = 256  # The limit of the option `threads`.
_NOT_FOR_LABELS = {"threads", "book", "multipv", "skill", "preset", "vary"}


class Labels(NamedTuple):
    """What a search found in each position."""

    moves: NDArray[np.int64]  # The best action. It is 64 in a finished game.
    scores: NDArray[np.float32]  # In discs, for the side to move.
    exact: NDArray[np.bool_]  # True where the score is proved, and False for an estimate.


class Boards:
    """Many positions, which all move in one call. It keeps no moves to take back.

    Made by `Boards.start()` or `Boards.of()`. An integer index gives a Board. A slice, a mask or
    an array of indices gives new Boards. Every array that a method returns is a new one.
    """

    def __init__(self, rows: ArrayLike) -> None:
        self._rows = np.array(rows, np.uint64, order="C").reshape(-1, len(_START))

    @classmethod
    def start(cls, count: int) -> "Boards":
        """So many games before their first move."""
        if count < 0:
            raise InputError(f"the number of games cannot be {count}")
        return cls(np.tile(_START, (count, 1)))

    @classmethod
    def of(cls, positions: Iterable[Position]) -> "Boards":
        """From Boards, boards' texts or move lists."""
        if isinstance(positions, str | Board):
            raise TypeError("Boards.of takes many positions: put a single one in a list")
        if isinstance(positions, Boards):
            return cls(positions._rows)
        return cls(_rows_of(_keys_of(positions)))

    @classmethod
    def concatenate(cls, parts: Iterable["Boards"]) -> "Boards":
        return cls(np.concatenate([cls.start(0)._rows, *(part._rows for part in parts)]))

    def copy(self) -> "Boards":
        return type(self)(self._rows)

    __copy__ = copy

    def __getstate__(self) -> tuple[int, bytes]:
        """The version of this state, and each position's key."""
        return 1, self._rows[:, :3].astype("<u8").tobytes()

    def __setstate__(self, state: tuple[int, bytes]) -> None:
        keys = np.frombuffer(state[1], "<u8").reshape(-1, 3)
        self._rows = np.pad(keys, [(0, 0), (0, 1)]).astype(np.uint64)
        _native.complete_rows(self._rows)

    def __len__(self) -> int:
        return len(self._rows)

    @overload
    def __getitem__(self, index: int | np.integer[Any]) -> Board: ...
    @overload
    def __getitem__(self, index: slice | list[int] | NDArray[Any]) -> "Boards": ...
    def __getitem__(self, index: Any) -> "Board | Boards":
        rows = self._rows[index, :]
        if rows.ndim == 1:
            return Board(_native.board_text(*rows[:3].tolist()))
        return type(self)(rows)

    def __iter__(self) -> Iterator[Board]:
        return (self[index] for index in range(len(self)))

    def __repr__(self) -> str:
        return f"<Boards: {len(self)} games, {self.is_game_over().sum()} over>"

    def legal_mask(self) -> NDArray[np.bool_]:
        """(n, 65): which actions are legal. In a finished game none is."""
        mask = np.empty((len(self), ACTION_COUNT), np.uint8)
        _native.legal_masks(self._rows, mask)
        return mask.view(np.bool_)

    def planes(self) -> NDArray[np.uint8]:
        """(n, 2, 8, 8): the mover's discs and then the opponent's, by row and column."""
        planes = np.empty((len(self), 2, 8, 8), np.uint8)
        _native.disc_planes(self._rows, planes)
        return planes

    def black_to_move(self) -> NDArray[np.bool_]:
        return np.equal(self._rows[:, 2], 0)

    def is_game_over(self) -> NDArray[np.bool_]:
        over = np.empty(len(self), np.bool_)
        _native.games_over(self._rows, over)
        return over

    def final_scores(self) -> NDArray[np.int32]:
        """Black's margin, with empty squares going to the winner. It is 0 until a game is over."""
        scores = np.empty(len(self), np.int32)
        _native.final_scores(self._rows, scores)
        return scores

    def push(self, actions: ArrayLike) -> None:
        """Plays one action in each game. A finished game stays as it is, whatever its action.

        If any action is illegal, it raises IllegalMoveError and no game moves.
        """
        after = np.empty_like(self._rows)
        _native.play_actions(self._rows, self._integers(actions, "actions"), after)
        self._rows = after

    def reset(self, mask: ArrayLike | None = None) -> None:
        """Starts the games again where the mask is true. With no mask, starts all again."""
        chosen = np.ones(len(self), np.bool_) if mask is None else np.asarray(mask)
        if chosen.dtype != np.bool_ or chosen.shape != (len(self),):
            raise _misfit(chosen, f"the mask must be {len(self)} booleans")
        self._rows[np.flatnonzero(chosen)] = _START

    @overload
    def transformed(self, symmetry: ArrayLike) -> "Boards": ...
    @overload
    def transformed(
        self, symmetry: ArrayLike, policy: ArrayLike
    ) -> tuple["Boards", NDArray[Any]]: ...
    def transformed(
        self, symmetry: ArrayLike, policy: ArrayLike | None = None
    ) -> "Boards | tuple[Boards, NDArray[Any]]":
        """The images under a symmetry from 0 to 7, or under one for each game.

        With a policy, or any other array of shape (n, 65), it also returns that array's image.
        """
        symmetries = _symmetries(symmetry)
        if symmetries.ndim == 0:
            symmetries = np.full(len(self), symmetries)
        images = self.copy()
        _native.transform_rows(self._rows, self._integers(symmetries, "symmetries"), images._rows)
        if policy is None:
            return images
        values = np.asarray(policy)
        if values.shape != (len(self), ACTION_COUNT):
            raise _misfit(values, f"the policy must have the shape ({len(self)}, {ACTION_COUNT})")
        return images, np.take_along_axis(values, _SOURCES[symmetries], axis=1)

    def choose(
        self, skill: SupportsIndex | None = None, rng: Seed = None, *, workers: int | None = None
    ) -> NDArray[np.int64]:
        """An opponent's action in each game: of a skill from 0 to 10, or with none a random one.

        Each call draws from `rng`, so one generator gives a repeatable stream of varied games.
        """
        generator = np.random.default_rng(rng)
        actions = np.empty(len(self), np.int64)
        if skill is None:
            _native.random_actions(self._rows, generator.random(len(self)), actions)
            return actions
        seeds = generator.integers(1 << 64, size=len(self), dtype=np.uint64)
        is_quick = len(self) <= _FEW_GAMES
        settings = _settings(
            None, 1 if is_quick else workers, {"hash": _SKILL_HASH_MB}, skill=skill
        )
        search = partial(_native.choose_actions, self._rows, settings, seeds, actions)
        if is_quick:
            search(_native.Stop())
        else:
            run_stoppably(search)
        return actions

    def analyse(
        self, limit: Limit | None = None, *, workers: int | None = None, **options: Option
    ) -> Labels:
        """Searches every position, on every core unless `workers` says otherwise.

        It never asks the book. Where the limit would prove only who wins, it finds the exact score.
        The options are those of `Engine.embedded`, such as `eval` and `hash`.
        """
        size = len(self)
        labels = Labels(np.empty(size, np.int64), np.empty(size, np.float32), np.empty(size, bool))
        settings = _settings(limit, workers, options)
        run_stoppably(partial(_native.label_rows, self._rows, settings, *labels))
        return labels

    def move_values(
        self, limit: Limit | None = None, *, workers: int | None = None, **options: Option
    ) -> NDArray[np.float32]:
        """(n, 65): the mover's score after each action, as `analyse` finds it. NaN if illegal."""
        if isinstance(limit, Limit) and limit.depth == 0:
            raise InputError("the value of a move needs a depth of at least 1")
        values = np.full((len(self), ACTION_COUNT), np.nan, np.float32)
        settings = _settings(limit, workers, options, multipv=PASS_NUMBER)
        run_stoppably(partial(_native.value_moves, self._rows, settings, values))
        return values

    def _integers(self, given: ArrayLike, name: str) -> NDArray[np.int64]:
        numbers = np.asarray(given)
        if numbers.shape != (len(self),) or (numbers.size and numbers.dtype.kind not in "iu"):
            raise _misfit(numbers, f"the {name} must be {len(self)} integers")
        return np.ascontiguousarray(numbers, np.int64)


def transform_actions(actions: ArrayLike, symmetry: ArrayLike) -> NDArray[np.int64]:
    """The actions that match these on the boards of `Boards.transformed(symmetry)`."""
    numbers = _numbers_below(ACTION_COUNT, actions, "an action")
    images: NDArray[np.int64] = _IMAGES[_symmetries(symmetry), numbers]
    return images


def _keys_of(positions: Iterable[Position]) -> Iterator[tuple[int, int, int]]:
    for index, position in enumerate(positions):
        try:
            yield board_of(position).key()
        except InputError as error:
            raise type(error)(f"position {index}: {error}", error.code) from None


def _symmetries(given: ArrayLike) -> NDArray[Any]:
    return _numbers_below(SYMMETRY_COUNT, given, "a symmetry")


def _numbers_below(count: int, given: ArrayLike, what: str) -> NDArray[Any]:
    numbers = np.asarray(given)
    if numbers.dtype.kind not in "iu" or ((numbers < 0) | (numbers >= count)).any():
        raise InputError(f"{what} is an integer from 0 to {count - 1}, not {given!r:.40}")
    return numbers


def _misfit(array: NDArray[Any], wanted: str) -> InputError:
    return InputError(f"{wanted}, not {array.dtype} of shape {array.shape}")


def _settings(
    limit: Limit | None, workers: int | None, options: dict[str, Option], **request: Any
) -> tuple[str, str]:
    """The engines' options, and the request to make of every position."""
    if workers is not None and workers < 1:
        raise InputError(f"workers must be at least 1, not {workers}")
    if misplaced := sorted(options.keys() & _NOT_FOR_LABELS):
        raise InputError(f"Boards takes no option {misplaced[0]!r}", "unknown_key")
    threads = workers or min(_native.usable_cores(), _MOST_THREADS)
    members = settings_members(limit, **request)
    return options_json(options | {"threads": threads}), request_line(0, "", members)

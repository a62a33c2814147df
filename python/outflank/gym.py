"""Othello against the engine, as a Gymnasium environment. It needs the extra `outflank[gym]`."""

from typing import Any, SupportsIndex, TypeAlias

import gymnasium
import numpy as np
from numpy.typing import NDArray

from outflank.arrays import ACTION_COUNT, Boards
from outflank.board import Board
from outflank.errors import IllegalMoveError, InputError
from outflank.notation import BLACK, WHITE, Color

Observation: TypeAlias = NDArray[np.uint8]


class OthelloEnv(gymnasium.Env[Observation, SupportsIndex]):
    """The agent plays one side, and a step is its move and the opponent's reply.

    An observation is the agent's discs and then the opponent's, of shape (2, 8, 8). Only the last
    step has a reward: 1 for a win, 0 for a draw, and -1 for a loss or an illegal action.

    Args:
        skill: The opponent's, from 0 to 10. With None it plays at random.
        color: The agent's. With None, each game draws one.
        opening_moves: How many random moves each game begins with.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        skill: int | None = 3,
        *,
        color: Color | str | None = BLACK,
        opening_moves: int = 0,
        render_mode: str | None = None,
    ) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise InputError(f"the render mode must be 'ansi' or None, not {render_mode!r:.40}")
        if not 0 <= opening_moves <= 50:
            raise InputError(f"opening_moves must be from 0 to 50, not {opening_moves}")
        Boards.start(0).choose(skill)  # Refuses a bad skill now, and not in the first game.
        self.observation_space = gymnasium.spaces.Box(0, 1, (2, 8, 8), np.uint8)
        self.action_space = gymnasium.spaces.Discrete(ACTION_COUNT)
        self.render_mode = render_mode
        self.skill = skill
        self.board = Board()
        self.color = BLACK if color is None else Color(color)  # The agent's, in this game.
        self._draws_color = color is None
        self._opening_moves = opening_moves
        self._forfeited = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Seed the first game only: the later ones then differ, and the whole stream repeats."""
        super().reset(seed=seed)
        if self._draws_color:
            self.color = WHITE if self.np_random.integers(2) else BLACK
        self._forfeited = False
        self._open_game()
        while self.board.is_game_over():
            self._open_game()
        return self._observe()

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        reward = 0.0
        if not self._has_ended():
            try:
                self.board.push(action)
            except IllegalMoveError:
                self._forfeited, reward = True, -1.0
            else:
                self._let_opponent_move()
                if score := self.board.final_score():
                    reward = float(np.sign(score.pov(self.color)))
        observation, info = self._observe()
        return observation, reward, self._has_ended(), False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name that sb3-contrib's MaskablePPO looks for."""
        mask = np.zeros(ACTION_COUNT, np.bool_)
        mask[self.board.legal_squares()] = not self._forfeited
        return mask

    def render(self) -> str | None:
        return str(self.board) if self.render_mode == "ansi" else None

    def _has_ended(self) -> bool:
        return self._forfeited or self.board.is_game_over()

    def _open_game(self) -> None:
        self.board = Board()
        while len(self.board.move_stack) < self._opening_moves and not self.board.is_game_over():
            self.board.push(self.np_random.choice(self.board.legal_squares()))
        self._let_opponent_move()

    def _let_opponent_move(self) -> None:
        if self.board.turn is not self.color and not self.board.is_game_over():
            self.board.push(Boards.of([self.board]).choose(self.skill, self.np_random)[0])

    def _observe(self) -> tuple[Observation, dict[str, Any]]:
        planes = Boards.of([self.board]).planes()[0]
        if self.board.turn is not self.color:  # The agent's move has ended the game.
            planes = planes[::-1].copy()
        # Gymnasium's action_space.sample(mask) takes only int8.
        info: dict[str, Any] = {"action_mask": self.action_masks().astype(np.int8)}
        if self._forfeited:
            info["illegal_action"] = True
        elif score := self.board.final_score():
            info["score"] = score.pov(self.color)
        return planes, info


gymnasium.register("outflank/Othello-v0", "outflank.gym:OthelloEnv")

"""A score that knows whose it is."""

from dataclasses import dataclass

from outflank.notation import BLACK, WHITE, Color


@dataclass(frozen=True, slots=True)
class Score:
    """A margin in discs. `relative` is for `turn`, the side to move."""

    relative: float
    turn: Color

    def pov(self, color: Color | str) -> float:
        """The margin from one side's point of view."""
        # Subtracting, unlike negating, keeps a draw from printing as -0.0.
        return self.relative if Color(color) == self.turn else 0 - self.relative

    def black(self) -> float:
        return self.pov(BLACK)

    def white(self) -> float:
        return self.pov(WHITE)

    def __float__(self) -> float:
        return float(self.relative)

    def __str__(self) -> str:
        return f"{self.relative:+g} for {self.turn.title()}"

"""How far to search."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Limit:
    """The search ends at the first limit that it reaches. What is left out is the engine's own.

    With `time` or `nodes`, and neither `depth` nor `level`, the engine deepens and solves as far
    as the budget allows.
    """

    depth: int | None = None  # Plies, up to 60. At 0 the score is the evaluation itself.
    level: int | None = None  # A depth, with both endgame thresholds raised to match.
    time: float | None = None  # Seconds.
    nodes: int | None = None
    wld_empties: int | None = None  # Prove win, draw or loss at this many empties or fewer.
    exact_empties: int | None = None  # Solve exactly at this many empties or fewer.

    def given(self) -> dict[str, float]:
        """The limits that are set, under the names that the engine has for them."""
        return {
            "movetime" if name == "time" else name: value
            for name, value in vars(self).items()
            if value is not None
        }

"""What the engine found in one position."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from outflank.errors import OutflankError, error_from_reply
from outflank.notation import Color, Move
from outflank.score import Score

Kind = Literal["book", "estimate", "wld", "exact"]

_PLAIN_COLUMNS = ("side", "move", "score", "kind", "depth", "nodes")


@dataclass(frozen=True, slots=True)
class Line:
    """One of the best moves, with its value and the play expected from it."""

    move: Move | None
    score: Score
    kind: Kind
    pv: list[Move]


class Info(Mapping[str, Any]):
    """The engine's answer for one position.

    The attributes are typed objects. As a mapping it is one row of a table, in plain values, so
    `pandas.DataFrame(infos)` works. The row leaves `seconds` out: equal searches compare equal.

    A bad row of `analyse_many` has an `error`. Its `move` is None, and the other attributes of
    the search raise that error.
    """

    __slots__ = ("_multipv", "_reply", "_row", "position")

    def __init__(self, position: str, reply: bytes | dict[str, Any], multipv: bool = False) -> None:
        self.position = position  # As it was given: a move list or a board's text.
        self._reply = reply  # Parsed at the first use, which costs as much as a shallow search.
        self._multipv = multipv
        self._row: dict[str, Any] | None = None

    @property
    def error(self) -> OutflankError | None:
        error = self._fields().get("error")
        return error_from_reply(error) if error else None

    @property
    def move(self) -> Move | None:
        """The best move, which may be a pass. None in a finished game."""
        return _optional_move(self._fields().get("move"))

    @property
    def side(self) -> Color:
        return Color(self._answer()["side"])

    @property
    def score(self) -> Score:
        return Score(self._answer()["score"], self.side)

    @property
    def kind(self) -> Kind:
        """How sure the score is: "wld" has a proved sign, and "exact" a proved value."""
        kind: Kind = self._answer()["kind"]
        return kind

    @property
    def depth(self) -> int:
        return int(self._answer()["depth"])

    @property
    def nodes(self) -> int:
        return int(self._answer()["nodes"])

    @property
    def seconds(self) -> float:
        return float(self._answer()["seconds"])

    @property
    def pv(self) -> list[Move]:
        """The expected play, from `move` on, passes included."""
        return [Move(move) for move in self._answer()["pv"]]

    @property
    def lines(self) -> list[Line]:
        """The best moves, best first: as many as `multipv` asked for."""
        return [
            Line(
                _optional_move(line["move"]),
                Score(line["score"], self.side),
                line["kind"],
                [Move(move) for move in line["pv"]],
            )
            for line in self._answer()["lines"]
        ]

    @property
    def final(self) -> bool:
        """False for a report from a search that is still running."""
        return bool(self._fields().get("final", True))

    def __getitem__(self, column: str) -> Any:
        return self._table_row()[column]

    def __iter__(self) -> Iterator[str]:
        return iter(self._table_row())

    def __len__(self) -> int:
        return len(self._table_row())

    def __repr__(self) -> str:
        if self.error:
            return f"<Info error: {self.error}>"
        return f"<Info {self.move}, {self.score}, {self.kind}, depth {self.depth}>"

    def _fields(self) -> dict[str, Any]:
        if not isinstance(self._reply, bytes):
            return self._reply
        fields: dict[str, Any] = json.loads(self._reply.decode())
        self._reply = fields
        return fields

    def _answer(self) -> dict[str, Any]:
        fields = self._fields()
        if "error" in fields:
            raise error_from_reply(fields["error"])
        return fields

    def _table_row(self) -> dict[str, Any]:
        if self._row is None:
            fields = self._fields()
            error = fields.get("error")
            row: dict[str, Any] = {"position": self.position}
            row.update(zip(_PLAIN_COLUMNS, map(fields.get, _PLAIN_COLUMNS), strict=True))
            row["pv"] = None if error else " ".join(fields["pv"])
            if self._multipv:
                row["lines"] = fields.get("lines")
            row["error"] = error["message"] if error else None
            self._row = row
        return self._row


def _optional_move(name: str | None) -> Move | None:
    return None if name is None else Move(name)

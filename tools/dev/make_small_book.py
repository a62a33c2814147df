#!/usr/bin/env python3
"""Prints the small book: the 194 eight-move openings in which the two sides give away least."""

import heapq
import itertools
import json
import sys
from collections.abc import Iterator
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "python"))

from outflank import Board, Engine, Limit

LINES = 194
PLIES = 8
CHOICES = 4  # Of moves in any one position.
DEPTH = 12


def soundest_openings(engine: Engine) -> Iterator[str]:
    """Least total loss first. Every first move is f5 in some orientation."""
    queue = [(0.0, "f5")]
    while queue:
        loss, moves = heapq.heappop(queue)
        if len(moves) == 2 * PLIES:
            yield moves
            continue
        lines = engine.analyse(moves, Limit(depth=DEPTH), multipv=CHOICES).lines
        for line in lines:
            given_away = lines[0].score.relative - line.score.relative
            heapq.heappush(queue, (loss + given_away, f"{moves}{line.move}"))


def main() -> None:
    with Engine.start(book=False) as engine:
        entries = []
        for moves in sorted(itertools.islice(soundest_openings(engine), LINES)):
            score = engine.analyse(Board(moves), Limit(depth=DEPTH)).score.black()
            entries.append(json.dumps({"moves": moves, "score": round(score, 1) or 0}))
    print('{"format": "outflank-book", "version": 1, "lines": [')
    print(",\n".join(f"  {entry}" for entry in entries))
    print("]}")


if __name__ == "__main__":
    main()

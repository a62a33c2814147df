"""Games of random moves, the same in every run, as input for the benchmarks."""

import random
from collections.abc import Iterator

from outflank import Board


def random_games(count: int) -> list[str]:
    chooser = random.Random(1)
    boards = [Board() for _ in range(count)]
    for board in boards:
        while moves := board.legal_moves:
            board.push(chooser.choice(moves))
    return [board.transcript() for board in boards]


def random_positions() -> Iterator[str]:
    """A quarter of the positions of such games, from their ninth move on."""
    chooser = random.Random(1)
    while True:
        board = Board()
        while moves := board.legal_moves:
            if board.empties <= 52 and chooser.random() < 0.25:
                yield board.text()
            board.push(chooser.choice(moves))

"""Games of random moves, the same in every run, as input for the benchmarks."""

import random

from outflank import Board


def random_games(count: int) -> list[str]:
    chooser = random.Random(1)
    boards = [Board() for _ in range(count)]
    for board in boards:
        while moves := board.legal_moves:
            board.push(chooser.choice(moves))
    return [board.transcript() for board in boards]

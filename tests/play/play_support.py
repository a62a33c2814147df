"""Games and positions that several tests of play use."""

import random

from outflank import Board

WIPE_OUT = ["d3", "c3", "b3", "d2", "e1", "d6", "d7", "e3", "f4"]  # Black wins by 64.
BLACK_MUST_PASS = "f5d6c5f4d3e3f2c6g5b5a5b4b3c4c3a6a7a3f3e6c7b6d7d8b8e7f7e8c8a8a4f8a2b7"


def random_boards(empties, count=1):
    """Positions of seeded random games, each with a choice of moves."""
    chooser = random.Random(empties)
    boards = []
    while len(boards) < count:
        board = Board()
        while board.empties > empties and not board.is_game_over():
            board.push("pass" if board.must_pass() else chooser.choice(board.legal_moves))
        if len(board.legal_moves) > 2:
            boards.append(board)
    return boards

"""Games and positions that many tests use."""

import random

from outflank import Board

BLACK_MUST_PASS = "f5d6c5f4d3e3f2c6g5b5a5b4b3c4c3a6a7a3f3e6c7b6d7d8b8e7f7e8c8a8a4f8a2b7"
WHITE_MUST_PASS = (
    "f5d6c3d3c4f4f6f3e3b4c5c6e6e2e7d2f1d7a3a4b3g6a5a2a1f2g5f7b2c2b5e1b1g1c1h4g3b6d1h2h1g2h3"
)
GAME = WHITE_MUST_PASS + "h5g4e8h7h6f8a7d8c7g7g8b7b8h8c8a8a6"  # Of every fixture. Black wins 41-23.
# Two of our skills played it. Black leads, throws the game away late, and loses 27-37.
THROWN_GAME = (
    "f5f6e6f4e3d6c6c4g4g3g5h3f7h5g6e7h6h4h2f8f3b6d8d7c3d3c2d2e1c1"
    "c5d1b1e2b3b5a5a6b4a2a4a3c7f2c8e8g8g7f1g2h8h7g1h1a7a1b2a8b7b8"
)
WIPEOUT = "d3c3b3d2e1d6d7e3f4"  # Black wins by 64.
TIGER = "f5d6c3d3c4"


def squares(transcript):
    return [transcript[at : at + 2] for at in range(0, len(transcript), 2)]


def after_random_moves(seed, plies):
    chooser, board = random.Random(seed), Board()
    while len(board.move_stack) < plies and board.legal_moves:
        board.push(chooser.choice(board.legal_moves))
    return board


def random_game(seed):
    return after_random_moves(seed, 120).transcript()


def random_board(seed, empties):
    """A position of a random game, in which the side to move has a choice."""
    return random_boards(empties, seed=seed, least_moves=2)[0]


def random_boards(empties, count=1, seed=None, least_moves=3):
    chooser = random.Random(empties if seed is None else seed)
    boards = []
    while len(boards) < count:
        board = Board()
        while board.empties > empties and board.legal_moves:
            board.push(chooser.choice(board.legal_moves))
        if len(board.legal_moves) >= least_moves:
            boards.append(board)
    return boards

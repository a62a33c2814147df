"""Cassio's engine protocol, over a pipe and a socket."""

import re

import pytest

from outflank import Board
from positions import BLACK_MUST_PASS, WIPEOUT, random_board
from protocol_support import MIDGAME, value_after

RESULT = re.compile(
    r"(?P<board>[-XO]{65}), move (?P<move>..), depth (?P<depth>\d+), @(?P<confidence>\d+)%, "
    r"(?P<side>[BW])(?P<low>[-+]\d+)\.00 <= v <= (?P=side)(?P<high>[-+]\d+)\.00, (?P<line>\w*), "
    r"node \d+, time \d+\.\d{3}"
)


@pytest.fixture
def cassio(talk):
    return talk("--protocol", "cassio")


def search(peer, command):
    peer.send(f"ENGINE-PROTOCOL {command}")
    line = peer.line()
    assert peer.line() == "ready."
    assert len(line.split()) == 16
    return RESULT.fullmatch(line)


def test_a_solve_is_true_and_decides_its_window(cassio):
    for seed in range(4):
        board = random_board(seed, 7 + seed % 2)
        values = {move: value_after(board, move) for move in board.legal_moves}
        value, is_black = max(values.values()), board.text().endswith("X")
        for alpha, beta in [(-999, 999), (-0.51, 2.3), (0, 1), (value, value + 2), (-64, value)]:
            found = search(cassio, f"endgame-search {board.text()} {alpha} {beta} 100")
            low, high = int(found["low"]), int(found["high"])
            assert low <= value <= high
            assert low == high or low >= beta or high <= alpha
            assert values[found["move"].lower()] >= low
            assert (int(found["depth"]), found["confidence"]) == (board.empties, "100")
            assert (found["side"] == "B") == found["move"].isupper() == is_black


def test_only_a_proof_has_full_confidence(cassio):
    assert search(cassio, f"midgame-search {Board(MIDGAME).text()} -64 64 4 100").group(
        "depth", "confidence"
    ) == ("4", "73")
    ending = random_board(1, 16).text().replace(" ", "")
    assert search(cassio, f"endgame-search {ending} -64 64 0")["confidence"] == "73"
    assert search(cassio, f"endgame-search {ending} -64 64 16 100")["confidence"] == "100"
    assert search(cassio, f"midgame-search {ending} -64 64 20 100")["confidence"] == "100"


def test_depth_0_repeats_the_move(cassio):
    board = Board(MIDGAME)
    assert search(cassio, f"midgame-search {board.text()} 0 1 0 0")["depth"] == "0"
    first = search(cassio, f"midgame-search {board.text()} -64 64 6 73")
    assert search(cassio, f"midgame-search {board.text()} -64 64 0 0")[0] == first[0]


def test_a_pass_and_a_finished_game(cassio):
    passes = search(cassio, f"midgame-search {Board(BLACK_MUST_PASS).text()} -64 64 2 100")
    assert passes["move"] == passes["line"][:2] == "PA"
    finished = search(cassio, f"endgame-search {Board(WIPEOUT).text()} -64 64 100")
    assert finished.group("move", "low", "high") == ("--", "-64", "-64")


def test_a_search_can_be_watched_and_stopped(cassio):
    cassio.send("")
    assert cassio.line() == "ready."
    cassio.send(f"ENGINE-PROTOCOL endgame-search {Board(MIDGAME).text()} -64 64 100", "")
    assert cassio.line() == "ok."
    cassio.send("ENGINE-PROTOCOL get-search-infos", "ENGINE-PROTOCOL stop")
    assert re.fullmatch(r"node \d+, time [\d.]+", cassio.line())
    assert cassio.rest() == ["ready."]


def test_a_solve_that_a_server_cuts_short_is_no_proof(serve):
    peer = serve("--max-time", 0.05).connect()
    found = search(peer, f"endgame-search {Board(MIDGAME).text()} -1 1 100")
    assert int(found["confidence"]) < 100

"""xboard, as othelloTk and FlipSight speak it."""

import random
import re
import shlex

import pytest

from outflank import Board
from positions import BLACK_MUST_PASS, random_board
from protocol_support import MIDGAME, value_after

START = "8/8/8/3pP3/3Pp3/8/8/8 b - - 0 1"


def fen(board):
    cells, side = board.text().split()
    rows = "/".join(cells[at : at + 8] for at in range(56, -8, -8))
    rows = re.sub("-+", lambda gap: str(len(gap[0])), rows.replace("X", "p").replace("O", "P"))
    return f"{rows} {'b' if side == 'X' else 'w'} - - 0 1"


def usermove(move):
    return f"usermove {'@@@@' if move == 'pass' else move}"


def engine_move(peer):
    lines = peer.until("move")
    assert all(lines)
    return "pass" if lines[-1][7:] == "@@" else lines[-1][7:]


@pytest.mark.parametrize("opening", ["", BLACK_MUST_PASS])
def test_a_game_as_othello_tk_plays_it(start, tmp_path, opening):
    peer = start("edax", "-xboard", "-n", 1, "-l", 2, cwd=tmp_path)
    peer.send("protover 2")
    assert shlex.split(peer.line())[-1] == "done=1"
    board, chooser = Board(opening), random.Random(1)
    peer.send("variant reversi", f"setboard {START}", "st 4", "force")
    peer.send(*map(usermove, board.move_stack))
    first = ["go"]
    while board.legal_moves:
        board.push(move := chooser.choice(board.legal_moves))
        peer.send(usermove(move), *first)
        first = []
        if board.legal_moves:
            board.push(engine_move(peer))
    fewer, more = sorted(map(board.text()[:64].count, "XO"))
    result = "1-0 {White" if board.text()[:64].count("O") == more else "0-1 {Black"
    assert peer.rest() == [f"{result} wins {more}-{fewer}}}"]


def test_turns_as_flipsight_takes_them(start, tmp_path):
    peer = start(
        "edax", "-xboard", "-eval-file", "x", "-n-tasks", 1, "-ponder", "off", cwd=tmp_path
    )
    peer.send("xboard", "protover 2", "new", "level 0 1:00 0", "ping 1")
    assert peer.until("pong")[-1] == "pong 1"
    board = random_board(3, 8)
    peer.send("time 6000", "otim 6000", "force", "easy", f"setboard {fen(board)}", "go")
    thought, move = peer.until("move")
    depth, score, _, _, first, *_ = thought.split()
    assert (int(depth), first) == (8, move[7:])
    assert int(score) == 100 * max(value_after(board, move) for move in board.legal_moves)

    peer.send("ping 2", "time 100000000", "force", f"setboard {fen(Board(MIDGAME))}", "go", "?")
    assert engine_move(peer) in Board(MIDGAME).legal_moves


@pytest.mark.parametrize("clock", [["st 0.1"], ["level 0 0:01 0"], ["level 40 5 0", "time 50"]])
def test_a_clock_ends_the_deepest_search(talk, clock):
    peer = talk("--no-book")
    peer.send("xboard", *clock, "sd 60", f"setboard {fen(Board(MIDGAME))}", "go")
    assert engine_move(peer) in Board(MIDGAME).legal_moves


def test_analysis_follows_the_board_until_exit(talk):
    peer, board = talk(), random_board(3, 8)
    peer.send("xboard", "new", f"setboard {fen(Board(MIDGAME))}", "analyze")
    assert int(peer.line().split()[0]) > 0
    peer.send(".", "hint")
    assert len(peer.until("stat01:")[-1].split()) == 6
    peer.until("Hint:")

    def solved():
        while (words := peer.line().split())[0] != str(board.empties) or "@" in words[4]:
            assert words[0] != "move"
        return int(words[1]) / 100

    def value():
        return max(value_after(board, move) for move in board.legal_moves)

    peer.send(f"setboard {fen(board)}", "ping 1")
    peer.until("pong")
    assert solved() == value()
    board.push(move := board.legal_moves[0])
    peer.send(usermove(move))
    assert solved() == value()
    board.pop()
    peer.send("undo")
    assert solved() == value()

    peer.send("new", "exit", "usermove f5", "ping 2")
    assert not any(line.startswith("move") for line in peer.until("pong"))
    assert peer.rest() == []

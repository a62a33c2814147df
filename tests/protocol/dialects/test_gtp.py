"""GTP: whole games as different clients play them, clocks, limits and pondering."""

import time

import psutil
import pytest

from outflank import PASS, Board
from positions import random_board
from protocol_support import MIDGAME, ggf, value_after, wait_until


@pytest.mark.parametrize("sends_passes", [False, True])
def test_whole_games_against_random_moves(talk, sends_passes):
    engine = talk("--depth", 2)
    passes = 0
    for seed in range(6):
        board = random_board(seed, 56)
        assert engine.gtp("clear_board") == "= "
        for ply, move in enumerate(board.move_stack):
            assert engine.gtp(f"play {'BW'[ply % 2]} {move.upper()}") == "= "
        while moves := board.legal_moves:
            colour = "bw"[len(board.move_stack) % 2]
            move = moves[seed % len(moves)]
            passes += move == PASS
            if move != PASS or sends_passes:
                if colour == "bw"[seed % 2]:
                    move = engine.gtp(f"genmove {colour}").removeprefix("= ")
                else:
                    assert engine.gtp(f"play {colour} {move}") == "= "
            board.push(move)
        assert engine.gtp("final_score") == f"= {board.result()}"
    assert passes > 0


def test_a_game_does_not_depend_on_the_games_before_it(start):
    def play(engine, opening):
        engine.gtp("clear_board")
        engine.gtp(f"set_position {opening}")
        return [engine.gtp(f"genmove {colour}") for colour in "bw" * 20]

    engine = start("--depth", 5, "--no-book")
    for seed in range(4):
        opening = random_board(seed, 52).transcript()
        assert play(engine, opening) == play(engine, opening)


def test_replies_keep_their_order_and_frame(talk):
    engine = talk("--depth", 4, "--no-book")
    engine.write(b"\xef\xbb\xbf# hello\r\n\r\n1 reg_genmove b\r\n2 nonsense\r\n3 komi 0")
    first, *others = engine.rest()
    assert first in ("=1 d3", "=1 c4", "=1 f5", "=1 e6")
    assert others == ["", "?2 unknown command", "", "=3 ", ""]


def test_every_listed_command_is_known(talk):
    engine = talk()
    names = engine.gtp("list_commands").removeprefix("= ").split("\n")
    assert {"genmove", "reg_genmove", "undo", "time_left", "set_game", "final_score"} < set(names)
    assert {engine.gtp(f"known_command {name}") for name in names} == {"= true"}


def test_thresholds_change_in_mid_game(start):
    engine = start("--depth", 1, "--wld-empties", 0, "--exact-empties", 0)

    def discs_lost():
        lost = 0
        for board, values in positions:
            engine.gtp(f"set_position {board.text()}")
            move = engine.gtp(f"reg_genmove {'b' if board.text()[-1] == 'X' else 'w'}")[2:]
            lost += max(values.values()) - values[move]
        return lost

    boards = [random_board(seed, 6) for seed in range(24)]
    positions = [(b, {move: value_after(b, move) for move in b.legal_moves}) for b in boards]
    assert discs_lost() > 0
    assert engine.gtp("set_exact_empties 6") == "= "
    assert discs_lost() == 0


@pytest.mark.parametrize(
    "limit",
    [
        "time_settings 0.5 0 0",
        "time_settings 0 0.05 1",
        "time_settings 0.2 0.05 0",
        "time_settings 0.1 0.2 5",
        "time_left b 0 0",
        "set_movetime 0.01",
        "set_nodes 1000",
        "set_level 2",
    ],
)
def test_a_limit_ends_an_endless_search(start, limit):
    engine = start("--depth", 60, "--no-book")
    engine.gtp(f"set_position {MIDGAME}")
    assert engine.gtp(limit) == "= "
    assert engine.gtp("genmove b")[2:] in Board(MIDGAME).legal_moves


def test_gogui_can_interrupt(talk):
    engine = talk("--depth", 60, "--no-book")
    engine.send("genmove b")
    assert engine.gtp("# interrupt")[2:] in Board().legal_moves


def test_only_a_local_engine_loads_files(start, serve, tmp_path):
    (tmp_path / "game.ggf").write_text(ggf("f5d6c3"))
    command = f"loadsgf {tmp_path / 'game.ggf'} 3"
    engine = start()
    assert engine.gtp(command) == "= "
    assert engine.gtp("loadsgf missing.sgf").startswith("? cannot load file")
    assert engine.gtp("gogui-rules_legal_moves") == "= C3 C4 C5 C6 C7"
    assert serve().connect().gtp(command) == "? unknown command"


def is_thinking(engine):
    threads = psutil.Process(engine.process.pid).threads()
    return any(psutil.Process(thread.id).status() == "running" for thread in threads)


def test_it_ponders_only_when_told_and_until_the_opponent_moves(start):
    engines = plain, pondering = start("--no-book"), start("--no-book", "--ponder")
    for engine in engines:
        engine.gtp("time_settings 0 0.05 1")
        board = Board(engine.gtp("genmove b")[2:])
    time.sleep(0.3)
    wait_until(lambda: not is_thinking(plain))
    assert is_thinking(pondering)

    board.push(board.legal_moves[0])
    assert pondering.gtp(f"play w {board.move_stack[-1]}") == "= "
    wait_until(lambda: not is_thinking(pondering))
    assert pondering.gtp("genmove b")[2:] in board.legal_moves
    assert pondering.rest() == []
    assert pondering.process.wait() == 0

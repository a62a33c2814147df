"""outflank.Engine, on a child process and on a server."""

import itertools
import os
import pickle
import signal
import socket
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psutil
import pytest
from python_support import (
    ENDLESS,
    MIDGAME,
    boards_of_all_stages,
    engine_processes,
    is_alive,
    running,
    script,
    wait_until,
    wait_until_searching,
)

import outflank
from outflank import Board, Engine, Limit
from positions import BLACK_MUST_PASS, WIPEOUT, after_random_moves

QUICK = Limit(depth=3)


@contextmanager
def serving(outflank_bin, **environment):
    words = [outflank_bin, "serve", "--listen", "127.0.0.1:0", "--hash", "8"]
    with running(words, env=os.environ | environment) as server:
        yield server, server.stdout.readline().split()[-1]


def test_analyse_gives_lines_and_a_score_with_its_side(engine):
    board = Board(MIDGAME + "e6")
    info = engine.analyse(board, Limit(depth=4), multipv=3, book=False)
    assert (info.side, info.kind, info.depth, info.error) == (outflank.WHITE, "estimate", 4, None)
    assert info.score.black() == -info.score.relative == -info["score"]
    assert info.move == info.pv[0] == info.lines[0].move
    scores = [line.score.relative for line in info.lines]
    assert scores == sorted(scores, reverse=True) and len(scores) == 3
    board.push_moves(info.pv)
    assert pickle.loads(pickle.dumps(info)) == info


def test_a_position_may_be_a_board_its_text_or_moves(engine):
    board = Board(MIDGAME)
    forms = [board, board.text(), str(board), MIDGAME.upper(), board.move_stack]
    assert len({engine.analyse(form, QUICK, book=False).nodes for form in forms}) == 1


def test_passes_and_finished_games(engine):
    assert engine.play(Board(BLACK_MUST_PASS), QUICK).move == outflank.PASS
    info = engine.analyse(Board(WIPEOUT))
    assert (info.move, info.score.black(), info.kind, info.pv) == (None, 64, "exact", [])


def test_an_exact_score_is_what_best_play_ends_in(engine):
    board = after_random_moves(3, 50)
    promised = engine.analyse(board, Limit(depth=1, exact_empties=12))
    while not board.is_game_over():
        board.push(engine.play(board, Limit(time=30)).move)
    assert (promised.kind, promised.score.black()) == ("exact", board.final_score().black())


def test_root_moves_restrict_the_choice(engine):
    for move in Board(MIDGAME).legal_moves[:3]:
        assert engine.play(MIDGAME, QUICK, root_moves=[move]).move == move


def test_bad_input_raises_and_the_engine_lives_on(engine):
    with pytest.raises(outflank.IllegalMoveError, match="move 3, a1"):
        engine.analyse("f5d6a1")
    for position in ("f5" * 100_000, 'f5"\nzz', "f5\udcffzz", 7):
        with pytest.raises(outflank.InputError):
            engine.analyse(position)
    for limit in (Limit(depth=61), Limit(time=float("nan")), Limit(depth="8")):
        with pytest.raises(outflank.InputError, match=r"depth|time"):
            engine.analyse("f5", limit)
    assert engine.analyse("f5", QUICK).move in Board("f5").legal_moves


def test_an_analysis_deepens_until_it_is_stopped(engine):
    with engine.analysis(MIDGAME) as analysis:
        infos = []
        for info in analysis:
            infos.append(info)
            if info.depth >= 5:
                analysis.stop()
    assert [info.final for info in infos] == [False] * (len(infos) - 1) + [True]
    assert 5 <= analysis.wait().depth < 48
    assert analysis.wait() is analysis.info is infos[-1]


def test_the_next_request_stops_an_analysis(engine):
    analysis = engine.analysis(MIDGAME)
    assert engine.analyse(MIDGAME, QUICK, book=False).depth == 3
    assert analysis.wait().move in Board(MIDGAME).legal_moves


def test_threads_share_an_engine(engine):
    boards = boards_of_all_stages(40)
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda board: engine.analyse(board, QUICK), boards))
    assert together == [engine.analyse(board, QUICK) for board in boards]


def test_a_killed_engine_raises_with_its_status(engine):
    process = psutil.Process(engine.pid)
    killer = threading.Thread(target=lambda: (wait_until_searching(process), process.kill()))
    killer.start()
    for _ in range(2):
        with pytest.raises(outflank.EngineDiedError, match="signal 9") as caught:
            engine.analyse(MIDGAME, ENDLESS, book=False)
    killer.join()
    assert pickle.loads(pickle.dumps(caught.value)).returncode == -9
    assert not process.is_running()


def test_an_engine_that_cannot_start_says_why(tmp_path):
    with pytest.raises(outflank.EngineDiedError, match=r"missing\.json") as caught:
        Engine.start(eval=tmp_path / "missing.json")
    assert caught.value.returncode == 2 and "missing.json" in caught.value.stderr
    with pytest.raises(outflank.EngineError, match=r"cannot start .*nothing: No such file"):
        Engine.start(tmp_path / "nothing")
    with pytest.raises(outflank.EngineError, match="not an Outflank engine"):
        Engine.start(["sh", "-c", "echo hello; sleep 600"])
    with pytest.raises(outflank.EngineError, match="did not answer"):
        Engine.start(["sleep", "600"], timeout=0.1)


def test_an_exception_or_a_lost_reference_ends_the_process():
    with pytest.raises(ZeroDivisionError), Engine.start(hash=1) as engine:
        analysis = engine.analysis(MIDGAME)
        raise ZeroDivisionError
    assert not psutil.pid_exists(engine.pid)
    with pytest.raises(outflank.EngineError, match="closed"):
        engine.analyse("f5")
    del analysis
    dropped = Engine.start(hash=1).pid
    assert not psutil.pid_exists(dropped)


def test_the_engine_outlives_ctrl_c():
    source = f"""
        import outflank
        with outflank.Engine.start(book=False) as engine:
            try:
                print(engine.pid)
                engine.analyse("{MIDGAME}", outflank.Limit(depth=60))
            except KeyboardInterrupt:
                print(engine.analyse("f5", outflank.Limit(depth=2)).depth)
    """
    with script(source) as python:
        wait_until_searching(psutil.Process(int(python.stdout.readline())))
        os.killpg(python.pid, signal.SIGINT)
        assert python.communicate(timeout=120) == ("2\n", "")


@pytest.mark.parametrize("method", ["analyse", "play", "analysis"])
def test_ctrl_c_at_any_moment_stops_the_search(engine, method):
    """Interrupts the call at each point in turn where Python would run a signal's handler."""

    def call_until_it_waits():
        search = getattr(engine, method)(MIDGAME, ENDLESS, book=False)
        search.wait()

    def interrupt(frame, event, _):
        nonlocal waits
        waits = frame.f_code.co_name == "wait"
        if waits or (event in ("call", "c_return") and next(steps_left) == 0):
            raise KeyboardInterrupt

    for step in itertools.count():
        waits, steps_left = False, itertools.count(step, -1)
        # As at Python's prompt, the traceback stays, and keeps the search from being collected.
        with pytest.raises(KeyboardInterrupt) as _kept:
            sys.setprofile(interrupt)
            call_until_it_waits()
        assert engine.analysis(MIDGAME, QUICK).wait(timeout=5).depth == 3
        if waits:
            break
    assert step > 20


def test_a_child_process_is_not_given_the_token(monkeypatch, tmp_path):
    monkeypatch.setenv("OUTFLANK_TOKEN", "a-token-for-this-test")
    program = ["sh", "-c", f'env >> {tmp_path}/seen; exec "$OUTFLANK_BIN" "$@"', "sh"]
    with Engine.start(program) as engine:
        engine.review("f5d6", QUICK)
    list(outflank.analyse_many(["f5"], QUICK, program=program))
    seen = (tmp_path / "seen").read_text()
    assert seen.count("OUTFLANK_BIN=") >= 3 and "a-token-for-this-test" not in seen


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
@pytest.mark.parametrize(
    "work",
    [
        "outflank.Engine.start().analyse(deep, limit)",
        "list(analyse_many([deep] * 9, limit, workers=1))",
        "rows = analyse_many([over, deep], limit, workers=1); next(rows); time.sleep(600)",
        "with ThreadPoolExecutor(1) as e: list(analyse_many([deep] * 9, limit, executor=e))",
    ],
    ids=["engine", "batch", "paused-batch", "executor"],
)
def test_no_engine_outlives_python(work, ending):
    source = f"""
        import outflank, time
        from concurrent.futures import ThreadPoolExecutor
        from outflank import analyse_many
        over, deep = "{WIPEOUT}", "{after_random_moves(1, 14).text()}"
        limit = outflank.Limit(depth=60)
        {work}
    """
    with script(source) as python:
        (process,) = wait_until(lambda: engine_processes(python.pid))
        wait_until_searching(process)
        os.killpg(python.pid, ending)
        assert python.wait(timeout=120) == -ending
    wait_until(lambda: not is_alive(process))


def test_a_server_answers_as_a_process_does(engine, outflank_bin):
    with serving(outflank_bin) as (server, address), Engine.connect(address) as remote:
        assert remote.analyse(MIDGAME, QUICK) == engine.analyse(MIDGAME, QUICK)
        with remote.analysis(MIDGAME) as analysis:
            next(analysis)
        assert analysis.wait().final
        analysis = remote.analysis(MIDGAME)
        server.kill()
        with pytest.raises(outflank.EngineDiedError, match=f"{address} was lost"):
            analysis.wait()


def test_tokens(outflank_bin, monkeypatch):
    token = "a-token-for-this-test"
    with serving(outflank_bin, OUTFLANK_TOKEN=token) as (_, address):
        for wrong in (None, "another"):
            with pytest.raises(outflank.AuthenticationError):
                Engine.connect(address, token=wrong)
        monkeypatch.setenv("OUTFLANK_TOKEN", token)
        with Engine.connect(address) as remote:
            assert remote.analyse(WIPEOUT).kind == "exact"
    with (
        serving(outflank_bin, OUTFLANK_TOKEN="") as (_, address),
        Engine.connect(address) as remote,
    ):
        assert remote.analyse(WIPEOUT).kind == "exact"


def test_an_address_where_nothing_listens():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        with pytest.raises(outflank.EngineError, match=r"cannot connect to 127\.0\.0\.1"):
            Engine.connect(reserved.getsockname())
    with pytest.raises(outflank.InputError, match="HOST:PORT"):
        Engine.connect("localhost")

"""outflank.analyse_many, on this machine and through executors."""

import itertools
import json
import multiprocessing
import os
import signal
import subprocess
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path

import pytest
from python_support import (
    MIDGAME,
    boards_of_all_stages,
    engine_processes,
    is_alive,
    script,
    wait_until,
)

import outflank
from outflank import Board, Limit, analyse_many
from positions import GAME, WIPEOUT, random_boards

QUICK = Limit(depth=2, wld_empties=6, exact_empties=4)
BOARDS = boards_of_all_stages(120)
FIXTURE = Path(__file__).parent.parent / "fixtures" / "analyse-many-v1.jsonl"


@pytest.fixture(scope="module")
def expected(outflank_bin):
    with outflank.Engine.start(outflank_bin) as engine:
        return [engine.analyse(board, QUICK, book=False) for board in BOARDS]


@pytest.mark.parametrize("workers", [1, 3])
def test_results_depend_on_neither_order_nor_workers(expected, workers):
    assert list(analyse_many(BOARDS, QUICK, workers=workers)) == expected
    assert list(analyse_many(reversed(BOARDS), QUICK, workers=workers)) == expected[::-1]
    assert not engine_processes()


@pytest.mark.parametrize("limit", [Limit(depth=2), Limit(level=12)])
def test_a_default_row_is_neither_from_the_book_nor_a_bound(engine, limit):
    rows = ["f5d6", *random_boards(13 if limit.depth else 16, 6)]
    assert {engine.analyse(row, limit).kind for row in rows} == {"book", "wld"}
    opening, *endings = analyse_many(rows, limit, multipv=2)
    exact = [engine.analyse(row, Limit(exact_empties=16), multipv=2) for row in rows[1:]]
    assert opening.kind == "estimate"
    assert [[(line.kind, line.score) for line in info.lines] for info in endings] == [
        [("exact", line.score) for line in info.lines] for info in exact
    ]


def test_a_proof_that_is_cut_short_gives_an_estimate(engine):
    rows, limit = random_boards(13, 40), Limit(depth=2, nodes=3000)
    assert "wld" in {engine.analyse(row, limit).kind for row in rows}
    assert {info.kind for info in analyse_many(rows, limit)} - {"exact"} == {"estimate"}


def test_a_file_of_release_1_keeps_its_rows_and_goes_on_as_asked(tmp_path):
    stored = FIXTURE.with_name("analyse-many-v1-book.jsonl").read_bytes()
    output, rows = tmp_path / "rows.jsonl", ["f5d6", GAME[:94]] * 2
    output.write_bytes(stored)
    for _ in range(2):
        with pytest.warns(UserWarning, match="release 1.0"):
            infos = list(analyse_many(rows, Limit(depth=2), output=output))
        assert [info.kind for info in infos] == ["book", "wld", "estimate", "exact"]
        assert output.read_bytes().startswith(stored)
    output.write_bytes(stored)
    as_before = analyse_many(rows, Limit(depth=2, wld_empties=13), book=True, output=output)
    assert [info.kind for info in as_before] == ["book", "wld"] * 2


def test_version_2_of_the_file_is_read_without_an_engine(tmp_path):
    output = tmp_path / "rows.jsonl"
    output.write_bytes(FIXTURE.with_name("analyse-many-v2.jsonl").read_bytes())
    keywords = {"output": output, "program": tmp_path / "none"}
    infos = analyse_many(["f5d6", GAME[:94]], Limit(depth=2), book=False, **keywords)
    assert [info.kind for info in infos] == ["estimate", "exact"]
    with pytest.raises(outflank.InputError, match="the row was made with"):
        next(analyse_many(["f5d6"], Limit(depth=2), book=True, **keywords))


def test_batches_larger_than_a_pipe_do_not_block():
    rows = [f"f5{' ' * 4000}d6"] * 600
    assert {info.side for info in analyse_many(rows, QUICK, workers=1)} == {"black"}


def test_an_endless_input_is_read_only_a_bounded_way_ahead():
    pulled = itertools.count()
    results = analyse_many((WIPEOUT for _ in pulled), QUICK, workers=1)
    assert sum(1 for _ in itertools.islice(results, 10_000)) == 10_000
    results.close()
    assert next(pulled) <= 10_000 + 4 * 1024
    assert not engine_processes()


def test_one_board_may_be_yielded_again_after_each_move():
    def game():
        board = Board()
        for move in Board(MIDGAME).move_stack:
            board.push(move)
            yield board

    positions = [Board(info.position) for info in analyse_many(game(), QUICK)]
    assert positions == [Board(MIDGAME[:end]) for end in range(2, len(MIDGAME) + 1, 2)]


def test_a_bad_row_is_an_error_for_that_row_alone():
    bad = ["f5d6a1", None, float("nan"), "X" * 63 + " O", ["f5", "z9"], "f5" * 50_000, "é\udcff"]
    rows = [row for wrong in bad * 5 for row in (wrong, "f5\r\n")]
    infos = list(analyse_many(rows, QUICK, workers=1))
    assert [bool(info.error) for info in infos] == [True, False] * 35
    assert {(info.position, info.side) for info in infos[1::2]} == {("f5", "white")}
    assert isinstance(infos[0].error, outflank.IllegalMoveError) and infos[0].move is None
    assert infos[6].error.code == "bad_board"
    with pytest.raises(outflank.IllegalMoveError, match="move 3, a1"):
        _ = infos[0].score


def test_a_bad_call_raises_instead_of_failing_every_row():
    with pytest.raises(outflank.InputError, match="depth"):
        next(analyse_many(BOARDS, Limit(depth=99)))
    with pytest.raises(outflank.EngineDiedError, match="no-such-option"):
        next(analyse_many(BOARDS, QUICK, options={"no_such_option": 1}))
    with pytest.raises(TypeError, match="list"):
        analyse_many("f5d6", QUICK)


def test_rows_before_a_failure_of_the_input_are_kept(expected):
    def failing():
        yield from BOARDS[:50]
        raise KeyError("the source broke")

    seen = []
    with pytest.raises(KeyError, match="the source broke"):
        for info in analyse_many(failing(), QUICK):
            seen.append(info)
    assert seen == expected[:50]


def test_rows_go_into_a_data_frame(expected):
    import pandas

    frame = pandas.DataFrame(analyse_many([*BOARDS[:20], "a1"], QUICK))
    assert " ".join(frame.columns) == "position side move score kind depth nodes pv error"
    assert frame.score.dtype == float
    assert list(frame.score[:20]) == [info.score.relative for info in expected[:20]]
    assert list(frame.error.notna()) == [False] * 20 + [True]
    wide = pandas.DataFrame(analyse_many([MIDGAME], QUICK, multipv=3, book=False))
    assert len(wide.lines[0]) == 3


def test_the_progress_bar_counts_rows(capsys):
    list(analyse_many(BOARDS[:9], QUICK))
    assert capsys.readouterr() == ("", "")
    list(analyse_many(BOARDS[:9], QUICK, progress=True))
    assert "9/9" in capsys.readouterr().err


def test_the_package_needs_only_the_standard_library():
    source = """
        import sys
        sys.path = [path for path in sys.path if "-packages" not in path]
        import outflank
        print(len(list(outflank.analyse_many(["f5"], outflank.Limit(depth=1), progress=True))))
    """
    with script(source) as python:
        assert python.communicate(timeout=120) == ("1\n", "")


def test_the_package_loads_without_what_windows_lacks():
    source = """
        import asyncio, os, select, signal, subprocess, sys, tempfile, types
        sys.platform = "win32"
        sys.modules |= {"fcntl": None, "msvcrt": types.ModuleType("msvcrt")}
        del os.register_at_fork, os.killpg, os.pread, select.poll, signal.SIGKILL, signal.SIGPIPE
        import outflank
        print(outflank.Engine.embedded().play("f5").side, outflank.__version__)
    """
    version = subprocess.check_output([outflank.find_program(), "--version"], text=True).split()[1]
    with script(source) as python:
        assert python.communicate(timeout=120) == (f"white {version}\n", "")


def test_a_killed_engine_is_replaced(expected):
    results = analyse_many(BOARDS, QUICK, workers=1)
    seen = [next(results)]
    (process,) = engine_processes()
    process.kill()
    assert seen + list(results) == expected


@pytest.mark.parametrize("start_method", [None, "fork", "spawn"])
def test_an_executor_keeps_one_engine_a_worker(expected, start_method):
    if start_method:
        executor = ProcessPoolExecutor(2, multiprocessing.get_context(start_method))
    else:
        executor = ThreadPoolExecutor(2)
    engines = set()
    with executor:
        for _ in range(2):
            assert list(analyse_many(BOARDS, QUICK, executor=executor, workers=2)) == expected
            engines |= engine_processes()
    assert 1 <= len(engines) <= 2
    wait_until(lambda: not any(map(is_alive, engines)))


def test_a_dask_cluster_loses_a_worker_and_no_row(expected):
    from distributed import Client, LocalCluster

    def pid_and_busy(dask_worker):
        return os.getpid(), bool(dask_worker.state.executing)

    killed = threading.Event()
    rounds = 0

    def boards():
        nonlocal rounds
        while not killed.is_set():
            rounds += 1
            yield from BOARDS

    cluster = LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    )
    with cluster, Client(cluster) as client:
        pids = list(client.run(os.getpid).values())
        results = analyse_many(boards(), QUICK, executor=client.get_executor(), workers=2)
        seen = list(itertools.islice(results, 100))
        assert [len(engine_processes(pid)) for pid in pids] == [1, 1]

        # With its engine frozen, the worker is sure to die in the middle of a batch.
        (orphan,) = engine_processes(pids[0])
        (other,) = engine_processes(pids[1])
        rest = ThreadPoolExecutor(1)
        orphan.suspend()
        try:
            remaining = rest.submit(list, results)
            wait_until(lambda: (pids[0], True) in client.run(pid_and_busy).values())
            assert not remaining.done()
            os.kill(pids[0], signal.SIGKILL)
        finally:
            killed.set()
            orphan.resume()
        assert seen + remaining.result(timeout=300) == expected * rounds
        assert engine_processes(pids[1]) == {other}
        rest.shutdown()
    wait_until(lambda: not is_alive(orphan) and not is_alive(other))


def test_a_run_resumes_from_wherever_its_file_was_cut(expected, tmp_path):
    output = tmp_path / "rows.jsonl"
    rows = [*BOARDS[:5], None, "a1", *BOARDS[5:10]]
    whole = list(analyse_many(rows, QUICK, output=output))
    assert whole[:5] + whole[7:] == expected[:10]
    data = output.read_bytes()
    first_end = data.index(b"\n")
    for kept in (data[:3], data[:first_end], data[: first_end + 1], data[:-9] + b"\0" * 20):
        output.write_bytes(kept)
        assert list(analyse_many(rows, QUICK, output=output, workers=1)) == whole
        stored = [json.loads(line) for line in output.read_text().splitlines()]
        assert [row.get("move") for row in stored] == [info.move for info in whole]


def test_a_killed_run_resumes_and_holds_its_file_until_then(tmp_path):
    output = tmp_path / "rows.jsonl"
    source = f"""
        import time
        from outflank import Limit, analyse_many
        for _ in analyse_many(["f5", "f5d6"] * 50, {QUICK!r}, output={str(output)!r}):
            print("started")
            time.sleep(600)
    """
    with script(source) as python:
        python.stdout.readline()
        with pytest.raises(outflank.InputError, match="another run"):
            next(analyse_many(["f5"], QUICK, output=output))
    stored = output.read_bytes()
    infos = list(analyse_many(["f5", "f5d6"] * 50, QUICK, output=output))
    assert [info.side for info in infos] == ["white", "black"] * 50
    assert stored and output.read_bytes().startswith(stored)
    assert output.read_bytes().count(b"\n") == 100


def test_two_runs_in_one_process_cannot_share_a_file(expected, tmp_path):
    output = tmp_path / "rows.jsonl"
    first = analyse_many(BOARDS, QUICK, output=output)
    seen = [next(first)]
    for _ in range(2):  # Closing the file of a refused run must not drop the first one's lock.
        with pytest.raises(outflank.InputError, match="another run"):
            next(analyse_many(BOARDS, QUICK, output=output))
    assert seen + list(first) == expected
    assert output.read_bytes().count(b"\n") == len(BOARDS)


def test_a_broken_process_pool_is_resumed_from_the_file(expected, tmp_path):
    output = tmp_path / "rows.jsonl"
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
        results = analyse_many(BOARDS, QUICK, executor=pool, workers=1, output=output)
        next(results)
        (engine,) = engine_processes()
        engine.parent().kill()
        with pytest.raises(BrokenProcessPool):
            list(results)
    assert list(analyse_many(BOARDS, QUICK, output=output)) == expected


def test_forks_of_a_killed_run_do_not_hold_its_file(tmp_path):
    output = tmp_path / "rows.jsonl"
    source = f"""
        import os, time
        from outflank import Limit, analyse_many
        for _ in analyse_many(["f5"] * 3, {QUICK!r}, output={str(output)!r}):
            if os.fork() == 0:
                print(os.getpid())
            time.sleep(600)
    """
    with script(source) as python:
        fork = int(python.stdout.readline())
    try:
        assert len(list(analyse_many(["f5"] * 3, QUICK, output=output))) == 3
    finally:
        os.kill(fork, signal.SIGKILL)


def test_a_full_disk_names_the_file_and_loses_no_row(expected, tmp_path):
    output = tmp_path / "rows.jsonl"
    source = f"""
        import resource
        from outflank import Limit, analyse_many
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))
        list(analyse_many({[board.text() for board in BOARDS]}, {QUICK!r}, output={str(output)!r}))
    """
    with script(source) as python:
        assert f"File too large: '{output}'" in python.communicate(timeout=120)[1]
    assert list(analyse_many(BOARDS, QUICK, output=output)) == expected


@pytest.mark.parametrize(
    "resave", [lambda data: data, lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n\r\n")]
)
def test_version_1_of_the_file_is_read_without_an_engine(tmp_path, resave):
    output = tmp_path / "rows.jsonl"
    output.write_bytes(resave(FIXTURE.read_bytes()))
    rows = ["f5d6", "f5d6a1", WIPEOUT]
    first, bad, over = analyse_many(rows, Limit(depth=2), output=output, program=tmp_path / "none")
    assert (first.move, first.score.black(), first.pv) == ("c5", 1.25, ["c5", "f4"])
    assert (bad.error.code, over.move, over.score.black()) == ("illegal_move", None, 64)


@pytest.mark.parametrize(
    ("rows", "limit", "content", "message"),
    [
        (["f5d6", "f5f6"], Limit(depth=2), None, "line 2: the row is for 'f5d6a1', not 'f5f6'"),
        (["f5d6"], Limit(depth=3), None, "line 1: the row was made with {'depth': 2}"),
        (["f5d6"], Limit(depth=2), b'{\n"format": "outflank-book"}', "line 1: this is not a row"),
        (["f5d6"], Limit(depth=2), b"my notes", "line 1: this is not a row"),
        (["f5d6"], Limit(depth=2), b'{"moves": "f5d6"}\n', "line 1: this is not a row"),
    ],
)
def test_another_runs_file_is_refused_and_left_alone(tmp_path, rows, limit, content, message):
    output = tmp_path / "rows.jsonl"
    content = content or FIXTURE.read_bytes()
    output.write_bytes(content)
    with pytest.raises(outflank.InputError, match=message):
        list(analyse_many(rows, limit, output=output))
    assert output.read_bytes() == content

"""outflank.solve: one solve in parts, against the engine's own."""

import json
import multiprocessing
import os
import signal
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest
from python_support import wait_until

from outflank import Board, Engine, InputError, Limit, solve
from outflank.solving._dispatcher import Dispatcher
from outflank.solving._tree import FULL_WINDOW, Task
from positions import WIPEOUT, after_random_moves, random_board
from program import FIXTURES

SMALL = {"task_empties": 11, "options": {"hash": 1}}
BOARD = random_board(1, 16)


@pytest.fixture(scope="module")
def check():
    with Engine.embedded(hash=8) as engine:

        def check_one(board, info):
            expected = engine.analyse(board, Limit(exact_empties=64))
            assert (info.score, info.kind, info.side) == (expected.score, "exact", board.turn)
            end = board.copy()
            for move in info.pv:
                end.push(move)
            assert end.final_score().black() == info.score.black()

        yield check_one


class Counting(ThreadPoolExecutor):
    """Counts its tasks, and loses those whose numbers are given."""

    def __init__(self, lost=()):
        super().__init__(2)
        self.count, self.lost = 0, lost

    def submit(self, function, *arguments):
        self.count += 1
        if self.count in self.lost:
            return super().submit(lambda: 1 / 0)
        return super().submit(function, *arguments)


@pytest.mark.parametrize(("workers", "task_empties"), [(1, 1), (2, 5), (5, 8)])
def test_score_and_line_are_right_wherever_the_tree_is_split(check, workers, task_empties):
    boards = [after_random_moves(seed, 60 - task_empties - seed % 6) for seed in range(25)]
    for board in [*boards, Board(WIPEOUT), Board("-" * 3 + "X" * 30 + "O" * 31 + " O")]:
        check(board, solve(board, workers=workers, task_empties=task_empties, options={"hash": 1}))


def test_a_position_where_the_mover_must_pass(check):
    board = next(filter(Board.must_pass, (after_random_moves(seed, 48) for seed in range(9999))))
    info = solve(board, **SMALL | {"task_empties": 6})
    check(board, info)
    assert info.move == "pass"


def test_a_process_pool(check):
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        check(BOARD, solve(BOARD, executor=pool, **SMALL))


def test_lost_tasks_are_sent_again_but_not_for_ever(check):
    with Counting(lost=(1, 4, 9)) as pool:
        check(BOARD, solve(BOARD, executor=pool, **SMALL))
    with Counting(lost=range(99)) as pool, pytest.raises(ZeroDivisionError):
        solve(BOARD, executor=pool, **SMALL)
    assert pool.count == 3
    with pytest.raises(InputError, match="hash"):
        solve(BOARD, options={"hash": -1})


def test_a_needless_task_is_stopped_while_it_runs():
    endless = Task(after_random_moves(1, 12).text(), FULL_WINDOW)
    quick = Task(BOARD.text(), FULL_WINDOW)
    with ThreadPoolExecutor(1) as pool:
        dispatcher = Dispatcher(pool, '{"hash": 1}')
        dispatcher.assign({endless.position: endless}, 1)
        assert not list(dispatcher.answers())
        dispatcher.assign({quick.position: quick}, 1)
        ((task, _),) = wait_until(lambda: list(dispatcher.answers()))
        dispatcher.close()
    assert task == quick


@pytest.mark.parametrize("closes", [False, True])
def test_a_task_that_is_needless_before_it_begins_stops_too(closes):
    class Late(ThreadPoolExecutor):
        """As a process pool, it calls a task running while that still waits."""

        def submit(self, function, *arguments):
            begun = threading.Event()
            self.future = super().submit(
                lambda: (begun.set(), dropped.wait(), function(*arguments))[-1]
            )
            begun.wait()
            return self.future

    endless, dropped = Task(after_random_moves(1, 12).text(), FULL_WINDOW), threading.Event()
    with Late(1) as pool:
        dispatcher = Dispatcher(pool, '{"hash": 1}')
        dispatcher.assign({endless.position: endless}, 1)
        dispatcher.assign({}, 1)
        dropped.set()
        if closes:
            dispatcher.close()
        assert pool.future.result().line is None
        dispatcher.close()


def test_it_resumes_from_wherever_its_file_was_cut(check, tmp_path):
    output = tmp_path / "tasks.jsonl"
    with Counting() as whole:
        first = solve(BOARD, executor=whole, workers=1, output=output, **SMALL)
    data = output.read_bytes()
    assert data.count(b"\n") == whole.count > 20
    for kept, most_tasks in ((data, 0), (data[:-9], 1), (data[: len(data) // 2], whole.count - 1)):
        output.write_bytes(kept)
        with Counting() as pool:
            info = solve(BOARD, executor=pool, workers=1, output=output, **SMALL)
        check(BOARD, info)
        assert pool.count <= most_tasks and info.score == first.score


def test_version_1_of_the_file_and_files_that_are_refused(check, tmp_path):
    output, data = tmp_path / "tasks.jsonl", (FIXTURES / "python-solve-v1.jsonl").read_text()
    board = Board(json.loads(data.splitlines()[0])["root"])
    output.write_text(data)
    with Counting() as pool:
        check(board, solve(board, executor=pool, output=output))
    assert pool.count == 0
    for position, content, message in [
        (BOARD, data, "line 1: the row is for"),
        (board, "my notes\n", "line 1: this is not a row of solve"),
        (board, data.replace('"line":["', '"line":["a1","a1","'), "not a row of solve"),
        (board, data.replace('"lower":-64', '"lower":99'), "not a row of solve"),
    ]:
        output.write_text(content)
        with pytest.raises(InputError, match=message):
            solve(position, output=output)
        assert output.read_text() == content


def test_a_dask_cluster_loses_a_worker_and_stops_a_task_without_its_ticket(check):
    from distributed import Client, LocalCluster

    from outflank.solving._work import run_task

    def busy_pids():
        states = client.run(lambda dask_worker: (os.getpid(), len(dask_worker.state.executing)))
        return [pid for pid, count in states.values() if count]

    cluster = LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    )
    with cluster, Client(cluster) as client:
        executor = client.get_executor()
        # A worker on another machine does not see the ticket's file.
        endless = Task(after_random_moves(1, 12).text(), FULL_WINDOW)
        future = executor.submit(run_task, endless, '{"hash": 1}', "/no/such/ticket")
        wait_until(busy_pids)
        future.cancel()
        wait_until(lambda: not busy_pids())

        victim, _ = client.run(os.getpid).values()
        submit, sent = executor.submit, []

        def submit_and_kill(*arguments):
            sent.append(submit(*arguments))
            if len(sent) == 8:  # Once frozen, it is sure to die with a task.
                os.kill(victim, signal.SIGSTOP)
                threading.Timer(0.5, os.kill, (victim, signal.SIGKILL)).start()
            return sent[-1]

        executor.submit = submit_and_kill
        check(BOARD, solve(BOARD, executor=executor, **SMALL))
        assert len(sent) > 8
        wait_until(lambda: victim not in client.run(os.getpid, on_error="ignore").values())

"""One exact solve, split over the workers of an executor."""

import os
import time
from collections.abc import Iterator, Mapping
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import ExitStack, closing

from outflank import _native
from outflank._embedded import options_json
from outflank._program import Option
from outflank._requests import Position, board_of, position_text
from outflank.board import Board
from outflank.errors import InputError
from outflank.info import Info
from outflank.solving._dispatcher import Dispatcher
from outflank.solving._journal import Journal
from outflank.solving._tree import ProofTree

__all__ = ["solve"]

# In a smaller task, the cost of sending it would no longer be lost.
_LEAST_TASK_EMPTIES = 22
# Splitting so many moves deep gives some thousands of tasks.
_MOST_SPLIT_PLIES = 7
_RECOUNT_SECONDS = 2


def solve(
    board: Position,
    *,
    executor: Executor | None = None,
    workers: int | None = None,
    output: str | os.PathLike[str] | None = None,
    task_empties: int | None = None,
    options: Mapping[str, Option] | None = None,
) -> Info:
    """The exact score of a position, with a best line to the end of the game.

    Args:
        executor: Where to run; each of its workers keeps one engine. By default, on this machine.
        workers: How many tasks run at once. By default, as many as the executor has workers.
        output: A JSON-lines file that gets every finished task, so the same call again resumes.
        task_empties: A task is about as hard as a solve of so many empty squares, or easier.
        options: Each worker's, as for `Engine.embedded`: `hash`, `threads`, `eval` and `cpu`.
    """
    for name, value in (("workers", workers), ("task_empties", task_empties)):
        if value is not None and value < 1:
            raise InputError(f"{name} must be at least 1, not {value}")
    started = time.perf_counter()
    position = position_text(board)
    root = board_of(position)
    tree = ProofTree(root, task_empties or default_task_empties(root))
    with ExitStack() as stack:
        journal = None
        if output is not None:
            journal = stack.enter_context(closing(Journal(output, root.text())))
            journal.replay(tree)
        if executor is None:
            executor = stack.enter_context(ThreadPoolExecutor(workers or _native.usable_cores()))
        dispatcher = stack.enter_context(closing(Dispatcher(executor, options_json(options or {}))))
        counts = _worker_counts(executor)
        while tasks := tree.open_tasks():
            dispatcher.assign(tasks, workers or next(counts))
            for task, answer in dispatcher.answers():
                if journal:
                    journal.append(task, answer)
                tree.learn(task.position, answer)
    return _solved(position, root, tree, time.perf_counter() - started)


def default_task_empties(board: Board) -> int:
    return max(_LEAST_TASK_EMPTIES, board.empties - _MOST_SPLIT_PLIES)


def _worker_counts(executor: Executor) -> Iterator[int]:
    """How many tasks the executor can run now. It has no public way to say so."""
    while True:
        if client := getattr(executor, "_client", None):  # Dask's, whose workers come and go.
            count = sum(client.nthreads().values())
        else:
            count = getattr(executor, "_max_workers", None) or _native.usable_cores()
        recount = time.monotonic() + _RECOUNT_SECONDS
        yield max(count, 1)
        while time.monotonic() < recount:
            yield max(count, 1)


def _solved(position: str, root: Board, tree: ProofTree, seconds: float) -> Info:
    pv = [str(move) for move in tree.best_line()]
    line = {
        "move": pv[0] if pv else None,
        "score": tree.bounds[0],
        "kind": "exact",
        "depth": root.empties if pv else 0,
        "pv": pv,
    }
    cost = {"nodes": tree.nodes_searched, "seconds": seconds}
    return Info(position, {"side": root.turn.value, **line, **cost, "lines": [line]})

"""What runs on a worker of `solve`: one task, on an engine that the worker keeps."""

import os
import sys
import threading
import time
from collections.abc import Callable
from functools import partial

from outflank import _native
from outflank._embedded import run_stoppably
from outflank.board import Board
from outflank.notation import Move
from outflank.solving._tree import Answer, Task

_MOVES_LOOKED_AT_CLOSELY = 2

# An executor gives a task no other place to keep something for the next one.
_this_worker = threading.local()


def run_task(task: Task, options: str, ticket: str) -> Answer:
    """Stops early if it is cancelled. The file `ticket` exists for as long as it is not.

    The ticket's folder is the same for all tasks of one solve, and for no others.
    """
    is_wanted = _watch(ticket)
    solve = (os.getpid(), os.path.dirname(ticket))
    if getattr(_this_worker, "solve", None) != solve:
        vars(_this_worker).clear()  # Frees the old table first.
        _this_worker.solver, _this_worker.solve = _native.PartSolver(options), solve
    return run_stoppably(partial(answer, _this_worker.solver, task), is_wanted)


def answer(solver: _native.PartSolver, task: Task, stop: _native.Stop) -> Answer:
    board = Board(task.position)
    started = time.perf_counter()
    if task.window is None:
        found = _estimate(solver, board, stop)
    else:
        found = _prove(solver, board, task.window, stop)
    return found._replace(seconds=round(time.perf_counter() - started, 6))


def _estimate(solver: _native.PartSolver, board: Board, stop: _native.Stop) -> Answer:
    """The best moves decide the expected score, and a wrong one wastes many proofs.

    So they get a selective search to the end, and only the others a short one.
    """
    depth = max(1, (board.empties - 10) * 4 // 5)  # As the engine looks before it solves.
    lower, upper, short_nodes, every = solver.estimate_moves(board, depth, stop)
    _, _, nodes, best = solver.estimate_best(board, _MOVES_LOOKED_AT_CLOSELY, stop)
    ceiling = min(score for score, _ in best) - 0.01
    lines = [(min(score, ceiling), moves) for score, moves in every] + best
    estimates = {str(Move(moves[0])): round(score, 2) for score, moves in lines}
    return Answer(lower, upper, None, estimates, short_nodes + nodes, 0)


def _prove(
    solver: _native.PartSolver, board: Board, window: tuple[int, int], stop: _native.Stop
) -> Answer:
    lower, upper, nodes, ((_, moves),) = solver.solve(board, *window, stop)
    board.push_moves(moves)
    is_solved = window[0] < lower == upper < window[1] and board.is_game_over()
    return Answer(
        lower, upper, list(map(str, board.move_stack)) if is_solved else None, None, nodes, 0
    )


def _watch(ticket: str) -> Callable[[], bool]:
    """Tells whether the running task is still wanted. No executor stops a task by itself."""
    if os.path.exists(os.path.dirname(ticket)):  # The solve was called on this machine.
        return partial(os.path.exists, ticket)
    # On another machine, Dask's worker hears of it.
    state = getattr(sys.modules.get("distributed.worker"), "thread_state", None)
    if state is not None and hasattr(state, "execution_state"):
        running = state.execution_state["worker"].state.tasks.get(state.key)
        return lambda: running is None or running.state != "cancelled"
    return lambda: True

#!/usr/bin/env python3
"""Measures outflank.solve on Dask clusters of one and two workers, or simulates larger clusters.

The clusters run on this machine, so two cores must be idle. Every score is checked against that of
the engine's own solve on one thread.

The simulation runs the real scheduling against a clock of its own. Each task is recorded once,
with its answer and its CPU time. It starts with an empty hash table, as on a large cluster.
"""

import argparse
import functools
import heapq
import itertools
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[3] / "python"))

from outflank import Board, Engine, Limit, _native, find_program, solve
from outflank.solving import default_task_empties
from outflank.solving._tree import Answer, ProofTree, Task
from outflank.solving._work import answer

LATENCY_SECONDS = 0.01  # What Dask adds to a task, on one machine.


def position_of_a_game(seed: int, empties: int) -> Board:
    """From a game between two of the strongest skills, which does not depend on the weights."""
    with Engine.embedded() as engine:
        board = Board()
        while board.empties > empties:
            board.push(engine.play(board, skill=10, seed=seed).move)
    return board


def solve_alone(board: Board) -> tuple[float, float, float]:
    """The score, and the time by the clock and by the CPU."""
    with Engine.embedded() as engine:
        started = time.process_time()
        info = engine.analyse(board, Limit(exact_empties=64), book=False)
        return info.score.relative, info.seconds, time.process_time() - started


def seconds_on_dask(boards: list[Board], scores: list[float], workers: int) -> list[float]:
    from distributed import Client, LocalCluster

    cluster = LocalCluster(  # type: ignore[no-untyped-call]
        n_workers=workers, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    )
    with cluster, Client(cluster) as client:  # type: ignore[no-untyped-call]
        client.run(find_program)  # Loads the package on each worker.
        infos = [solve(board, executor=client.get_executor()) for board in boards]
    if [info.score.relative for info in infos] != scores:
        sys.exit("the cluster and the engine disagree")
    return [info.seconds for info in infos]


def measure_dask(boards: list[Board]) -> None:
    scores, alone, _ = map(list, zip(*map(solve_alone, boards), strict=True))
    one, two = (seconds_on_dask(boards, scores, workers) for workers in (1, 2))
    print("score  the engine  one worker  two workers")
    for row in zip(scores, alone, one, two, strict=True):
        print("{:+5g}  {:8.1f} s  {:8.1f} s  {:9.1f} s".format(*row))
    print(f"Two workers are {sum(one) / sum(two):.2f} times as fast as one,")
    print(f"and {sum(alone) / sum(two):.2f} times as fast as the engine on one thread.")


@functools.cache
def recorded(task: Task) -> Answer:
    solver = _native.PartSolver("{}")
    started = time.process_time()
    return answer(solver, task, _native.Stop())._replace(seconds=time.process_time() - started)


def simulated_seconds(board: Board, score: float, workers: int, task_empties: int) -> float:
    tree = ProofTree(board, task_empties)
    now = 0.0
    running: list[tuple[float, str, Task]] = []  # A heap, by the time at which each ends.
    while tasks := tree.open_tasks():
        running = sorted(entry for entry in running if entry[1] in tasks)
        started = {position for _, position, _ in running}
        waiting = (task for task in tasks.values() if task.position not in started)
        for task in itertools.islice(waiting, workers - len(running)):
            end = now + LATENCY_SECONDS + recorded(task).seconds
            heapq.heappush(running, (end, task.position, task))
        now, position, task = heapq.heappop(running)
        tree.learn(position, recorded(task))
    if tree.bounds != (score, score):
        sys.exit("the simulation and the engine disagree")
    return now


def simulate(boards: list[Board], counts: list[int], task_empties: int | None) -> None:
    print("score  the engine" + "".join(f"{count:>4} workers" for count in counts))
    rows = []
    for board in boards:
        score, _, alone = solve_alone(board)
        size = task_empties or default_task_empties(board)
        rows.append([alone, *(simulated_seconds(board, score, count, size) for count in counts)])
        print(f"{score:+5g}" + "".join(f"{seconds:10.1f} s" for seconds in rows[-1]), flush=True)
    totals = [sum(column) for column in zip(*rows, strict=True)]
    print("speed" + "".join(f"{totals[0] / total:10.1f} x" for total in totals))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("boards", nargs="*", type=Board, help="positions to use in place of ours")
    parser.add_argument("--empties", type=int, default=26)
    parser.add_argument("--positions", type=int, default=5)
    parser.add_argument("--simulate", type=int, nargs="+", metavar="WORKERS")
    parser.add_argument("--task-empties", type=int, help="for the simulation")
    given = parser.parse_args()
    seeds = range(1, given.positions + 1)
    boards = given.boards or [position_of_a_game(seed, given.empties) for seed in seeds]
    if given.simulate:
        simulate(boards, given.simulate, given.task_empties)
    else:
        measure_dask(boards)


if __name__ == "__main__":
    main()

"""The top of the game tree: what has been proved in it, and which tasks would finish the proof.

The estimates give an expected score and an expected line. To prove that score, the end of the line
must be solved exactly, and every other move along it must be shown to be no better. Those tasks do
not depend on each other, so all of them can run at once. An answer that contradicts the estimates
corrects them, and the tasks are listed anew. What has been proved stays true, whatever is expected.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from outflank.board import Board
from outflank.notation import PASS, Move

MAX_SCORE = 64
FULL_WINDOW = (-MAX_SCORE - 1, MAX_SCORE + 1)

# A proof gets about as much easier from this much room, in discs, as from one empty square less.
_DISCS_FOR_AN_EMPTY = 3


class Task(NamedTuple):
    position: str
    window: tuple[int, int] | None  # None asks for an estimate of every move, in order to split.


class Answer(NamedTuple):
    """What a task found. Scores are for the side to move in its position."""

    lower: int
    upper: int
    line: list[str] | None  # To the end of the game, if the score is exact.
    estimates: dict[str, float] | None  # Of each move, if the task asked for them.
    nodes: int
    seconds: float  # Of the worker's time.


@dataclass(eq=False)
class _Node:
    board: Board
    guess: float
    lower: int = -MAX_SCORE
    upper: int = MAX_SCORE
    line: list[Move] | None = None
    children: list[tuple[Move, "_Node"]] = field(default_factory=list)  # Best first.
    parents: list["_Node"] = field(default_factory=list)

    @property
    def estimate(self) -> float:
        return min(max(self.guess, self.lower), self.upper)

    def update(self) -> None:
        """Takes in what is known of the children, and passes it on towards the root."""
        if self.children:
            # Among equals, the move whose proof is furthest on stays in front.
            self.children.sort(key=lambda pair: (pair[1].estimate, pair[1].upper))
            self.guess = -self.children[0][1].estimate
            self.lower = max(self.lower, -min(child.upper for _, child in self.children))
            self.upper = min(self.upper, -min(child.lower for _, child in self.children))
        for parent in self.parents:
            parent.update()


class ProofTree:
    """It splits each position whose proof looks harder than a solve of `task_empties` squares."""

    def __init__(self, board: Board, task_empties: int) -> None:
        self._task_empties = task_empties
        self._nodes: dict[str, _Node] = {}  # A position that two lines reach has one node.
        self._root = self._node(board.text(), 0)
        self.nodes_searched = 0

    @property
    def bounds(self) -> tuple[int, int]:
        return self._root.lower, self._root.upper

    def __contains__(self, position: str) -> bool:
        return position in self._nodes

    def open_tasks(self) -> dict[str, Task]:
        """By position, in the order of alpha-beta. It is empty once the root is solved."""
        tasks: dict[str, Task] = {}
        for task in self._solve_exactly(self._root):
            tasks.setdefault(task.position, task)
        return tasks

    def learn(self, position: str, answer: Answer) -> None:
        node = self._nodes[position]
        node.lower, node.upper = max(node.lower, answer.lower), min(node.upper, answer.upper)
        if answer.line is not None:
            node.line = [Move(move) for move in answer.line]
        if answer.estimates and not node.children:
            self._split(node, answer.estimates)
        node.update()
        self.nodes_searched += answer.nodes

    def best_line(self) -> list[Move]:
        """To the end of the game. The root must be solved."""
        node, moves = self._root, []
        while node.line is None:
            move, node = node.children[0]
            moves.append(move)
        return moves + node.line

    def _node(self, position: str, guess: float) -> _Node:
        if position not in self._nodes:
            node = self._nodes[position] = _Node(Board(position), guess)
            if score := node.board.final_score():
                node.lower = node.upper = int(score.relative)
                node.line = []
            elif node.board.must_pass():
                self._split(node, {PASS: guess})
        return self._nodes[position]

    def _split(self, node: _Node, estimates: dict[str, float]) -> None:
        for move in node.board.legal_moves:
            after = node.board.copy()
            after.push(move)
            child = self._node(after.text(), -estimates[move])
            child.parents.append(node)
            node.children.append((move, child))
        node.update()

    def _solve_exactly(self, node: _Node) -> Iterator[Task]:
        if node.line is not None:
            return
        if not node.children:
            yield self._task(node, FULL_WINDOW, 0)
            return
        expected = 2 * round(node.guess / 2)  # Every final score is even.
        (_, best), *others = node.children
        yield from self._solve_exactly(best)
        for _, child in others:
            yield from self._prove_at_least(child, -expected)

    def _prove_at_least(self, node: _Node, score: int) -> Iterator[Task]:
        """One good move is enough for that."""
        if node.lower >= score:
            return
        if node.children:
            yield from self._prove_at_most(node.children[0][1], -score)
        else:
            yield self._task(node, (score - 2, score), node.estimate - score)

    def _prove_at_most(self, node: _Node, score: int) -> Iterator[Task]:
        """That takes an answer to every move."""
        if node.upper <= score:
            return
        for _, child in node.children:
            yield from self._prove_at_least(child, -score)
        if not node.children:
            yield self._task(node, (score, score + 2), score - node.estimate)

    def _task(self, node: _Node, window: tuple[int, int], room: float) -> Task:
        is_large = node.board.empties - max(room, 0) / _DISCS_FOR_AN_EMPTY > self._task_empties
        return Task(node.board.text(), None if is_large else window)

"""The output file of `solve`: a line for each finished task, from which a later run resumes."""

import json
import os

from outflank._line_file import LineFile
from outflank.board import Board
from outflank.solving._tree import MAX_SCORE, Answer, ProofTree, Task

VERSION = 1


class Journal:
    """A proof holds for every program and all options, so neither is stored."""

    def __init__(self, path: str | os.PathLike[str], root: str) -> None:
        self._root = root
        self._file = LineFile(path, "solve", "root", [VERSION])

    def replay(self, tree: ProofTree) -> None:
        for row in self._file.rows():
            if row["root"] != self._root:
                raise self._file.refusal(f"the row is for {row['root']!r:.70}, not {self._root!r}")
            try:
                position, answer = row["position"], Answer(*(row[key] for key in Answer._fields))
                if position not in tree or not _is_sound(position, answer):
                    raise self._file.foreign_row()
                tree.learn(position, answer)
            except (LookupError, TypeError, ValueError):
                raise self._file.foreign_row() from None

    def append(self, task: Task, answer: Answer) -> None:
        row = {"version": VERSION, "root": self._root} | task._asdict() | answer._asdict()
        self._file.append(json.dumps(row, separators=(",", ":")).encode() + b"\n")

    def close(self) -> None:
        self._file.close()


def _is_sound(position: str, answer: Answer) -> bool:
    """Whether the bounds are possible, and a line ends in the score that it is stored with."""
    scores = range(-MAX_SCORE, MAX_SCORE + 1, 2)
    if answer.lower not in scores or answer.upper not in scores or answer.lower > answer.upper:
        return False
    if answer.line is None:
        return True
    board = Board(position)
    side = board.turn
    board.push_moves(answer.line)
    score = board.final_score()
    return score is not None and score.pov(side) == answer.lower == answer.upper

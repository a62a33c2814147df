#!/usr/bin/env python3
"""Prints the measured tables of docs/opponents.md.

skills: the discs that each skill loses a move.
presets: their cross table.
ordering: the leaves searched with every node's moves ordered, and with only the root's.
"""

import argparse
import json
import random
import shlex
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[3] / "python"))

from outflank import Board, Engine, Limit, find_program, read_games

SKILLS = range(11)
PRESETS = ["morita", "pocket-3", "nascom", "pocket-2", "pocket-1", "vic20", "pocket-0"]
ENDGAME_EMPTIES = 14
JUDGE = Limit(depth=8, wld_empties=ENDGAME_EMPTIES, exact_empties=ENDGAME_EMPTIES)
JUDGED_GAMES = 40
OPENING_PLIES = 8  # The referee plays these.
ORDERING_POSITIONS = 200


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_head(*titles: str) -> None:
    print_row(*titles)
    print("|---" * len(titles) + "|")


def run_match(option: str, names: Iterable[object], games: int, folder: Path) -> dict[str, Any]:
    program = str(find_program())
    words = [program, "match", "--json", "--games", str(games), "--out", str(folder)]
    for seed, name in enumerate(names):
        engine = f"{shlex.quote(program)} {option} {name} --seed {seed * games} --hash 4"
        words += ["--engine", f"name={name},limits=none,nboard:{engine}"]
    report: dict[str, Any] = json.loads(subprocess.check_output(words))
    if any(engine["forfeits"] for engine in report["engines"]):
        sys.exit(f"games were forfeited: {report['engines']}")
    return report


def points(tally: dict[str, Any]) -> float:
    return float(tally["wins"] + tally["draws"] / 2)


def discs_lost(judge: Engine, folder: Path, name: str) -> tuple[float, float]:
    """A move, forced ones included: in the whole game, and where the judge is exact."""
    losses = []
    for game in read_games(folder / "games.ggf"):
        for board, move in list(zip(game.boards(), game.moves, strict=False))[OPENING_PLIES:]:
            if getattr(game, board.turn) == name and not board.must_pass():
                best = played = judge.analyse(board, JUDGE)
                if move != best.move:
                    played = judge.analyse(board, JUDGE, root_moves=[move])
                losses.append((board.empties, max(best.score.relative - played.score.relative, 0)))
    return (
        statistics.mean(loss for _, loss in losses),
        statistics.mean(loss for empties, loss in losses if empties <= ENDGAME_EMPTIES),
    )


def measure_skills(folder: Path) -> None:
    print_head("Skill", "Discs lost a move", "In the endgame")
    with Engine.start(book=False, hash=4) as judge:
        for skill in SKILLS:
            step = max(skill, 1)  # Skill 0 is judged by its games against skill 1.
            run_match("--skill", [step, step - 1], JUDGED_GAMES, folder / str(step))
            lost = discs_lost(judge, folder / str(step), str(skill))
            print_row(skill, *(f"{loss:.1f}" for loss in lost))


def measure_presets(folder: Path, games: int = 100) -> None:
    report = run_match("--preset", PRESETS, games, folder)
    scores = {}
    for pairing in report["pairings"]:
        scores[pairing["first"], pairing["second"]] = f"{points(pairing):g}"
        scores[pairing["second"], pairing["first"]] = f"{games - points(pairing):g}"
    print_head("", *PRESETS, "Total")
    for engine in sorted(report["engines"], key=points, reverse=True):
        row = [scores.get((engine["name"], other), "") for other in PRESETS]
        print_row(f"`{engine['name']}`", *row, f"{points(engine):g}")


def played_boards() -> list[Board]:
    """The positions of seeded games at skill 6."""
    boards = []
    with Engine.start(hash=4) as engine:
        for seed in range(ORDERING_POSITIONS):
            board = Board()
            while not board.is_game_over() and board.empties >= 13:
                boards.append(board.copy())
                board.push(engine.play(board, skill=6, seed=seed).move)
    return [board for board in boards if len(board.legal_moves) > 1]


def mean_leaves(boards: list[Board], ordering: str) -> float:
    replies = subprocess.check_output(
        [find_program(), "analyse", "--json", "--preset", "pocket-3", "--ordering", ordering, "-"],
        input="".join(board.text() + "\n" for board in boards),
        text=True,
    )
    return float(statistics.mean(json.loads(reply)["leaves"] for reply in replies.splitlines()))


def measure_ordering() -> None:
    boards = played_boards()
    midgame = [board for board in boards if 13 < board.empties <= 60 - OPENING_PLIES]
    print_head("Search", "Positions", "Only the root ordered", "Shallow-search ordering", "Ratio")
    for title, sample in (
        ("4 plies", random.Random(1).sample(midgame, 5 * ORDERING_POSITIONS)),
        ("13 empties, win/draw/loss", [board for board in boards if board.empties == 13]),
    ):
        root, shallow = mean_leaves(sample, "root"), mean_leaves(sample, "shallow")
        print_row(title, len(sample), f"{root:,.0f}", f"{shallow:,.0f}", f"{shallow / root:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("table", choices=["skills", "presets", "ordering"])
    table = parser.parse_args().table
    with tempfile.TemporaryDirectory() as folder:
        if table == "skills":
            measure_skills(Path(folder))
        elif table == "presets":
            measure_presets(Path(folder))
        else:
            measure_ordering()


if __name__ == "__main__":
    main()

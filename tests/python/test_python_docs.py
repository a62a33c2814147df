"""Runs the examples of docs/python.md, and pins the package's public names."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import outflank

PAGE = (Path(__file__).resolve().parents[2] / "docs" / "python.md").read_text()
EXAMPLES = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)

# What each example prints, and the file that it leaves.
OUTCOMES = {
    "bot": (r"B\+\d+\n", None),
    "engine": (r"(\w\d \S+ estimate [\w ]+\n){3}(depth \d+ \w\d \S+ for Black\n)+", None),
    "plot": (r"\d+\. \w\d lost [\d.]+ discs; \w\d was best\n", "evaluation.png"),
    "table": (r".*error\n(.*estimate.*\n){2}.*move 3, a1, is not legal.*\n", "labels.jsonl"),
    "dask": (r"(\w\d \S+ for White\n){5}", None),
}


@pytest.mark.parametrize(
    ("source", "name"), list(zip(EXAMPLES, OUTCOMES, strict=True)), ids=OUTCOMES
)
def test_example(source, name, tmp_path, monkeypatch):
    monkeypatch.setenv("MPLBACKEND", "Agg")
    (tmp_path / "example.py").write_text(source)
    printed = subprocess.check_output(
        [sys.executable, "example.py"], cwd=tmp_path, text=True, timeout=300
    )
    pattern, file = OUTCOMES[name]
    assert re.fullmatch(pattern, printed), printed
    assert file is None or (tmp_path / file).stat().st_size > 0


def test_the_bot_has_ten_lines():
    assert len(EXAMPLES[0].splitlines()) == 10


def test_released_names_stay():
    released = {
        outflank: "BLACK PASS WHITE Analysis AuthenticationError Board BusyError Color Engine "
        "EngineDiedError EngineError Game IllegalMoveError Info InputError Kind Limit Line Move "
        "OutflankError Review ReviewedMove Score Totals analyse_many find_program read_games",
        outflank.Board: "bitboard color_at copy count empties final_score is_game_over legal_moves "
        "move_stack must_pass pop push push_moves result root svg text transcript turn",
        outflank.Engine: "analyse analysis close connect play quit review start",
        outflank.Info: "depth error final kind lines move nodes position pv score seconds side",
        outflank.Limit: "depth exact_empties level nodes time wld_empties",
        outflank.Score: "black pov relative turn white",
        outflank.Game: "black black_rating board boards date ending event moves result start "
        "transcript white white_rating winner",
    }
    for owner, names in released.items():
        assert [name for name in names.split() if not hasattr(owner, name)] == []


def test_the_module_runs_the_command():
    words = [sys.executable, "-m", "outflank", "perft", "3"]
    assert subprocess.check_output(words, text=True, timeout=120).split()[-1] == "56"

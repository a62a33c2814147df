"""Runs the examples of the manual's Python pages."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

DOCS = Path(__file__).resolve().parents[2] / "docs"
PAGES = [(DOCS / f"python{part}.md").read_text() for part in ("", "-cluster", "-learning")]
EXAMPLES = re.findall(r"```python\n(.*?)```", "".join(PAGES), re.DOTALL)

# What each example prints, and the file that it leaves.
OUTCOMES = {
    "bot": (r"B\+\d+\n", None),
    "engine": (r"(\w\d \S+ estimate [\w ]+\n){3}(depth \d+ \w\d \S+ for Black\n)+", None),
    "asyncio": (r"\w\d \w\d\n\S+ for White\n", None),
    "plot": (r"\d+\. \w\d lost [\d.]+ discs; \w\d was best\n", "evaluation.png"),
    "table": (r".*error\n(.*estimate.*\n){2}.*move 3, a1, is not legal.*\n", "labels.jsonl"),
    "dask": (r"(\w\d \S+ for White\n){5}", None),
    "solve": (r"\w\d \S+ for White exact\n", "tasks.jsonl"),
    # It has learned something: a rating of three digits is well above the weakest skill's 0.
    "learn": (r"(?s)\w+: [1-9]\d\d Elo.*", "weights.npy"),
    "gym": (r"(1\.0 [1-9]\d*\n|0\.0 0\n|-1\.0 -\d+\n){3}", None),
}


@pytest.mark.parametrize(
    ("source", "name"), list(zip(EXAMPLES, OUTCOMES, strict=True)), ids=OUTCOMES
)
def test_example(source, name, tmp_path, monkeypatch):
    monkeypatch.setenv("MPLBACKEND", "Agg")
    (tmp_path / "learn.py").write_text(source)  # One example runs itself by this name.
    printed = subprocess.check_output(
        [sys.executable, "learn.py"], cwd=tmp_path, text=True, timeout=300
    )
    pattern, file = OUTCOMES[name]
    assert re.fullmatch(pattern, printed), printed
    assert file is None or (tmp_path / file).stat().st_size > 0


def test_the_bot_plays_a_whole_game_and_prints_its_result(capsys):
    names = {}
    exec(EXAMPLES[0], names)
    board = names["board"]
    assert board.is_game_over()
    assert capsys.readouterr().out == f"{board.result()}\n"


def test_the_module_runs_the_command():
    words = [sys.executable, "-m", "outflank", "perft", "3"]
    assert subprocess.check_output(words, text=True, timeout=120).split()[-1] == "56"

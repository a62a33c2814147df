"""Runs every `sh` example of the manual, and follows every link."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from program import FIXTURES

ROOT = Path(__file__).parents[2]
PAGES = {path.stem: path for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))}

# Stands in for the program. A later flag overrides an earlier one, so long jobs become short.
SHORTENER = """#!/bin/sh
case "$*" in
  "match --check"*) ;;
  "match "*--clock*) less="--games 2 --clock 0.2 --margin 60";;
  "match "*) less="--games 2";;
  "book build"*) less="--positions 1 --depth 1";;
  "train all"*) less="--scale 0";;
  "train selfplay"*) less="--games 200 --depth 1 --exact-empties 4";;
  "train margins"*) less="--positions 12 --depth 4 --exact-empties 16";;
esac
exec "$PROGRAM" "$@" $less
"""

# What the examples of each page print, in order.
MOVE = r'"move":"\w\d"'
ANALYSIS = r"\n\w\d +[-+]\d"
PRINTED = {
    "README": [ANALYSIS, "1 of 1 solved", MOVE],
    "commands": [ANALYSIS, MOVE, MOVE, "1 of 1 solved", "3005288"],
    "protocols": [MOVE],
    "server": [MOVE, MOVE],
    "games": [],
    "review": ["Opening: ", "Black won by 18"],
    "book": ["Perpendicular", "mine.json: ", "repertoire.json: ", "White plays"],
    "match": ["2 games", "SPRT 0 to 5", "ok"],
    "play": ["Black to move", r"Outflank \(morita", "White to move", "7 +8 +9"],
    "training": ["held out", "SPRT 0 to 10", "generation 8 of 8"],
}


def examples(name):
    return "".join(re.findall(r"```sh\n(.*?)```", PAGES[name].read_text(), re.DOTALL))


@pytest.fixture
def server_address(run, monkeypatch):
    monkeypatch.delenv("OUTFLANK_TOKEN", raising=False)
    with run.start("serve", "--listen", "127.0.0.1:0", stdout=subprocess.PIPE) as server:
        yield server.stdout.readline().decode().split()[-1]
        server.terminate()


@pytest.mark.parametrize("name", [name for name in PAGES if name in PRINTED or examples(name)])
def test_examples(outflank_bin, tmp_path, server_address, name):
    (tmp_path / "outflank").write_text(SHORTENER)
    (tmp_path / "outflank").chmod(0o755)
    for engine in ("new", "old", "my-engine"):
        (tmp_path / engine).symlink_to(outflank_bin)
    shutil.copy(FIXTURES / "games" / "club.wtb", tmp_path / "WTH_2024.wtb")
    shutil.copy(FIXTURES / "games" / "playok.pgn", tmp_path / "last-night.pgn")
    path = f"{tmp_path}:{os.environ['PATH']}"
    done = subprocess.run(
        ["sh", "-e", "-c", examples(name).replace("127.0.0.1:5000", server_address)],
        cwd=tmp_path,
        env=os.environ | {"PATH": path, "PROGRAM": str(outflank_bin), "no_proxy": "*"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert done.returncode == 0, done.stdout
    assert re.search(".*".join(PRINTED[name]), done.stdout, re.DOTALL), done.stdout


def test_the_example_config(run, tmp_path):
    config = json.loads(re.search(r'\{"level".*', PAGES["commands"].read_text())[0])
    (tmp_path / "config.json").write_text(json.dumps(config))
    assert run("--config", "config.json", stdin="name\n").stdout == "= Outflank\n\n"


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("name", PAGES)
def test_links(name):
    page = PAGES[name]
    for file, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.is_file() and (not anchor or anchor in anchors(target)), (file, anchor)

"""Runs the README as a newcomer would, runs the manual's `sh` examples, and follows every link."""

import json
import os
import re
import shlex
import shutil
import subprocess
from contextlib import ExitStack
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
  "match "*|"rate "*) less="--games 2";;
  "book build"*) less="--positions 1 --depth 1";;
  "train all"*) less="--scale 0";;
  "train selfplay"*) less="--games 200 --depth 1 --exact-empties 4";;
  "train guide"*) less="--walks 300";;
  "train margins"*) less="--positions 12 --depth 4 --exact-empties 16";;
esac
exec "$PROGRAM" "$@" $less
"""

# What the examples of each page print, in order.
MOVE = r'"move":"\w\d"'
ANALYSIS = r"\n\w\d +[-+]\d"
PRINTED = {
    "commands": [ANALYSIS, MOVE, MOVE, "1 of 1 solved", "3005288"],
    "edax": [r"Edax plays \w\d"],
    "protocols": [r"= [dcfe]\d", "move G8, depth 14"],
    "json": [MOVE, MOVE, '"legal":', '"turning_move":', r'\[\{"id"'],
    "server": [MOVE, MOVE, "data: "],
    "games": [],
    "review": ["Opening: ", "Black won by 18"],
    "database": ["1 added, 1 already", "Black to move. 1 game", r"\[Black ", "copy.db: 1 added"],
    "book": ["Perpendicular", "mine.json: ", "repertoire.json: ", "White plays"],
    "match": ["2 games", "SPRT 0 to 5", "ok"],
    "rating": [r"outflank-vic20: .* Elo"],
    "play": ["Black to move", r"Outflank \(morita", "White to move", "7 +8 +9"],
    "opponents": [r"Outflank \(skill 3", r"Outflank \(morita", "mobility"],
    "search": ["estimate", "wld", "exact"],
    "training": ["held out", "SPRT 0 to 10", "generation 13 of 13", "built-in guide"],
}
README_PRINTED = [
    ANALYSIS,
    "1 of 1 solved",
    "Black won by 18",
    MOVE,
    "Strong vs Weak",
    r"White plays \w\d",
    MOVE,
]


def blocks(name):
    return re.findall(r"```sh\n(.*?)```", PAGES[name].read_text(), re.DOTALL)


def shell(script, folder, environment, typed=""):
    """Runs a script that has to succeed, and returns all that it printed."""
    done = subprocess.run(
        ["sh", "-e", "-c", script],
        cwd=folder,
        env=environment | {"no_proxy": "*"},
        input=typed,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert done.returncode == 0, done.stdout
    return done.stdout


@pytest.fixture
def checkout(outflank_bin, tmp_path):
    """A copy of the checkout, in which the program under test is what `tools/test` has built."""

    def not_checked_out(folder, names):
        made = r"\..*|build.*|dist|training" if Path(folder) == ROOT else "__pycache__"
        return [name for name in names if re.fullmatch(made, name)]

    copy = shutil.copytree(ROOT, tmp_path / "checkout", symlinks=True, ignore=not_checked_out)
    (copy / "build").mkdir()
    (copy / "build" / "outflank").symlink_to(outflank_bin)
    (copy / "build" / "python").symlink_to(ROOT / "build" / "python")
    return copy


@pytest.fixture
def newcomer(tmp_path):
    """An environment in which a bare `outflank` fails, even on a machine that has it installed."""
    (tmp_path / "outflank").write_text("#!/bin/sh\necho outflank is not on the PATH\nexit 127\n")
    (tmp_path / "outflank").chmod(0o755)
    kept = {key: value for key, value in os.environ.items() if not re.match("OUTFLANK|PYTHON", key)}
    return kept | {"PATH": f"{tmp_path}:{os.environ['PATH']}"}


def test_the_readmes_examples(checkout, newcomer):
    printed, address = "", None
    with ExitStack() as servers:
        for block in blocks("README"):
            if block.endswith(" serve\n"):
                # The usual port may belong to another program, so the server takes a free one.
                words = [*shlex.split(block), "--listen", "127.0.0.1:0"]
                server = subprocess.Popen(words, cwd=checkout, env=newcomer, stdout=subprocess.PIPE)
                servers.enter_context(server)
                servers.callback(server.terminate)
                address = server.stdout.readline().decode().split()[-1]
                continue
            if "127.0.0.1:5000" in block:
                assert address, "this example comes before the one that starts the server"
                block = block.replace("127.0.0.1:5000", address)
            printed += shell(block, checkout, newcomer)
    assert re.search(".*".join(README_PRINTED), printed, re.DOTALL), printed
    assert "Lightning Bolt" in (checkout / "build" / "review.html").read_text()


def test_the_readmes_first_game(checkout, newcomer):
    """Only the arguments are tried here. test_run_script.py tests the script itself."""
    (arguments,) = re.findall(r"^    tools/run (.*)", PAGES["README"].read_text(), re.MULTILINE)
    assert "White plays" in shell(f"build/outflank {arguments}", checkout, newcomer, "f5\n")


@pytest.mark.parametrize(
    ("gui", "greeting"), [("NBoard", "nboard 2"), ("Quarry", "name"), ("GoGui", "name")]
)
def test_the_readmes_commands_for_guis(checkout, newcomer, tmp_path, gui, greeting):
    row = re.search(rf"^\| {gui} .*", PAGES["README"].read_text(), re.MULTILINE)[0]
    *directory, command = re.findall("`(.*?)`", row.replace("/full/path", str(checkout)))
    folder = directory[0] if directory else tmp_path
    assert "Outflank" in shell(command, folder, newcomer, greeting + "\n")


@pytest.fixture
def server_address(run, monkeypatch):
    monkeypatch.delenv("OUTFLANK_TOKEN", raising=False)
    with run.start("serve", "--listen", "127.0.0.1:0", stdout=subprocess.PIPE) as server:
        yield server.stdout.readline().decode().split()[-1]
        server.terminate()


@pytest.mark.parametrize("name", sorted({*PRINTED, *filter(blocks, PAGES)} - {"README"}))
def test_the_manuals_examples(outflank_bin, tmp_path, server_address, name):
    (tmp_path / "outflank").write_text(SHORTENER)
    (tmp_path / "outflank").chmod(0o755)
    for engine in ("new", "old", "my-engine"):
        (tmp_path / engine).symlink_to(outflank_bin)
    shutil.copy(FIXTURES / "games" / "club.wtb", tmp_path / "WTH_2024.wtb")
    shutil.copy(FIXTURES / "games" / "playok.pgn", tmp_path / "last-night.pgn")
    path = f"{tmp_path}:{os.environ['PATH']}"
    script = "".join(blocks(name)).replace("127.0.0.1:5000", server_address)
    printed = shell(script, tmp_path, os.environ | {"PATH": path, "PROGRAM": str(outflank_bin)})
    assert re.search(".*".join(PRINTED[name]), printed, re.DOTALL), printed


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
    for file, anchor in re.findall(r'(?:\]\(|<img src=")([^)#"]*)#?([^)"]*)', page.read_text()):
        target = page.parent / file if file else page
        assert target.is_file() and (not anchor or anchor in anchors(target)), (file, anchor)

"""Completion in a real bash, and the manual page as groff sets it."""

import os
import pty
import re
import select
import subprocess

import pytest

from protocol_support import PATIENCE

# Ctrl-T prints the line as completion has left it, and does not run it.
SHOW_LINE = """bind -x '"\\C-t": echo "<<$READLINE_LINE>>"'\n"""


@pytest.mark.parametrize(
    ("typed", "completed"),
    [
        ("ana", "analyse "),
        ("book sh", "book show "),
        ("--depth 3 sol", "--depth 3 solve "),
        ("solve --res", "solve --resume "),
        ("analyse --preset mo", "analyse --preset morita "),
        ("analyse --preset=mo", "analyse --preset=morita "),
        ("convert --to pg", "convert --to pgn "),
        ("completion z", "completion zsh "),
        ("review my", r"review my\ game.pgn "),
        ("--book my", r"--book my\ game.pgn "),
        ("analyse -d my", "analyse -d my"),
        ("perft --mult", "perft --mult"),
    ],
)
def test_tab_in_bash(run, tmp_path, typed, completed):
    (tmp_path / "my game.pgn").touch()
    (tmp_path / "rc").write_text(run("completion", "bash").stdout + SHOW_LINE)
    ours, theirs = pty.openpty()
    shell = subprocess.Popen(
        ["bash", "--rcfile", "rc", "-i"],
        cwd=tmp_path,
        env={"PATH": os.environ["PATH"], "HOME": str(tmp_path), "TERM": "dumb"},
        start_new_session=True,
        **dict.fromkeys(("stdin", "stdout", "stderr"), theirs),
    )
    try:
        os.write(ours, f"outflank {typed}\t\x14".encode())
        screen = ""
        while ">>" not in screen:
            assert select.select([ours], [], [], PATIENCE)[0], screen
            screen += os.read(ours, 4096).decode()
    finally:
        shell.kill()
        shell.wait()
        os.close(ours)
        os.close(theirs)
    assert f"<<outflank {completed}>>" in screen


def test_the_manual_page_has_every_command_and_option(run):
    groff = subprocess.run(
        ["groff", "-man", "-ww", "-Tascii", "-P-cbou"],
        input=run("manual").stdout,
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )
    assert (groff.returncode, groff.stderr) == (0, "")

    def check(*words):
        text, _, commands = run(*words, "--help").stdout.partition("Subcommands:")
        heading = rf"   outflank {' '.join(words)}\b.*" if words else "OPTIONS"
        section = re.search(rf"^{heading}\n((?: {{4}}.*\n|\n)+)", groff.stdout, re.MULTILINE)[1]
        flags = set(re.findall(r"^  (?:-[\w-]+,)?(--[\w-]+)", text, re.MULTILINE))
        assert flags - set(re.findall(r"--[\w-]+", section)) == {"--help", "--version"}
        return 1 + sum(check(*words, name) for name in re.findall(r"\n  (\w+)", commands))

    assert check() > 20

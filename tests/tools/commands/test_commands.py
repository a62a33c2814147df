"""`analyse`, `perft` and `bench`, and the options that every command shares."""

import json
import re
import signal
import subprocess

import psutil
import pytest

from outflank import Board
from positions import WIPEOUT, random_board
from protocol_support import MIDGAME, PATIENCE, ggf, json_lines, wait_until

COMMANDS = ["analyse", "solve", "serve", "connect", "bench", "perft"]

# The search's signature. Change it only together with a change that is meant to alter the search.
BENCH_NODES = 2757267


def test_analyse_shows_the_board_and_the_best_lines(run):
    lines = run("analyse", MIDGAME, "--multipv", 3, "--depth", 4, "--no-book").stdout.splitlines()
    assert lines[0] == "  a b c d e f g h"
    assert lines[9].startswith("Black to move.")
    assert len(lines) == 14
    for line in lines[10:13]:
        move, pv = re.fullmatch(r"(\w\d) +[-+]\d+\.\d\d  estimate, depth 4 +(.+)", line).groups()
        assert Board(MIDGAME + pv).move_stack[10] == move
    assert "Game over, B+64" in run("analyse", WIPEOUT).stdout


def test_analyse_takes_moves_boards_files_and_stdin(run, tmp_path):
    board = Board(MIDGAME).text()
    (tmp_path / "game.ggf").write_text(ggf(MIDGAME))
    for words in (
        [MIDGAME],
        ["F5", "f6", MIDGAME[4:]],
        [board],
        board.split(),
        ["game.ggf"],
        ["-"],
    ):
        (reply,) = json_lines(run("analyse", *words, "--json", "-d", 2, stdin=f"{MIDGAME}\n"))
        assert reply["board"] == board


def test_analyse_goes_on_after_a_bad_row(run, tmp_path):
    (tmp_path / "rows.txt").write_text("f5d6\nf5d6a1\nf5f6\n")
    done = run("analyse", "rows.txt", "--json", "--depth", 2, status=2)
    assert [(r["id"], "error" in r) for r in json_lines(done)] == [
        (1, False),
        (2, True),
        (3, False),
    ]
    assert "rows.txt:2" in done.stderr


def test_ctrl_c_ends_analyse_with_its_best_move(start):
    engine = start("analyse", MIDGAME, "--depth", 60, "--no-book", "--json")
    wait_until(lambda: psutil.Process(engine.process.pid).cpu_times().user > 0.3)
    engine.process.send_signal(signal.SIGINT)
    assert engine.reply()["move"] in Board(MIDGAME).legal_moves
    assert engine.process.wait(PATIENCE) == 130


def test_perft(run):
    assert run("perft", 9).stdout == "3005288\n"
    assert run("perft", 1, "f5").stdout == "3\n"
    assert run("perft", 3, WIPEOUT, "--cpu", "portable").stdout == "1\n"


@pytest.mark.timeout(1200)
@pytest.mark.parametrize("cpu", ["portable", "avx2", "avx512", "neon"])
def test_bench_counts_the_stored_nodes_on_every_instruction_set(run, cpu):
    with run.start("perft", "1", "--cpu", cpu, stdout=subprocess.DEVNULL) as probe:
        if probe.wait(PATIENCE) != 0 and cpu != "portable":
            pytest.skip(f"this machine lacks {cpu}")
    printed = run("bench", "--cpu", cpu).stdout
    assert printed.startswith(f"instruction set: {cpu}\n")
    assert re.search(r"\n(\d+) nodes, \d+ nodes/s\n$", printed)[1] == str(BENCH_NODES)


@pytest.mark.parametrize(
    ("words", "code"),
    [
        ("convert f5d6a1 --to json", "illegal_move"),
        ("review f5 --depth 0", "bad_value"),
        ("analyse --dept 3", "bad_usage"),
        ("solve f5d6a1", "illegal_move"),
    ],
)
def test_errors_as_json(run, words, code):
    text = run(*words.split(), status=2).stderr
    line = json.loads(run(*words.split(), "--json-errors", status=2).stderr)
    assert line["error"] == {"code": code, "message": text.removeprefix("outflank: ").strip()}


@pytest.mark.parametrize("command", COMMANDS)
def test_help_and_version(run, command):
    assert "--log-level" in run(command, "--help").stdout
    assert re.fullmatch(r"outflank \d+\.\d+\.\d+\n", run(command, "--version").stdout)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--dept 3", "--dept"),
        ("analize f5", '"analize" is not a command'),
        ("--depth 0", "--depth must be a whole number from 1 to 60"),
        ("analyse --movetime nan", "--movetime"),
        ("analyse f5d6a1", "move 3, a1, is not legal for Black"),
        ("analyse missing.obf", "missing.obf"),
        ("solve missing.obf", "missing.obf"),
        ("--eval missing.bin", "missing.bin"),
        ("--book missing.json", "missing.json"),
        ("--config missing.json", "missing.json"),
        ("--cpu z80", "z80"),
        ("--log-level loud", "loud"),
        ("--log-file .", "cannot open the log"),
        ("perft", "required"),
    ],
)
def test_bad_usage_is_named_on_stderr(run, words, cause):
    done = run(*words.split(), status=2)
    assert cause in done.stderr
    assert done.stdout == ""


def test_flags_override_the_config(run, tmp_path):
    text = '{\r\n// Shared.\r\n"depth": 3.0, "no_book": true, "wld-empties": 0, "queue": 5}\r\n'
    (tmp_path / "config.json").write_text(text, encoding="utf-8-sig")

    def depth(*flags, moves="f5"):
        request = json.dumps({"moves": moves})
        return json_lines(run("--config", "config.json", *flags, stdin=request))[0]["depth"]

    assert depth() == 3
    assert depth(moves=random_board(1, 12).transcript()) == 3
    assert depth("--depth", 5) == 5
    assert depth("--level", 5) == 5


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"dept": 3}', 'key "dept" is not an option'),
        ('{"depth": 99}', 'key "depth"'),
        ('{"depth": [1, 2]}', "one value"),
        ('{"depth": {"a": 1}}', 'key "depth"'),
        ('{\n"depth" 3}', "line 2"),
        ('{"depth": [{"a": ' + "[" * 32_000 + "]" * 32_000 + "}]}", "nested"),
    ],
    ids=["unknown", "range", "list", "object", "syntax", "deep"],
)
def test_a_bad_config_is_named_with_the_place(run, tmp_path, text, cause):
    (tmp_path / "config.json").write_text(text)
    done = run("--config", "config.json", status=2)
    assert "config.json" in done.stderr
    assert cause in done.stderr


def test_the_log_is_quiet_until_asked_and_then_has_the_dialogue(run, tmp_path):
    assert run(stdin="name\nnonsense\n").stderr == ""
    done = run("--log-level", "debug", "--log-file", "log", stdin="name\nodd\x1b[2J\n")
    assert (done.stdout, done.stderr) == ("= Outflank\n\n? unknown command\n\n", "")
    entries = re.findall(r"client 0 (.*)", (tmp_path / "log").read_text())
    assert entries == ["< name", "> = Outflank", "< odd [2J", "> ? unknown command"]

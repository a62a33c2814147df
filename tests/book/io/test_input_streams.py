"""Encodings, pipes that pause or do not block, and signals, in the commands that read games."""

import fcntl
import json
import os
import select
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from subprocess import PIPE

import psutil
import pytest

import outflank
from outflank import Board
from positions import GAME, TIGER, WIPEOUT
from program import FIXTURES

PATIENCE = 60
SMALL = ["--hash", 1, "--threads", 1, "--depth", 1]
SHIFT_JIS = FIXTURES / "typed" / "shift-jis.pgn"
NEAR_THE_END = GAME[:-8]


@contextmanager
def started(run, *words, **options):
    with run.start(*words, **{"stdin": PIPE, "stdout": PIPE, "bufsize": 0} | options) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def answer(process, row):
    process.stdin.write(row.encode() + b"\n")
    assert select.select([process.stdout], [], [], PATIENCE)[0], row
    return json.loads(process.stdout.readline())


def test_names_are_decoded_and_never_guessed(run):
    message = run("convert", SHIFT_JIS, "--to", "json", status=2).stderr
    assert "shift-jis.pgn:2:" in message and "not UTF-8" in message and "--encoding" in message
    name = SHIFT_JIS.read_text("shift_jis").split('"')[3]
    (game,) = run.json("convert", SHIFT_JIS, "--to", "json", "--encoding", "shift_jis")
    assert game["black"] == name
    for source in (SHIFT_JIS, SHIFT_JIS.read_bytes(), SHIFT_JIS.read_text("shift_jis")):
        assert (
            next(outflank.read_games(source, encoding="shift_jis", program=run.path)).black == name
        )
    unknown = run("convert", SHIFT_JIS, "--to", "json", "--encoding", "runes", status=2)
    assert '"runes" is not an encoding' in unknown.stderr


def test_games_before_bytes_that_do_not_decode_are_read(run):
    text = b'{"moves": "f5"}\nf5d6\n{"black": "Zo\xeb", "moves": "f5"}\n'
    done = run("convert", "-", "--to", "transcript", stdin=text, status=2)
    assert done.stdout.split() == ["f5", "f5d6"] and "stdin:3:" in done.stderr


@pytest.mark.parametrize(
    "words",
    [
        ["analyse", *SMALL],
        ["solve", *SMALL],
        ["review", *SMALL],
        ["play", *SMALL, "--load"],
        ["book", "import", "--out", "b.json"],
        ["book", "learn", *SMALL, "--out", "b.json"],
        ["book", "build", *SMALL, "--out", "b.json", "--positions", 1],
    ],
    ids=lambda words: " ".join(map(str, words[:2])),
)
def test_every_command_takes_an_encoding(run, tmp_path, words):
    (tmp_path / "game.txt").write_text(WIPEOUT[:-2] if "solve" not in words else GAME, "utf-16")
    assert "--encoding" in run(*words, "game.txt", status=2).stderr
    run(*words, "game.txt", "--encoding", "utf-16")


@pytest.mark.parametrize("option", ["--config", "--book"])
def test_settings_and_books_must_be_utf_8(run, tmp_path, option):
    (tmp_path / "file.json").write_text("{}", "utf-16")
    message = run("analyse", option, "file.json", status=2).stderr
    assert "file.json:1:" in message and "save the file as UTF-8" in message


@pytest.mark.parametrize(
    "words",
    [
        ["convert", "--to", "json"],
        ["analyse", "--json", *SMALL],
        ["solve", "--json", *SMALL],
        ["review", "--json", *SMALL],
    ],
    ids=lambda words: words[0],
)
def test_each_row_is_answered_as_it_comes_and_one_signal_ends_the_wait(run, words):
    board = Board(NEAR_THE_END).text()
    rows = [
        f"{board};",
        NEAR_THE_END,
        board,
        GAME,
        json.dumps({"board": board}),
        run("convert", board, "--to", "ggf").stdout.strip(),
        run("convert", board, "--to", "pgn").stdout.strip(),
        "\n".join(board[at : at + 8] for at in range(0, 66, 8)),
        f"name,moves\nA,{NEAR_THE_END}",
    ]
    with started(run, *words, "-") as process:
        for row in rows:
            assert "error" not in answer(process, row)
        process.send_signal(signal.SIGTERM)
        assert process.wait(PATIENCE) in (143, -signal.SIGTERM)


@pytest.mark.parametrize(
    ("first", "late", "cause"),
    [
        ("f5", "d6 c3", "goes on with the game above"),
        ("f5 d6", "c4\nf4", "goes on with the game above"),
        ("f5 d6", "c4", "ambiguous"),
        (TIGER, "33-31", "goes on with the game above"),
        (TIGER, "Black: Ann\nBlack disks: 23", "goes on with the game above"),
    ],
)
def test_a_late_line_that_would_have_changed_its_game_is_an_error(run, first, late, cause):
    with started(run, "convert", "-", "--to", "json", stderr=PIPE) as process:
        assert answer(process, first)["moves"] == first.replace(" ", "")
        rest, message = process.communicate(late.encode() + b"\n", PATIENCE)
    assert process.returncode == 2 and not rest and cause.encode() in message


@pytest.mark.parametrize("late", ["\nc4", "\n33-31\nc4", '{"moves": "f5"}\nc4', "f5f6\nc4"])
def test_other_late_lines_are_read_as_in_a_file(run, late):
    with started(run, "convert", "-", "--to", "json") as process:
        games = [answer(process, "f5 d6")]
        games += map(json.loads, process.communicate(late.encode(), PATIENCE)[0].splitlines())
    assert process.returncode == 0 and games == run.games("f5 d6\n" + late)


def test_a_character_may_come_in_pieces(run):
    with started(run, "convert", "-", "--to", "json") as process:
        for byte in '{"black": "李", "moves": "f5"'.encode():
            process.stdin.write(bytes([byte]))
            time.sleep(0.005)
        assert answer(process, "}")["black"] == "李"


@pytest.mark.parametrize(
    "words", [["analyse", *SMALL], ["book", "learn", *SMALL, "--out", "b.json"]], ids=str
)
def test_one_signal_ends_the_wait_for_a_named_pipe(run, tmp_path, words):
    os.mkfifo(tmp_path / "games")
    with started(run, *words, "games") as process:
        wait_until(lambda: psutil.Process(process.pid).num_threads() > 1)
        process.send_signal(signal.SIGINT)
        assert process.wait(PATIENCE) in (130, -signal.SIGINT)


def test_pipes_that_do_not_block_are_waited_for(run):
    games = 200
    (its_input, to_it), (from_it, its_output) = os.pipe(), os.pipe()
    os.set_blocking(its_input, False)
    os.set_blocking(its_output, False)
    fcntl.fcntl(its_output, fcntl.F_SETPIPE_SZ, 4096)
    with started(
        run, "convert", "-", "--to", "json", stdin=its_input, stdout=its_output
    ) as process:
        os.close(its_input)
        for text in ("", f"{TIGER}\n" * games):
            os.write(to_it, text.encode())
            wait_until(lambda: psutil.Process(process.pid).status() in ("sleeping", "zombie"))
        os.close(to_it)
        os.close(its_output)
        select.select([from_it], [], [], PATIENCE)
        time.sleep(0.1)  # For the pipe to fill.
        with open(from_it) as output:
            assert len(output.readlines()) == games
        assert process.wait(PATIENCE) == 0


def test_a_review_ends_when_python_is_killed(run):
    script = (
        "import outflank\n"
        f"engine = outflank.Engine.start({str(run.path)!r}, hash=1, threads=1)\n"
        f"engine.review(outflank.Board({GAME[:40]!r}), outflank.Limit(level=40))"
    )
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}

    def reviews():
        children = psutil.Process(python.pid).children()
        return [child for child in children if "review" in child.cmdline()]

    def has_ended():
        try:
            return review.status() == "zombie"
        except psutil.NoSuchProcess:
            return True

    with subprocess.Popen([sys.executable, "-c", script], env=environment) as python:
        try:
            wait_until(reviews)
            (review,) = reviews()
        finally:
            python.kill()
    try:
        wait_until(has_ended)
    finally:
        if not has_ended():
            review.kill()

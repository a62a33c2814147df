"""A line of 200 MB is refused by every reader, in little memory."""

import os
import resource
import socket
import subprocess

import pytest

MEGABYTE = 1 << 20
MOST_MEMORY = 100 * MEGABYTE
ENGINES = ["--engine", "gtp:true", "--engine", "gtp:true", "--out", "match"]


def huge_line(start):
    yield start.encode()
    yield from [b"f5" * (MEGABYTE // 2)] * 200
    yield b"\n"


@pytest.fixture(scope="module")
def huge_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("huge") / "line.txt"
    with path.open("wb") as file:
        file.writelines(huge_line('{"lines": [{"moves": "'))
    yield path
    path.unlink()


def peak_memory(process):
    """While it runs. What a parent is told at the end may be the parent's own size."""
    with open(f"/proc/{process.pid}/status") as status:
        return next(int(line.split()[1]) << 10 for line in status if line.startswith("VmHWM"))


def limit_memory():
    """Stacks and tables count too, used or not."""
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["convert", "--to", "ggf"], "over 1 MB"),
        (["analyse", "--hash", 1], "over 1 MB"),
        (["review", "--hash", 1, "--threads", 1], "over 1 MB"),
        (["solve", "--hash", 1, "--threads", 1], "over 1 MB"),
        (["solve", "f5", "--hash", 1, "--threads", 1, "--resume"], "not written by a solve"),
        (["book", "import", "--out", "book.json"], "over 1 MB"),
        (["match", *ENGINES, "--openings"], "over 1 MB"),
        (["--book"], "over 1 MB"),
        (["--config"], "limit of 65536 bytes"),
        (["--eval"], "not an Outflank weights file"),
        (["serve", "--listen", "127.0.0.1:0", "--token-file"], "limit of 4096 bytes"),
    ],
    ids=lambda value: " ".join(map(str, value)) if isinstance(value, list) else "",
)
def test_in_a_file(run, huge_file, words, cause):
    error = run(*words, huge_file, preexec_fn=limit_memory, status=2).stderr
    assert str(huge_file) in error and cause in error


PROTOCOLS = pytest.mark.parametrize(
    ("start", "question", "answer"),
    [
        ("set game ", "ping 7", "pong 7"),
        ("set_position ", "name", "= Outflank"),
        ('{"moves": "', '{"moves": "f5"}', '"move":"d6"'),
    ],
    ids=["nboard", "gtp", "json"],
)


def check_dialogue(process, requests, replies, start, question, answer):
    requests.writelines([*huge_line(start), question.encode() + b"\n"])
    requests.flush()
    said = ""
    while answer not in said:
        line = replies.readline()
        assert line, said
        said += line.decode()
    assert said.count("longer than 65536 bytes") == 1
    assert peak_memory(process) < MOST_MEMORY


@PROTOCOLS
def test_on_stdin(run, start, question, answer):
    with run.start("--hash", 1, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as engine:
        check_dialogue(engine, engine.stdin, engine.stdout, start, question, answer)


@PROTOCOLS
def test_over_tcp(run, start, question, answer, monkeypatch):
    monkeypatch.delenv("OUTFLANK_TOKEN", raising=False)
    words = "serve", "--listen", "127.0.0.1:0", "--engines", 1, "--hash", 1
    with run.start(*words, stdout=subprocess.PIPE) as server:
        try:
            port = int(server.stdout.readline().rpartition(b":")[2])
            with socket.create_connection(("127.0.0.1", port)) as link, link.makefile("rwb") as io:
                check_dialogue(server, io, io, start, question, answer)
        finally:
            server.terminate()


@pytest.mark.parametrize(
    "game",
    [
        '[Event "x"]\n1. f5 {' + "a\n" * 500_000 + "} *\n",
        "(;GM[2];B[fe]" + "\n(" * 150_000 + ")" * 150_001 + " " * 600_000,
    ],
    ids=["pgn", "sgf"],
)
def test_a_game_of_very_many_lines_is_not_read_again_at_each(run, game):
    def end_a_hang():
        resource.setrlimit(resource.RLIMIT_CPU, (30, 30))

    done = run("convert", "-", "--to", "transcript", stdin=game, preexec_fn=end_a_hang)
    assert done.stdout == "f5\n"


def test_solve_holds_no_more_of_a_file_than_it_needs(run, tmp_path):
    (tmp_path / "bad.obf").write_text(
        "f5d6a1 is no position, but long enough to fill a message\n" * 300_000
    )
    with run.start("solve", "bad.obf", "--hash", 1, stderr=subprocess.PIPE) as solver:
        assert b"bad.obf:1: " in solver.stderr.readline()
        used = peak_memory(solver)
        solver.kill()
    assert used < 40 * MEGABYTE


@pytest.mark.parametrize(
    "words",
    [
        ["serve", "--listen", "127.0.0.1:0", "--engines", 200],
        ["book", "build", "--out", "book.json", "--positions", 1, "--threads", 200],
    ],
    ids=lambda words: words[0],
)
def test_tables_that_fit_one_by_one_but_not_together(run, words):
    each = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGESIZE") // MEGABYTE // 100
    error = run(*words, "--hash", each, status=2).stderr
    assert f"cannot have {200 * each} MB of memory for 200 tables of {each} MB" in error

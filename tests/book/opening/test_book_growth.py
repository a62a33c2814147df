"""outflank book build and learn."""

import json
import os
import pty
import signal
import time
from contextlib import suppress

import pytest

from positions import GAME, TIGER, WIPEOUT, random_game

QUICK = ["--depth", 2, "--hash", 1]


def build(run, positions, *options, out="book.json"):
    run("book", "build", "--out", out, "--positions", positions, *QUICK, *options)
    return run.read_book(out)


def size(run):
    return run.json("book", "check", "book.json", "--json")[0]["positions"]


def test_a_book_is_deepest_where_play_is_best(run):
    lines = build(run, 400, "--threads", 2)
    assert 400 <= size(run) <= 420 and all("score" in line for line in lines.values())
    best = run("book", "export", "book.json").stdout.split()[0]
    assert len(best) > sorted(map(len, lines))[len(lines) // 2]
    replies = run.show("book.json", "f5")["moves"]
    below = [sum(moves.startswith("f5" + reply["move"]) for moves in lines) for reply in replies]
    assert below[0] > below[-1]


def test_one_thread_builds_the_same_book_every_time(run):
    assert build(run, 150, "--threads", 1) == build(run, 150, "--threads", 1, out="again.json")


def test_a_book_grows_from_given_lines_and_keeps_what_it_had(run):
    run.write_book("book.json", {"moves": "f5f6", "name": "Mine", "note": [1]})
    lines = build(run, 100, "c4e3f6e6f5", "--plies", 9)
    assert sum(moves.startswith(TIGER) for moves in lines) > 0.7 * len(lines)
    assert max(map(len, lines)) == 18
    assert {"name": "Mine", "note": [1]}.items() <= lines["f5f6"].items()


def test_a_build_ends_where_the_game_does(run):
    build(run, 100_000, GAME[:-8], "--plies", 60)
    (solved,) = run.json("--no-book", stdin=json.dumps({"moves": GAME[:-8]}))
    assert run.show("book.json", GAME[:-8])["score"] == solved["score"]


def start_endless_build(run, **options):
    arguments = ["--out", "book.json", "--positions", 1_000_000, "--nodes", 50_000, "--hash", 1]
    process = run.start("book", "build", *arguments, "--threads", 1, **options)
    deadline = time.monotonic() + 120
    while not ((run.folder / "book.json").exists() and run.read_book("book.json")):
        assert time.monotonic() < deadline and process.poll() is None
        time.sleep(0.05)
    return process


def test_a_build_goes_on_after_a_kill(run):
    with start_endless_build(run) as process:
        process.kill()
    saved, wanted = run.read_book("book.json"), size(run) + 50
    lines = build(run, wanted)
    assert size(run) >= wanted
    assert all(any(moves.startswith(old) for moves in lines) for old in saved)
    assert build(run, wanted) == lines


def test_a_terminal_shows_progress_and_an_interrupt_saves(run):
    ours, theirs = pty.openpty()
    with start_endless_build(run, stderr=theirs, env=os.environ | {"TERM": "xterm"}) as process:
        process.send_signal(signal.SIGTERM)
    os.close(theirs)
    shown = b""
    with suppress(OSError), open(ours, "rb", buffering=0) as terminal:
        while chunk := terminal.read(4096):
            shown += chunk
    assert process.returncode == 128 + signal.SIGTERM
    assert b"\rpositions" in shown and f"{size(run)} positions, after".encode() in shown


def test_a_lost_game_is_not_repeated(run):
    book = run.write_book("book.json", {"moves": WIPEOUT[:-2]})
    assert run.show(book, WIPEOUT[:-4])["moves"][0]["move"] == WIPEOUT[-4:-2]
    run("book", "learn", WIPEOUT, "--out", book, *QUICK)
    moves = run.show(book, WIPEOUT[:-4])["moves"]
    assert (moves[-1]["move"], moves[-1]["score"]) == (WIPEOUT[-4:-2], -64)
    assert moves[0]["score"] > -64
    played = run("book", "export", book).stdout.split()
    assert played and "f5f6f7g5h4c5b5f4e3" not in played  # The wipe-out, turned to begin with f5.


def searched_values(run):
    lines = run.read_book("book.json").items()
    return {moves: (line["score"], line["depth"]) for moves, line in lines if "depth" in line}


def test_a_game_that_transposes_into_a_valued_book_changes_no_value(run):
    run("book", "merge", "--builtin", "--out", "book.json")
    before, stored = run.show("book.json", TIGER), searched_values(run)
    run("book", "import", TIGER + "g5f6f4", "--out", "book.json")
    run("book", "build", "--out", "book.json", "--seconds", 0, "--hash", 1)
    after = run.show("book.json", TIGER)
    assert after["score"] == before["score"] and searched_values(run).items() <= stored.items()
    assert [move["score"] for move in after["moves"] if move["move"] == "g5"] == [None]


@pytest.mark.parametrize(
    "command", [["learn", GAME[:24], "--depth", 1], ["build", "--positions", 6]], ids=str
)
def test_new_values_are_as_deep_as_the_book(run, command):
    run.write_book("book.json", {"moves": "f5d6", "score": 0, "depth": 11})
    run("book", *command, "--out", "book.json", "--hash", 1, "--threads", 1)
    values = searched_values(run)
    assert len(values) > 1 and {depth for _, depth in values.values()} == {11}


def test_nboard_learns_as_deeply_as_the_book(run):
    run.write_book("book.json", {"moves": "f5d6", "score": 0, "depth": 6})
    game = run("convert", GAME[:24], "--to", "ggf").stdout
    commands = f"nboard 2\nset depth 1\nset game {game}learn\n"
    assert "learned" in run("--book", "book.json", stdin=commands).stdout
    values = searched_values(run)
    assert len(values) > 10 and {depth for _, depth in values.values()} == {6}


def test_learning_a_game_twice_in_one_run_adds_nothing(run):
    for name, games in (("once.json", [GAME[:24]]), ("twice.json", [GAME[:24]] * 2)):
        run("book", "learn", *games, "--out", name, *QUICK, "--threads", 1)
    assert run.read_book("twice.json").keys() == run.read_book("once.json").keys()


def test_engines_that_learn_into_one_file_lose_nothing(run):
    games = [GAME[:length] for length in range(8, 28, 2)]
    games += [game[:20] for game in map(random_game, range(60)) if game.startswith("f5")]
    learners = [
        run.start("book", "learn", *games[first::3], "--out", "book.json", *QUICK, "--threads", 1)
        for first in range(3)
    ]
    assert [learner.wait(300) for learner in learners] == [0, 0, 0]
    assert set(games) <= set(run.read_book("book.json"))
    assert [path.name for path in run.folder.iterdir()] == ["book.json"]

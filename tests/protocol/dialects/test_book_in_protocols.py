"""The book as clients see it: symmetry, margins, seeds and contempt."""

import json

import pytest

from outflank import Board
from positions import WHITE_MUST_PASS
from protocol_support import ggf

LINES = [
    {"moves": "f5d6c3d3c4", "name": "Tiger", "score": 0},
    {"moves": "f5f6e6f4", "score": 0.5},
    {"moves": "f5f4e3", "score": 9},
]


@pytest.fixture
def book(tmp_path):
    def write(lines=LINES):
        path = tmp_path / "book.json"
        path.write_text(json.dumps({"format": "outflank-book", "version": 1, "lines": lines}))
        return path

    return write


def is_best_first(lines):
    scores = [line["score"] for line in lines]
    return scores == sorted(scores, reverse=True)


def test_answers_come_in_the_callers_orientation(talk, book):
    engine = talk("--book", book())
    replies = [engine.ask(moves=first) for first in ("f5", "e6", "d3", "c4")]
    assert [reply["move"] for reply in replies] == ["d6", "f4", "c5", "e3"]
    assert {(reply["kind"], reply["score"], reply["nodes"]) for reply in replies} == {
        ("book", 0, 0)
    }
    assert replies[0]["pv"] == ["d6", "c3", "d3", "c4"]
    assert engine.ask(moves="f5", book=False, depth=2)["kind"] == "estimate"


def test_a_line_holds_across_a_pass(start, book):
    engine = start("--book", book([{"moves": WHITE_MUST_PASS + "h7", "score": 4}]))
    assert engine.ask(moves=WHITE_MUST_PASS)["pv"] == ["pass", "h7"]
    reply = engine.ask(board=Board(WHITE_MUST_PASS + "pa").text())
    assert (reply["move"], reply["score"], reply["kind"]) == ("h7", 4, "book")


def test_lines_that_the_book_lacks_are_searched(start, book):
    lines = start("--book", book()).ask(moves="f5d6", depth=3, multipv=64)["lines"]
    kinds = {line["move"]: line["kind"] for line in lines}
    assert kinds == {"c3": "book"} | dict.fromkeys(("c4", "c5", "c6", "c7"), "estimate")
    assert is_best_first(lines)


def test_a_move_without_a_stored_score_is_an_estimate(start, book):
    games = {"c4": 1, "c5": 20, "c6": 30, "c7": 1000}
    engine = start("--book", book([{"moves": "f5d6" + m, "games": n} for m, n in games.items()]))
    played = engine.ask(moves="f5d6", seed=1)
    assert (played["move"], played["kind"]) == ("c7", "estimate")
    lines = engine.ask(moves="f5d6", multipv=3, depth=5)["lines"]
    assert {line["move"] for line in lines} == {"c5", "c6", "c7"} and is_best_first(lines)
    assert {(line["kind"], line["depth"]) for line in lines} == {("estimate", 5)}


def test_a_book_line_has_its_depth_and_games(start, book):
    path = book([{"moves": "f5d6c3", "score": 1, "depth": 12, "games": 3}])
    assert start("--book", path).ask(moves="f5")["depth"] == 12
    engine = start("--book", path)
    engine.send("nboard 2", f"set game {ggf('f5')}", "hint 1")
    assert engine.until("book")[-1] == "book D6-C3 -1.00 3 12"


def test_a_hint_for_an_unscored_book_move_has_its_games(start, book):
    engine = start("--book", book([{"moves": "f5d6", "games": 3}]))
    engine.send(f"set game {ggf('f5')}", "hint 1")
    row = engine.until("search")[-1]
    assert row.startswith("search D6") and row.endswith(" 0 4 games: 3")


def test_the_margin_varies_play_and_a_seed_repeats_it(start, book):
    def replies_to_f5(*options):
        engine = start("--book", book(), *options)
        steps = ["clear_board", "play b f5", "genmove w"] * 40
        return [engine.gtp(step) for step in steps][2::3]

    assert set(replies_to_f5()) == {"= d6"}
    varied = replies_to_f5("--book-margin", 1, "--seed", 5)
    assert set(varied) == {"= d6", "= f6"}
    assert replies_to_f5("--book-margin", 1, "--seed", 5) == varied
    assert replies_to_f5("--book-margin", 1, "--seed", 6) != varied


@pytest.mark.parametrize(("contempt", "move"), [(0, "D6"), (100, "F6"), (-100, "D6")])
def test_contempt_prices_a_book_draw_for_black(start, book, contempt, move):
    engine = start("--book", book())
    engine.send("nboard 2", f"set game {ggf('f5')}", f"set contempt {contempt}", "go")
    assert engine.until("===")[-1].startswith(f"=== {move}/")


def test_a_broken_book_is_named_before_any_dialogue(run, book):
    path = book([*LINES, {"moves": "f5d6a1"}])
    done = run("--book", path, stdin="name\n", status=2)
    assert done.stdout == ""
    assert "book.json" in done.stderr
    assert "a1" in done.stderr

"""Merging books that were searched to different depths keeps the deeper values."""

import pytest

from positions import random_game

SMALL = ["--hash", 1, "--threads", 1]


def best(run, book, moves):
    first = run.show(book, moves)["moves"][0]
    return first["move"], first["score"]


@pytest.mark.parametrize(
    "books", [["deep.json", "shallow.json"], ["shallow.json", "deep.json"]], ids=str
)
def test_a_shallow_book_changes_no_choice_of_a_deep_one(run, books):
    run("book", "build", "--out", "deep.json", "--positions", 40, "--depth", 7, *SMALL)
    run("book", "build", "--out", "shallow.json", "--positions", 600, "--depth", 1, *SMALL)
    games = [random_game(seed) for seed in range(3)]
    run("book", "learn", *games, "--out", "shallow.json", "--depth", 1, *SMALL)
    run("book", "merge", *books, "--out", "both.json")
    inner = {line[:end] for line in run.read_book("deep.json") for end in range(2, len(line), 2)}
    for moves in sorted(inner):
        assert best(run, "both.json", moves) == best(run, "deep.json", moves), moves
    both = run.read_book("both.json")
    assert both.keys() >= run.read_book("shallow.json").keys()
    run("book", "merge", *books, "--out", "both.json")
    assert run.read_book("both.json") == both


def test_a_firm_score_outlasts_a_build_and_gives_way_to_a_search_as_deep(run):
    run.write_book("book.json", {"moves": "f5d6", "score": 1, "depth": 12})
    run.write_book("shallow.json", {"moves": "f5d6c3", "score": 9, "depth": 2})
    run("book", "merge", "shallow.json", "--out", "book.json")
    run("book", "build", "--out", "book.json", "--seconds", 0, *SMALL)
    assert best(run, "book.json", "f5") == ("d6", -1)
    assert best(run, "book.json", "f5d6") == ("c3", 9)
    run.write_book("deep.json", {"moves": "f5d6c3", "score": 3, "depth": 12})
    run("book", "merge", "deep.json", "--out", "book.json")
    assert best(run, "book.json", "f5") == ("d6", -3)

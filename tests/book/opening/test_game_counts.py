"""Each imported game counts once for every move that it played."""

import json
import shutil

import pytest

from positions import GAME, TIGER, random_game
from program import FIXTURES

# Release 1.0 made the book from the games, with --plies 6.
OLD_BOOK = FIXTURES / "book-v1-imported.json"
OLD_GAMES = FIXTURES / "book-v1-imported.jsonl"


def club_games(seeds):
    return [{"moves": random_game(n), "black": f"A. [{n}]", "white": "Zoë"} for n in seeds]


def write_games(run, name, games):
    (run.folder / name).write_text("".join(json.dumps(game) + "\n" for game in games))
    return name


def lines_of(run, *files, plies=6, out="book.json"):
    run("book", "import", *files, "--out", out, "--plies", plies)
    return run.read_book(out)


def total(lines):
    return sum(line.get("games", 0) for line in lines.values())


@pytest.mark.parametrize("to", ["transcript", "ggf", "pgn", "sgf"])
def test_a_converted_file_adds_nothing(run, tmp_path, to):
    rematch = {"moves": random_game(0), "black": "Bo", "white": "Al", "date": "2024.05.01"}
    games = write_games(run, "games.jsonl", [*club_games(range(8)), rematch])
    (tmp_path / "copy").write_text(run("convert", games, "--to", to).stdout, "utf-8")
    lines = lines_of(run, games)
    assert total(lines) == 9
    assert lines_of(run, "copy") == lines
    assert lines_of(run, "copy", out="other.json") == lines
    assert lines_of(run, games, out="other.json") == lines


def test_a_file_that_has_grown_adds_its_new_games_and_more_plies_add_moves(run):
    lines_of(run, write_games(run, "games.jsonl", club_games(range(10))), plies=4)
    grown = write_games(run, "games.jsonl", club_games(range(11)))
    lines = lines_of(run, grown, plies=8)
    assert total(lines) == 11 and lines == lines_of(run, grown, plies=8, out="fresh.json")
    assert lines_of(run, grown, plies=2) == lines


def test_merged_books_count_shared_games_once(run):
    x, y, z = (write_games(run, f"{n}.jsonl", club_games(range(n, n + 10))) for n in (0, 10, 20))
    lines_of(run, x, y, plies=2, out="a.json")
    lines_of(run, x, z, plies=2, out="b.json")
    run("book", "merge", "a.json", "b.json", "--out", "both.json")
    assert run.read_book("both.json") == lines_of(run, x, y, z, plies=2)


def test_a_move_is_not_credited_with_games_that_transpose(run):
    lines_of(run, TIGER, TIGER + "f4", "f5d6c4d3c3")
    assert [move["games"] for move in run.show("book.json", "f5d6c4d3")["moves"]] == [1]
    assert [move["games"] for move in run.show("book.json", "f5d6c3d3")["moves"]] == [2]


def test_deleting_a_line_deletes_its_games(run, tmp_path):
    lines_of(run, GAME)
    book = json.loads((tmp_path / "book.json").read_text())
    (tmp_path / "book.json").write_text(json.dumps(book | {"lines": []}))
    assert list(lines_of(run, "f5f4")) == ["f5f4"]
    assert total(lines_of(run, GAME)) == 2


def test_a_book_of_version_2_is_saved_as_it_was_and_knows_its_games(run, tmp_path):
    fixture = FIXTURES / "book-v2.json"
    run("book", "merge", fixture, fixture, "--out", "book.json")
    assert (tmp_path / "book.json").read_bytes() == fixture.read_bytes()
    assert lines_of(run, OLD_GAMES) == run.read_book(fixture)


@pytest.mark.parametrize("to", ["json", "pgn", "transcript"])
def test_a_book_of_version_1_knows_its_imports(run, tmp_path, to):
    shutil.copy(OLD_BOOK, tmp_path / "book.json")
    (tmp_path / "copy").write_text(run("convert", OLD_GAMES, "--to", to).stdout, "utf-8")
    assert lines_of(run, "copy", plies=2) == run.read_book(OLD_BOOK)
    part = write_games(run, "part.jsonl", run.games(OLD_GAMES.read_text("utf-8"))[5:9])
    assert lines_of(run, part) == run.read_book(OLD_BOOK)
    assert lines_of(run, OLD_GAMES, plies=9) == lines_of(run, OLD_GAMES, plies=9, out="new.json")


def test_a_book_of_version_1_knows_a_file_that_has_grown(run, tmp_path):
    shutil.copy(OLD_BOOK, tmp_path / "book.json")
    grown = write_games(run, "grown", [*run.games(OLD_GAMES.read_text("utf-8")), {"moves": GAME}])
    assert lines_of(run, grown) == lines_of(run, grown, out="new.json")


@pytest.mark.parametrize("plies", [3, 6, 9])
def test_books_of_both_versions_merge_exactly(run, plies):
    lines_of(run, OLD_GAMES, plies=plies, out="new.json")
    done = run("book", "merge", OLD_BOOK, "new.json", OLD_BOOK, "--out", "both.json")
    assert "too low" not in done.stderr
    assert run.read_book("both.json") == lines_of(run, OLD_GAMES, plies=max(plies, 6))

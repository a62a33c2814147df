"""outflank book show, check, export, import and merge, and the engine's use of a book."""

import json
import subprocess
import sys

import pytest

from edax_support import edax_book
from outflank import Board
from positions import GAME, TIGER, WHITE_MUST_PASS, WIPEOUT
from program import FIXTURES

BOOK = FIXTURES / "book-v1.json"
SOURCES = FIXTURES.parent.parent / "book" / "opening"


def scores(shown):
    return {move["move"]: move["score"] for move in shown["moves"]}


def test_show_gives_minimaxed_values_and_names(run):
    assert scores(run.show(BOOK, "f5")) == {"d6": -0.5, "f6": -2, "f4": -6.25}
    shown = run.show(BOOK, "c4e3f6e6")
    assert (shown["name"], shown["score"]) == ("Perpendicular", 0.5)
    assert (shown["moves"][0]["move"], shown["moves"][0]["name"]) == ("f5", "Tiger")
    assert not run.show(BOOK, "f5f4g3")["in_book"]
    text = run("book", "show", BOOK, "f5", "d6").stdout
    assert text.startswith("Perpendicular\nBlack to move, worth +0.50 discs\n") and "c3d3c4" in text


def test_an_opening_can_be_asked_for_by_name(run):
    assert run.show(BOOK, "tiGER") == run.show(BOOK, TIGER)
    assert '"lion"' in run("book", "export", BOOK, "lion", status=2).stderr


def test_export_keeps_within_the_margin(run):
    def export(*options):
        return run("book", "export", BOOK, *options).stdout.splitlines()

    assert export() == [TIGER]
    assert export("--margin", 1.5) == [TIGER, "f5d6c5f4e3", "f5f6e6f4"]
    assert export("--side", "black", "--plies", 4) == [TIGER[:8], "f5f6e6f4", "f5f4e3f6"]
    assert export("f5f6", "--plies", 3) == ["f5f6e6"]
    assert export("--comments") == [f"{TIGER}  # +0.50 Tiger"]
    assert run.transcripts("\n".join(export("--comments", "--margin", 9))) == export("--margin", 9)


@pytest.mark.parametrize(("side", "parity"), [("black", 1), ("white", 0)])
def test_a_repertoire_answers_every_reply(run, side, parity):
    plies = 8 + parity
    lines = run("book", "export", "--side", side, "--plies", plies, "--depth", 2).stdout.split()
    assert len(lines) > 10 and {len(line) // 2 % 2 for line in lines} == {parity}
    assert max(map(len, lines)) == 2 * plies
    assert run.transcripts("\n".join(lines)) == lines


def test_a_round_trip_keeps_every_field_and_byte(run, tmp_path):
    run("book", "merge", BOOK, "--out", "copy.json")
    assert (tmp_path / "copy.json").read_bytes() == BOOK.read_bytes()
    run("book", "merge", BOOK, "copy.json", "--out", "copy.json")
    assert (tmp_path / "copy.json").read_bytes() == BOOK.read_bytes()


def test_a_book_as_an_editor_saves_it(run, tmp_path):
    text = BOOK.read_text("utf-8").replace(TIGER, "1. F5 D6 2. C3 D3 3. C4").replace("\n", "\r\n")
    (tmp_path / "edited.json").write_bytes(text.encode("utf-8-sig"))
    run("book", "merge", "edited.json", "--out", "copy.json")
    assert (tmp_path / "copy.json").read_bytes() == BOOK.read_bytes()


def test_merge_folds_mirror_images_and_prefers_the_deeper_score(run):
    run.write_book("a.json", {"moves": "f5d6", "score": 1, "depth": 12}, {"moves": "f5f6"})
    run.write_book("b.json", {"moves": "c4e3", "score": 5, "depth": 4, "name": "Mine"})
    run("book", "merge", "a.json", "b.json", "--out", "both.json")
    assert run.read_book("both.json") == {
        "f5d6": {"name": "Mine", "score": 1, "depth": 12},
        "f5f6": {},
    }


def test_a_save_keeps_mirror_images_that_disagree(run, tmp_path):
    lines = [
        {"moves": "e6f6", "name": "B", "note": "y"},
        {"moves": "f5d6", "score": 1},
        {"moves": "f5d6", "score": -1},
        {"moves": "f5f6", "score": -7, "name": "A", "note": "x"},
    ]
    before = run.show(run.write_book("book.json", *lines), "f5")["score"]
    run("book", "import", "f5f4", "--out", "book.json")
    saved = json.loads((tmp_path / "book.json").read_text())["lines"]
    assert [line for line in saved if line["moves"] != "f5f4"] == lines
    assert run.show("book.json", "f5")["score"] == before


def test_the_built_in_book_can_be_copied(run, tmp_path):
    run("book", "merge", "--builtin", "--out", "mine.json")
    packer = SOURCES.parents[1] / "tools" / "dev" / "pack_book.py"
    packed = subprocess.check_output([sys.executable, packer, tmp_path / "mine.json"], text=True)
    assert packed.splitlines() == (SOURCES / "builtin.txt").read_text().splitlines()


def test_import_counts_games_and_results_once(run, tmp_path):
    mirrored = {"moves": "c4e3f6e6f5c5", "result": -10}
    games = [{"moves": GAME}, mirrored, {"moves": TIGER, "result": 0}, {"moves": WIPEOUT}]
    (tmp_path / "games.json").write_text(json.dumps(games))
    (tmp_path / "games.pgn").write_text(run("convert", "games.json", "--to", "pgn").stdout)
    for source in ("games.json", "games.pgn"):
        run("book", "import", source, "--out", "club.json", "--plies", 5)
        lines = run.read_book("club.json")
        assert lines[TIGER] == {"games": 3, "wins": 1, "draws": 1, "losses": 1} and len(lines) == 2
    white_moves = {move["move"]: move for move in run.show("club.json", "f5")["moves"]}
    assert [white_moves["f6"][key] for key in ("games", "wins", "losses")] == [1, 0, 1]


def test_import_keeps_the_good_games(run):
    games = f"{GAME}\nf5d6a1\n{Board(TIGER).text()} f4\n"
    done = run("book", "import", "-", "--out", "club.json", stdin=games, status=2)
    assert "move 3, a1" in done.stderr and "standard start" in done.stderr
    assert list(run.read_book("club.json")) == [GAME[:40]]


EDAX_BOOK = edax_book(
    ("c4e3", 1, {}, ("f6", 1)),
    ("", 1, {"d3": 1}, ("c4", 1)),
    ("e6", -1, {"f4": -1}, ("f6", -3)),
)


def test_import_of_an_edax_book(run):
    run("book", "import", "-", "--out", "edax.json", stdin=EDAX_BOOK)
    assert run.read_book("edax.json") == {
        "f5d6c3": {"score": 1, "depth": 21},
        "f5f6": {"score": 3, "depth": 21},
    }


@pytest.mark.parametrize("content", [EDAX_BOOK, GAME.encode()], ids=["edax", "game"])
def test_a_file_that_needs_importing_is_no_book(run, tmp_path, content):
    (tmp_path / "book.dat").write_bytes(content)
    assert "outflank book import" in run("--book", "book.dat", status=2).stderr


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (EDAX_BOOK[:-1], "position 3: the file is cut off"),
        (EDAX_BOOK[:-1] + b"\0", "position 3: a1 is not legal"),
        (EDAX_BOOK + b"\0", "goes on after"),
        (EDAX_BOOK[:8] + b"\3" + EDAX_BOOK[9:], "version 3"),
        (EDAX_BOOK[:38] + b"\xff" * 4, "at most"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_edax_book_writes_nothing(run, tmp_path, content, cause):
    assert cause in run("book", "import", "-", "--out", "b.json", stdin=content, status=2).stderr
    assert not any(tmp_path.iterdir())


HEAD = '{"format": "outflank-book", "version": 1, "lines": [{"moves": "f5"},\n'


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (HEAD + '{"moves": "f5d', "line 2"),
        (HEAD + '{"moves": "f5d6a1"}]}', 'entry 2 of "lines": "f5d6a1": move 3, a1, is not legal'),
        (HEAD + '{"moves": "f5", "score": 99}]}', "-64 to 64"),
        (HEAD + '{"moves": "f5", "score": true}]}', '"score" must be a number'),
        (HEAD + '{"name": "Tiger"}]}', 'entry 2 of "lines": "moves" is missing'),
        (HEAD + '{"moves": "f5", "x": ' + "[" * 100_000, "nested"),
        ('{"format": "outflank-book", "version": 3, "lines": []}', "version 1 or 2, not 3"),
        (HEAD[:-2] + '], "counted_games": [{"plies": 2}]}', '1 of "counted_games": "moves" is'),
        ("[]", "not a book"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_broken_book_is_named_and_left_alone(run, tmp_path, text, cause):
    (tmp_path / "bad.json").write_text(text)
    assert cause in run("book", "check", "bad.json", status=1).stderr
    for command in (["--book", "bad.json"], ["book", "import", TIGER, "--out", "bad.json"]):
        error = run(*command, status=2).stderr
        assert "bad.json" in error and cause in error
    assert (tmp_path / "bad.json").read_text() == text


def test_check_names_every_illegal_line(run):
    run.write_book("bad.json", {"moves": "f5a1"}, {"moves": TIGER}, {"moves": "f5d6h8"})
    errors = run("book", "check", "bad.json", status=1).stderr
    assert "entry 1 " in errors and "entry 3 " in errors and "entry 2 " not in errors


def replies(run, requests, *options):
    lines = "".join(json.dumps({"id": n, **request}) + "\n" for n, request in enumerate(requests))
    return sorted(run.json(*options, stdin=lines), key=lambda reply: reply["id"])


def test_the_engine_follows_a_book_in_any_guise(run):
    book = run.write_book(
        "book.json",
        {"moves": TIGER + "f4f6", "score": 2},
        {"moves": WHITE_MUST_PASS + "a7"},
    )
    asked = ["c4e3f6e6", "d3c5f6f5", "f5d6c4d3c3", WHITE_MUST_PASS, WHITE_MUST_PASS + "pass"]
    answers = replies(run, [{"moves": moves} for moves in asked], "--book", book)
    assert [answer["move"] for answer in answers] == ["f5", "e6", "f4", "pass", "a7"]
    assert [answer["kind"] for answer in answers] == ["book"] * 3 + ["estimate"] * 2
    assert [answer["score"] for answer in answers[:3]] == [2, 2, -2]


def test_the_margin_varies_the_move_and_the_seed_repeats_it(run):
    lines = {"f5d6": 0, "f5f6": 1.5, "f5f4": 6}.items()
    book = run.write_book("book.json", *({"moves": m, "score": score} for m, score in lines))

    def reply_to_f5(margin, seed):
        options = ["--book", book, "--book-margin", margin, "--seed", seed]
        return run(*options, stdin="play b f5\ngenmove w\n").stdout.split()[-1].lower()

    varied = [reply_to_f5(2, seed) for seed in range(12)]
    assert set(varied) == {"d6", "f6"} and varied == [reply_to_f5(2, seed) for seed in range(12)]
    assert {reply_to_f5(0, seed) for seed in range(4)} == {"d6"}


def test_the_built_in_book_has_searched_lines_and_names(run, tmp_path):
    run("book", "merge", "--builtin", "--out", "mine.json")
    lines = json.loads((tmp_path / "mine.json").read_text())["lines"]
    assert sum(len(line["moves"]) >= 16 and "depth" in line for line in lines) >= 194
    names = run.read_book(SOURCES / "names.json")
    assert {line["moves"]: {"name": line["name"]} for line in lines if "name" in line} == names
    assert run.json("book", "check", "--json")[0]["lines"] == len(lines)
    assert run.show(TIGER)["name"] == "Tiger"
    assert replies(run, [{"moves": "d3"}])[0]["kind"] == "book"

"""What `analyse` takes from the book, and the names of openings as positions."""

import json
from pathlib import Path

from outflank import Board
from positions import TIGER

NAMES = Path(__file__).parents[3] / "book" / "opening" / "names.json"


def test_a_named_evaluation_is_heard_in_place_of_the_built_in_book(run):
    def reply(*options):
        return run.json("analyse", "f5d6c3", "--depth", 2, "--json", *options)[0] | {"seconds": 0}

    assert reply()["kind"] == "book"
    assert reply("--eval", "classic") == reply("--eval", "classic", "--no-book")
    book = run.write_book("mine.json", {"moves": "f5d6c3d3", "score": 1})
    assert reply("--eval", "classic", "--book", book)["kind"] == "book"

    bare = reply("--eval", "classic", "--depth", 0)
    assert abs(bare["score"] - sum(term["score"] for term in bare["terms"])) < 0.1


def test_every_named_opening_is_found(start):
    lines = json.loads(NAMES.read_text())["lines"]
    client = start("--no-book")
    client.send(json.dumps([{"action": "position", "moves": line["name"]} for line in lines]))
    found = [(reply["opening"], reply["board"]) for reply in client.reply()]
    assert found == [(line["name"], Board(line["moves"]).text()) for line in lines]


def test_commands_take_an_openings_name(run, start):
    board = Board(TIGER).text()
    assert run.json("analyse", "tiger", "--json")[0]["board"] == board
    assert "Leader's Tiger" in run("analyse", "leader\u2019s", "tiger").stdout
    assert run("perft", 3, "Tiger").stdout == run("perft", 3, TIGER).stdout
    assert run("convert", "tiger", "--to", "transcript").stdout == TIGER + "\n"
    assert run.json("review", "tiger", "--json", "--depth", 1)[0]["final_board"] == board
    client = start()
    client.gtp("set_position tiger")
    assert "White to move. Black (X) 6" in client.gtp("showboard")


def test_a_file_comes_before_a_name_and_the_users_book_before_the_built_in_one(run):
    book = run.write_book("mine.json", {"moves": "f5f4", "name": "Tiger"})
    assert (
        run.json("analyse", "tiger", "--book", book, "--json")[0]["board"] == Board("f5f4").text()
    )
    (run.folder / "tiger").write_text("d3")
    assert run.json("analyse", "tiger", "--json")[0]["board"] == Board("d3").text()

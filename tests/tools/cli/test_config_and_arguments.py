"""Whose option wins, one config for several commands, and arguments that arrive as typed."""

import json
import os
import subprocess

import pytest

from positions import GAME

OUT_OF_BOOK = "f5d6c3d3c4f4c5b3c2"
ENGINE = "nboard:{program} --no-book --hash 1"


@pytest.fixture
def config(tmp_path):
    def write(**keys):
        (tmp_path / "config.json").write_text(json.dumps(keys))
        return "--config", "config.json"

    return write


def answer(run, *options):
    (reply,) = run.json("analyse", OUT_OF_BOOK, "--json", "--seed", 1, *options)
    return reply["kind"], reply["depth"], reply["score"], reply["nodes"]


@pytest.mark.parametrize(
    ("keys", "flags"),
    [
        ({"skill": 1}, ["--no-book", "--level", 7]),
        ({"skill": 1}, ["--no-book", "--depth", 7]),
        ({"preset": "Morita"}, ["--no-book", "--depth", 7]),
        ({"preset": "vic20"}, ["--skill", 3]),
        ({"skill": 3}, ["--preset", "vic20"]),
        ({"preset": "vic20"}, ["--no-book", "--eval", "trained"]),
        ({"no_book": True}, ["--book", "book.json"]),
        ({"book": False}, ["--book", "book.json"]),
        ({"skill": 1}, ["--book", "book.json"]),
    ],
    ids=str,
)
def test_a_flag_overrides_the_keys_that_conflict_with_it(run, config, keys, flags):
    run.write_book("book.json", {"moves": OUT_OF_BOOK + "e3", "score": 17})
    assert answer(run, *config(**keys), *flags) == answer(run, *flags)


def test_keys_that_go_with_a_flag_stay(run, config):
    typed = answer(run, "--preset", "nascom", "--depth", 2)
    assert answer(run, *config(preset="nascom"), "--depth", 2) == typed
    assert answer(run, *config(skill=3), "--hash", 64) == answer(run, "--skill", 3)


def test_a_flag_overrides_keys_that_would_be_refused_beside_it(run, config, outflank_bin):
    engine = ENGINE.format(program=outflank_bin)
    shared = config(engines=[engine, engine], clock="60", make_openings=1, save="game.ggf")
    run("play", "--game", "tris", *shared)
    match = ["match", "--engine", engine, "--engine", engine, "--games", 2, "--out", "match"]
    assert "2 games" in run(*match, *shared, "--movetime", 0.001, "--margin", 60).stdout


def test_the_book_that_is_typed_wins(run, config, tmp_path):
    shared = config(book=run.write_book("shared.json", {"moves": "f5d6", "score": 1}))
    before = (tmp_path / "shared.json").read_text()
    run("book", "build", "--out", "new.json", "--positions", 3, "--depth", 1, *shared)
    assert run.show("new.json", *shared) == run.show("new.json")
    assert (tmp_path / "shared.json").read_text() == before


@pytest.mark.parametrize(
    ("words", "keys"),
    [
        (["book", "learn", "f5d6", "--depth", 1], {"book": False}),
        (["book", "learn", "f5d6", "--depth", 1], {"book": 0}),
        (["review", "f5", "--depth", 1], {"html": True}),
        (["play"], {"save": False}),
        (["perft", 1], {"log_file": False}),
    ],
    ids=str,
)
def test_only_a_text_names_a_file(run, config, tmp_path, words, keys):
    run(*words, *config(**keys), status=2)
    assert os.listdir(tmp_path) == ["config.json"]


def test_a_book_that_is_false_is_no_book(run, config):
    assert run.json("analyse", "f5", "--json", *config(book=False))[0]["kind"] == "estimate"
    assert run.json("analyse", "f5", "--json", *config(book=True))[0]["kind"] == "book"


def test_a_server_passes_over_the_engines_of_a_match(run, config, monkeypatch):
    monkeypatch.delenv("OUTFLANK_TOKEN", raising=False)
    shared = config(engines=["gtp:one", "gtp:two"], token_file="missing")
    words = ["serve", "--listen", "127.0.0.1:0", "--no-auth", "--hash", 1, *shared]
    with run.start(*words, stdout=subprocess.PIPE) as server:
        said = server.stdout.readline()
        server.terminate()
    assert said.startswith(b"listening on")


@pytest.mark.parametrize("name", ["[2024]", "[a,b]", "[]", "[[x]]", "{}"])
def test_brackets_are_part_of_a_name(run, tmp_path, name):
    (tmp_path / name).write_text(GAME)
    assert run("convert", name, name, "--to", "transcript").stdout.split() == [GAME, GAME]
    (tmp_path / name).unlink()
    run("book", "import", "f5d6", f"--out={name}")
    assert os.listdir(tmp_path) == [name]


def test_a_leading_zero_does_not_make_a_number_octal(run):
    assert run("convert", GAME, "--to", "transcript", "--plies", "010").stdout == GAME[:20] + "\n"

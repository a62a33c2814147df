"""A save in `outflank play` continues the game that the file holds, or refuses."""

import json
import re

import pytest

from positions import GAME, TIGER, WIPEOUT

PEOPLE = ["play", "--white", "human", "--hash", 1]
TAGS = {"black": "Zoë", "white": "Ann", "date": "2024.05.01", "event": "Club night"}


@pytest.fixture(autouse=True)
def own_temporary_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))


@pytest.fixture
def keep(run, tmp_path):
    """Writes a game with tags to the file `kept`."""

    def write(moves, form="pgn", **more):
        game = json.dumps({"moves": moves, **TAGS, **more})
        (tmp_path / "kept").write_text(run("convert", "-", "--to", form, lines=[game]))
        return tmp_path / "kept"

    return write


def game_in(run, name):
    game = json.loads(run("convert", name, "--to", "json"))
    return game["moves"], {key: game[key] for key in TAGS}


def test_another_game_is_refused_before_the_first_move(run, keep):
    kept = keep(GAME)
    before = kept.read_text()
    said = run(*PEOPLE, "--save", "kept", lines=["f5"], status=2)
    assert "does not continue" in said and "plays f5" not in said
    assert "does not continue" in run(*PEOPLE, lines=["f5", "save kept"])
    assert kept.read_text() == before


@pytest.mark.parametrize("form", ["pgn", "ggf", "sgf", "json"])
def test_a_continued_game_keeps_its_tags_and_its_format(run, keep, form):
    kept = keep(TIGER, form)
    run(*PEOPLE, "--load", "kept", "--save", "kept", lines=["f4"])
    assert game_in(run, "kept") == (TIGER + "f4", TAGS)
    assert kept.read_text() == run("convert", "kept", "--to", form)


@pytest.mark.parametrize("lines", [["f4"], ["f4", "save kept"], ["undo", "save kept"]], ids=str)
def test_a_saved_pgn_keeps_the_tags_that_the_reader_skips(run, keep, lines):
    kept = keep(TIGER)
    tags = '[Site "Town hall"]\n[Round "3"]\n'
    kept.write_text(tags + kept.read_text())
    run(*PEOPLE, "--load", "kept", "--save", "kept", lines=lines)
    assert game_in(run, "kept") == (TIGER + "f4" if "f4" in lines else TIGER[:-2], TAGS)
    assert kept.read_text().count(tags) == 1


def test_a_copy_keeps_the_tags_and_a_new_game_has_none(run, keep):
    keep(TIGER)
    run(*PEOPLE, lines=["load kept", "f4", "save copy", "new", "f5", "save other"])
    assert game_in(run, "copy") == (TIGER + "f4", TAGS)
    assert game_in(run, "other")[1] == {"black": "Human", "white": "Human", "date": "", "event": ""}


def test_a_game_that_was_only_looked_at_is_not_written_again(run, keep):
    kept = keep(WIPEOUT)
    kept.write_text(before := '[Round "3"]\n' + kept.read_text())
    run(*PEOPLE, "--load", "kept", "--save", "kept", lines=["quit"])
    assert kept.read_text() == before


def test_a_save_keeps_the_comments_of_the_moves_that_stay(run, keep):
    kept = keep(TIGER)
    kept.write_text(kept.read_text().replace("d6", "d6 {Ann was late}").replace("c4", "c4 {Tiger}"))
    run(*PEOPLE, "--load", "kept", "--save", "kept", lines=["f4"])
    assert "c4 {Tiger} f4" in kept.read_text()
    run(*PEOPLE, "--load", "kept", lines=["undo", "undo", "c6", "save kept"])
    assert "d6 {Ann was late} 2. c3 d3 3. c6 *" in kept.read_text()


def test_what_a_save_cannot_keep_is_not_lost(run, keep):
    kept = keep(TIGER)
    kept.write_text(before := kept.read_text().replace("2. ", "(1... f6) 2. "))
    assert "would lose" in run(*PEOPLE, "--load", "kept", "--save", "kept", status=2)
    assert kept.read_text() == before
    keep(TIGER, "ggf", result=64, ending="resigned")
    assert "has its result" in run(*PEOPLE, "--load", "kept", "--save", "kept", status=2)


@pytest.mark.parametrize("change", ["new", "undo"])
def test_leaving_with_another_game_saves_it_elsewhere(run, keep, change):
    keep(TIGER)
    said = run(*PEOPLE, "--load", "kept", "--save", "kept", lines=[change], status=2)
    assert game_in(run, "kept") == (TIGER, TAGS)
    rescued = re.search(r"--load (\S+)", said)[1]
    assert game_in(run, rescued)[0] == {"new": "", "undo": TIGER[:-2]}[change]


def test_the_save_command_may_replace_what_this_run_loaded_or_saved(run, keep):
    keep(TIGER)
    run(*PEOPLE, "--load", "kept", lines=["undo", "save ./kept"])
    assert game_in(run, "kept") == (TIGER[:-2], TAGS)
    run(*PEOPLE, "--save", "mine", lines=["f5", "save", "undo", "d3", "save", "undo", "c4"])
    assert game_in(run, "mine")[0] == "c4"


def test_a_bare_save_spares_the_game_before(run):
    said = run(*PEOPLE, "--save", "mine", lines=["f5", "save", "new", "d3", "save"], status=2)
    assert "choose another name" in said and game_in(run, "mine")[0] == "f5"

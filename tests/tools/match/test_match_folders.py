"""Reporting on a folder, adding engines to it, and the names and tests that it keeps."""

import json
import shutil
import subprocess
from collections import Counter

import pytest
from match_support import fake_command

from program import FIXTURES

RUNGS = [f"rung:skill-{skill}" for skill in range(5)]


def report_of(match, *options, status=0):
    command = [match.program, "match", "--report", match.folder, *options]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == status, done.stderr
    return done.stdout if status == 0 else done.stderr


def files_of(match):
    return {path.name: path.read_bytes() for path in match.folder.iterdir()}


@pytest.mark.parametrize("options", [(), ("--gauntlet",), ("--gauntlet", "--sprt", "0,300")])
@pytest.mark.parametrize("form", [(), ("--json",)])
def test_the_report_comes_again_with_no_engine_named(match, options, form):
    first = match.run(RUNGS[:3], "--games", 30, *options, *form).stdout
    assert report_of(match, *form) == first


def test_a_report_changes_nothing_and_skips_a_game_that_is_being_written(match):
    match.run(RUNGS[:2], "--games", 4)
    match.file.write_bytes(match.file.read_bytes()[:-100])
    before = files_of(match)
    report = json.loads(report_of(match, "--json"))
    assert (report["games"], report["finished"]) == (3, False)
    assert files_of(match) == before


def test_a_report_of_no_match_names_the_cause(match):
    assert "match.json" in report_of(match, status=2)
    assert not match.folder.exists()


@pytest.mark.parametrize(
    ("fixture", "names", "games"),
    [
        ("match-v1", ["one", "two"], 3),
        ("match-v1-levels", ["outflank", "outflank-2"], 2),
        ("match-v1-extended", ["A", "B", "C"], 12),
    ],
)
def test_stored_folders_report(match, fixture, names, games):
    shutil.copytree(FIXTURES / fixture, match.folder)
    report = json.loads(report_of(match, "--json"))
    assert [engine["name"] for engine in report["engines"]] == names
    assert report["games"] == games


def test_a_folder_of_release_1_keeps_its_names_when_it_grows(match, tmp_path):
    shutil.copytree(FIXTURES / "match-v1-levels", match.folder)
    (tmp_path / "outflank").symlink_to(match.program)
    engines = [f"nboard:./outflank --skill {skill} --hash 1" for skill in (1, 2, 3)]
    report = json.loads(match.run(engines, "--games", 4, "--extend", "--json", cwd=tmp_path).stdout)
    names = [engine["name"] for engine in report["engines"]]
    assert names == ["outflank", "outflank-2", "outflank-skill-3"]
    assert report["games"] == 12


def test_default_names_show_the_strength(match):
    program = f"'{match.program}' --hash 1"
    engines = [
        f"nboard:{program} --skill 1",
        f"gtp:{program} --skill=1",
        f"nboard:{program} --preset vic20",
        f"nboard:{program} --level 1",
        f"depth=2,nboard:{program} --level 1",
        "rung:skill-2",
    ]
    report = match.play(engines, "--games", 1, "--gauntlet")
    assert [engine["name"].removeprefix("outflank-") for engine in report["engines"]] == [
        *("skill-1", "skill-1-2", "vic20", "level-1", "depth-2", "skill-2")
    ]


@pytest.mark.parametrize("options", [(), ("--gauntlet",)])
def test_engines_added_in_steps_give_the_same_match_as_all_at_once(match, tmp_path, options):
    match.run(RUNGS[:2], "--games", 3)
    for engines, games in [(3, 3), (3, 5), (5, 8)]:
        before = match.file.read_text()
        match.run(RUNGS[:engines], "--games", games, "--extend", "--concurrency", 2, *options)
        assert match.file.read_text().startswith(before)
    grown = json.loads(match.run(RUNGS, "--games", 8, "--json", *options).stdout)
    assert json.loads(report_of(match, "--json")) == grown

    whole = type(match)(match.program, tmp_path / "whole")
    at_once = whole.play(RUNGS, "--games", 8, *options)
    assert sorted(grown["pairings"], key=str) == sorted(at_once["pairings"], key=str)
    played = [
        Counter((*game.names.values(), game.moves) for game in each.games())
        for each in (match, whole)
    ]
    assert played[0] == played[1]


def test_an_added_engine_that_cannot_start_is_not_kept(match):
    match.run(RUNGS[:2], "--games", 2)
    settings = files_of(match)["match.json"]
    assert "Add --extend" in match.run(RUNGS[:3], "--games", 2, status=2).stderr
    error = match.run([*RUNGS[:2], "gtp:./typo"], "--games", 2, "--extend", status=2).stderr
    assert "cannot start typo" in error
    assert files_of(match)["match.json"] == settings
    match.run(RUNGS[:3], "--games", 2, "--extend")
    assert match.saved_count() == 6


def test_an_added_engine_must_stay_the_same(match, tmp_path):
    match.run(RUNGS[:2], "--games", 2)
    script = tmp_path / "bot"
    script.write_text(f"#!/bin/sh\nexec {' '.join(fake_command('gtp'))}\n")
    script.chmod(0o755)
    match.run([*RUNGS[:2], f"gtp:{script}"], "--games", 2, "--extend")
    script.write_text(script.read_text() + "\n")
    error = match.run([*RUNGS[:2], f"gtp:{script}"], "--games", 4, "--extend", status=2).stderr
    assert "engine 3 program" in error and "has changed" in error


def test_a_test_that_has_begun_takes_no_new_opponent(match):
    options = "--games", 2, "--gauntlet", "--sprt", "0,5"
    match.run(RUNGS[:3], *options)
    assert "engine 4 name" in match.run(RUNGS[:4], *options, "--extend", status=2).stderr


@pytest.mark.parametrize(("skills", "verdict"), [((3, 0, 1, 2), "H1"), ((1, 0, 3, 4), "H0")])
def test_a_gauntlets_test_takes_whole_rounds_against_all(match, skills, verdict):
    report = match.play([RUNGS[skill] for skill in skills], "--gauntlet", "--sprt", "0,100")
    assert report["finished"] and report["sprt"]["verdict"] == verdict
    rounds = {sum(pairing["pentanomial"]) for pairing in report["pairings"]}
    assert rounds == {report["sprt"]["pairs"] / 3}

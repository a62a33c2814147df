"""The same command carries on after any interruption, and any other is refused."""

import json
import random
import resource
import shutil
import signal
from pathlib import Path

import pytest
from match_support import HANG_SECONDS, Match, fake, wait_until

PAIR = [fake("A"), fake("B", "gtp", pick="last")]
FIXTURE = Path(__file__).parents[2] / "fixtures" / "match-v1"


def moves_by_number(match):
    return [(game.number, game.names, game.moves) for game in match.games()]


def test_kills_at_any_moment_lose_and_repeat_nothing(match, outflank_bin, tmp_path):
    games, chance = 26, random.Random(1)
    for number in [signal.SIGKILL, signal.SIGINT, signal.SIGKILL, signal.SIGTERM, signal.SIGKILL]:
        goal = min(match.saved_count() + chance.randrange(1, 5), games)
        before = match.file.read_bytes() if match.file.exists() else b""
        with match.start(PAIR, "--games", games, "--concurrency", 3, "--json") as runner:
            wait_until(lambda goal=goal: match.saved_count() >= goal)
            runner.send_signal(number)
            output = runner.communicate(timeout=HANG_SECONDS)[0]
        assert match.file.read_bytes().startswith(before[: before.rfind(b"\n") + 1])
        if number != signal.SIGKILL and output:
            match.check_against_file(json.loads(output))
    report = match.play(PAIR, "--games", games)
    assert report["finished"] and report["games"] == games

    unbroken = Match(outflank_bin, tmp_path / "unbroken")
    unbroken.play(PAIR, "--games", games)
    assert moves_by_number(match) == moves_by_number(unbroken)


@pytest.mark.parametrize("cut", [1, 2, 300])
def test_a_last_game_that_was_cut_short_is_played_again(match, cut):
    match.play(PAIR, "--games", 3)
    whole = moves_by_number(match)
    match.file.write_bytes(match.file.read_bytes()[:-cut])
    match.play(PAIR, "--games", 3)
    assert moves_by_number(match) == whole


def test_a_full_disk_ends_the_match_and_keeps_whole_games(match):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000))

    error = match.run(PAIR, "--games", 6, status=2, preexec_fn=limit_file_size).stderr
    assert "cannot write" in error and "games.ggf: File too large" in error
    assert 0 < len(match.games()) < 6
    assert match.play(PAIR, "--games", 6)["games"] == 6


@pytest.mark.parametrize(
    ("engines", "options", "message"),
    [
        (PAIR, ("--depth", 5), "--depth was '4' and is now '5'"),
        (PAIR, ("--seed", 1), "--seed was '0' and is now '1'"),
        (PAIR, ("--clock", "9+1"), "--clock was not set and is now '9+1'"),
        (PAIR, ("--openings", FIXTURE / "openings.txt"), "--openings was"),
        (PAIR, ("--games", 4), "--games was '2' and is now '4'. Add --extend"),
        (PAIR, ("--games", 1, "--extend"), "--games was '2' and is now '1'"),
        ([PAIR[0], fake("B", "gtp")], (), "engine 2 command was"),
        ([fake("A", keys="depth=4,"), PAIR[1]], (), "engine 1 depth was not set"),
        ([*PAIR, fake("C")], (), "engine 3 name was not set and is now 'C'"),
    ],
)
def test_other_settings_are_refused_by_name(match, engines, options, message):
    match.run(PAIR, "--games", 2, "--depth", 4)
    before = {path: path.read_bytes() for path in match.folder.iterdir()}
    assert message in match.run(engines, "--games", 2, "--depth", 4, *options, status=2).stderr
    assert {path: path.read_bytes() for path in match.folder.iterdir()} == before


def test_extend_plays_on(match):
    match.play(PAIR, "--games", 3)
    before = match.file.read_text()
    assert match.play(PAIR, "--games", 6, "--extend")["games"] == 6
    assert match.file.read_text().startswith(before)
    assert match.play(PAIR, "--games", 6)["games"] == 6


@pytest.mark.parametrize(
    ("name", "damage", "message"),
    [
        ("games.ggf", lambda text: text + text, "games.ggf:3: game 1 is there twice"),
        ("games.ggf", lambda text: text.replace("B[f5]", "B[a1]"), "games.ggf:1: move 1, a1"),
        ("games.ggf", lambda text: text.replace("RE[", "RE[1"), "games.ggf:1: RE is not"),
        ("games.ggf", lambda text: text.replace("PB[B]", "PB[C]"), "games.ggf:2: the game is not"),
        ("games.ggf", lambda text: text + "my notes", "games.ggf: the last line is not a game"),
        ("match.json", lambda text: text[:50], "match.json is damaged"),
        ("match.json", lambda text: text.replace('"version": 1', '"version": 2'), "has version 2"),
    ],
)
def test_damage_is_named_and_left_as_it_is(match, name, damage, message):
    match.run(PAIR, "--games", 2)
    damaged = damage((match.folder / name).read_text())
    (match.folder / name).write_text(damaged)
    assert message in match.run(PAIR, "--games", 2, status=2).stderr
    assert (match.folder / name).read_text() == damaged


@pytest.mark.parametrize("name", ["games.ggf", "match.json", "1-A.log", "2-B.old.log"])
def test_files_from_elsewhere_are_not_touched(match, name):
    match.folder.mkdir()
    (match.folder / name).write_text("somebody's notes")
    assert name in match.run(PAIR, status=2).stderr
    assert {path.name: path.read_text() for path in match.folder.iterdir()} == {
        name: "somebody's notes"
    }


def test_a_folder_takes_one_runner_at_a_time(match):
    engines = [fake("A", fault="hang"), fake("B")]
    with match.start(engines) as runner:
        try:
            wait_until((match.folder / "match.json").exists)
            assert "another run is writing" in match.run(engines, status=2).stderr
        finally:
            runner.terminate()


def test_a_version_1_folder_resumes(match, tmp_path):
    """It has games 1, 2 and 4 of 6, one of them forfeited."""
    shutil.copytree(FIXTURE, match.folder)
    for name, spec in (("one", PAIR[0]), ("two", PAIR[1])):
        (tmp_path / name).write_text(f"#!/bin/sh\nexec {spec.partition(':')[2]}\n")
        (tmp_path / name).chmod(0o755)
    options = "--games", 6, "--depth", 3, "--seed", 7, "--openings", FIXTURE / "openings.txt"
    report = match.play(["clock=600+1,nboard:./one", "gtp:./two"], *options, cwd=tmp_path)
    assert match.file.read_text().startswith((FIXTURE / "games.ggf").read_text())
    assert report["games"] == 6 and report["engines"][1]["forfeits"] == {"crash": 1}
    games = match.games()
    assert games[2].opening == games[3].opening
    assert len({game.opening for game in games}) == 3


def test_a_version_1_folder_keeps_its_built_in_openings_and_its_untold_limit(match, tmp_path):
    """It has game 1 of 4. The other openings are those that release 1.0 went on with."""
    shutil.copytree(FIXTURE.with_name("match-v1-builtin"), match.folder)
    (tmp_path / "one").write_text(f"#!/bin/sh\nexec {PAIR[0].partition(':')[2]}\n")
    (tmp_path / "one").chmod(0o755)
    options = "--games", 4, "--movetime", 0.5, "--margin", 100
    match.play(["nboard:./one"] * 2, *options, cwd=tmp_path)
    assert [game.moves[:16] for game in match.games()] == 2 * ["f5f4e3f6g5g4f7c6"] + 2 * [
        "f5f4e3d6c4e2f2g6"
    ]

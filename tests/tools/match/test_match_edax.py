"""Engines that speak Edax's console."""

import pytest
from match_support import fake


def test_it_plays_the_same_games_as_over_nboard(match, outflank_bin, tmp_path):
    match.play([fake("A", "edax"), fake("B", "edax", pick="last")], "--games", 12)
    twin = type(match)(outflank_bin, tmp_path / "twin")
    twin.play([fake("A"), fake("B", pick="last")], "--games", 12)
    assert [game.moves for game in match.games()] == [game.moves for game in twin.games()]
    assert any("PA" in game.moves for game in match.games())
    assert match.games()[0].turns[8][2] == "-4"


@pytest.mark.parametrize(
    ("keys", "told", "times"),
    [
        ("depth=7,", "level 7", 1),
        ("movetime=30.5,", "move-time 30.5", 1),
        ("clock=600,", "game-time 600", 2),
        ("clock=600+100,", "game-time 699.", 2),
        ("", "ponder off", 1),
    ],
)
def test_it_is_told_its_limit(match, tmp_path, keys, told, times):
    match.play([fake("A", "edax", keys, log=tmp_path / "told.log"), fake("B")], "--games", 2)
    assert (tmp_path / "told.log").read_text().count(told) == times


@pytest.mark.parametrize("keys", ["nodes=100,", "movetime=0.5,", "clock=2,"])
def test_a_limit_that_it_cannot_be_told_is_refused(match, keys):
    error = match.run([fake("A", "edax", keys), fake("B")], status=2).stderr
    assert "A cannot be told" in error and "Edax's console" in error


@pytest.mark.parametrize(
    ("fault", "reason"),
    [("exit", "crash"), ("illegal", "illegal move"), ("garbage", "illegal move")],
)
def test_a_fault_costs_one_game(match, tmp_path, fault, reason):
    faulty = fake("A", "edax", fault=fault, at=3, once=tmp_path / "once")
    report = match.play([faulty, fake("B")], "--games", 2)
    assert report["engines"][0]["forfeits"] == {reason: 1}

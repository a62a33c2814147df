"""Each engine is told its limits, or the match is refused."""

import re

import pytest
from match_support import fake, outflank

CLOCKS = "time_settings time_left"


def test_a_number_of_nodes_reaches_outflank_over_both_protocols(match, outflank_bin):
    engines = [
        outflank(outflank_bin, "nboard", "name=N,"),
        outflank(outflank_bin, "gtp", "name=G,nodes=700,"),
    ]
    match.play(engines, "--games", 2, "--nodes", 3000, "--log-level", "debug")
    assert "G < set_nodes 700" in match.stderr
    searched = [int(nodes) for nodes in re.findall(r"N > nodestats (\d+)", match.stderr)]
    assert 2500 < max(searched) < 6000
    assert "--nodes was '3000'" in match.run(engines, "--games", 2, "--nodes", 9, status=2).stderr


@pytest.mark.parametrize(
    "rival", [fake("R"), fake("R", myname="Outflank"), fake("R", "gtp")], ids=["N", "old", "G"]
)
def test_nodes_are_refused_for_an_engine_that_cannot_be_told(match, outflank_bin, rival):
    ours = outflank(outflank_bin, "nboard")
    error = match.run([ours, rival], "--nodes", 500, status=2).stderr
    assert "R cannot be told a number of nodes" in error and "limits=none" in error
    assert match.saved_count() == 0
    assert match.play([ours, "limits=none," + rival], "--nodes", 500, "--games", 1)["games"] == 1


@pytest.mark.parametrize(
    ("rival", "limit", "problem"),
    [
        (fake("R"), ("--movetime", 0.01), "cannot be told its time limit"),
        (fake("R", keys="movetime=0.5,"), (), "cannot be told its time limit"),
        (fake("R", "gtp"), ("--clock", "10+0.1"), "cannot be told its time limit"),
        (fake("R", "gtp", knows=CLOCKS), ("--movetime", 0.5), "cannot be told its time limit"),
        (fake("R", "gtp", knows=CLOCKS), ("--movetime", 1.9), "only whole seconds"),
        (fake("R", "gtp", knows=CLOCKS, seconds="int"), ("--clock", 1), "only whole seconds"),
        (fake("R", "gtp", knows=CLOCKS, seconds="any"), ("--clock", 2), "only whole seconds"),
        (fake("R", "gtp", knows=CLOCKS, seconds="fragile"), ("--clock", 1), "only whole seconds"),
        (fake("R"), ("--clock", 0.5), "only whole seconds"),
        (fake("R"), ("--clock", "1+0.5"), "only whole seconds"),
        (fake("R", delay=600), ("--movetime", 1, "--margin", 0), "overran a time limit"),
    ],
    ids=range(11),
)
def test_a_time_that_would_decide_the_match_is_refused(match, rival, limit, problem):
    error = match.run([rival, fake("Free", keys="limits=none,")], *limit, status=2).stderr
    assert problem in error and "limits=none" in error
    assert match.saved_count() == 0


@pytest.mark.parametrize(
    ("seconds", "clock", "settings", "time_left"),
    [("float", "4.5+1", "4.5 0 0", r"\d+\.\d+"), ("fragile", "60.5", "60 0 0", r"\d+")],
)
def test_fractions_go_only_to_a_gtp_engine_that_reads_them(
    match, tmp_path, seconds, clock, settings, time_left
):
    rival = fake("R", "gtp", f"clock={clock},", knows=CLOCKS, seconds=seconds, log=tmp_path / "log")
    match.play([rival, fake("B")], "--games", 1)
    game = (tmp_path / "log").read_text().rpartition("clear_board")[2]
    assert f"time_settings {settings}\n" in game
    assert re.fullmatch(
        time_left, re.findall(r"time_left black (\S+) 0", game)[0 if seconds == "float" else -1]
    )


def test_outflank_is_told_its_exact_clock_over_gtp(match, outflank_bin):
    engines = [outflank(outflank_bin, "gtp", "name=G,"), fake("B", keys="limits=none,")]
    match.play(engines, "--games", 1, "--depth", 1, "--clock", "90.5+1.5", "--log-level", "debug")
    assert "G < time_settings 90.5 1.5 0" in match.stderr
    assert "G < time_left black 90.5 0" in match.stderr and "note:" not in match.stderr

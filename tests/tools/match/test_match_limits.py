"""Each engine is told its limits, or the match is refused."""

import re

import pytest
from match_support import fake


def outflank(program, protocol, keys=""):
    return f"{keys}{protocol}:'{program}' --hash 1 --no-book"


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

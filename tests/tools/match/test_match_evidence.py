"""A result depends on the engines alone: not on earlier games, and not on repeated ones."""

import re

import pytest
from match_support import fake, outflank

# One position in its four symmetries, and by another order of moves.
ONE_POSITION = ["f5d6c3d3c4", "f5d6c4d3c3", "e6f4c3c4d3", "c4e3f6e6f5", "d3c5f6f5e6"]


def openings(folder, *lines):
    (folder / "openings.txt").write_text("\n".join(lines))
    return "--openings", folder / "openings.txt"


@pytest.mark.parametrize("second", ["nboard", "gtp"])
@pytest.mark.parametrize("first", ["nboard", "gtp"])
def test_identical_engines_tie_every_pair_at_a_fixed_depth(match, outflank_bin, first, second):
    engines = [outflank(outflank_bin, first), outflank(outflank_bin, second)]
    report = match.play(engines, "--games", 12, "--depth", 4)
    assert report["engines"][0]["pentanomial"] == [0, 0, 6, 0, 0]
    assert report["distinct_games"] == 6


def test_a_test_that_only_repeats_itself_ends_undecided(match, outflank_bin, tmp_path):
    engines = [outflank(outflank_bin, "nboard", f"depth={depth},") for depth in (1, 2)]
    arguments = engines, "--sprt", "0,10", "--concurrency", 2, *openings(tmp_path, ONE_POSITION[0])
    report = match.play(*arguments)
    sprt, first = report["sprt"], report["engines"][0]
    assert (sprt["verdict"], sprt["pairs"], sprt["only_repeats"]) == ("undecided", 1, True)
    assert report["finished"] and report["games"] == 2 * (report["repeated_pairs"] + 1) < 80
    assert sum(first["distinct_pentanomial"]) == 1
    assert (first["elo_low"] or -1) < 0 < (first["elo_high"] or 1)
    assert "only repeats itself" in match.stderr
    assert re.search(r"undecided after 1 pairs(?s:.*)only repeats", match.run(*arguments).stdout)
    assert match.play(*arguments) == report


def test_mirrored_and_transposed_openings_are_no_new_evidence(match, tmp_path):
    engines = [fake("A", fault="exit"), fake("B", fault="exit")]
    report = match.play(engines, "--games", 10, *openings(tmp_path, *ONE_POSITION))
    assert (report["distinct_games"], report["repeated_pairs"]) == (5, 4)


def test_the_same_games_count_again_between_other_engines(match):
    report = match.play([fake("A"), fake("B"), fake("C")], "--games", 2)
    assert (report["distinct_games"], report["repeated_pairs"]) == (1, 0)

"""`outflank rate`, and the ladder that it measures on."""

import itertools
import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from match_support import Match, fake

from program import FIXTURES

ROOT = Path(__file__).parents[3]
LINES = (ROOT / "book" / "analysis" / "ladder.txt").read_text().splitlines()[1:]
LADDER = {name: int(elo) for name, elo in map(str.split, LINES)}


@pytest.fixture
def rate(outflank_bin):
    def run(spec, *options, status=0):
        command = [outflank_bin, "rate", spec, *map(str, options)]
        done = subprocess.run(command, capture_output=True, text=True)
        assert done.returncode == status, done.stderr
        if status != 0:
            return done.stderr
        return json.loads(done.stdout) if "--json" in options else done.stdout

    return run


def test_the_ladder_starts_at_0_has_no_wide_step_and_is_the_manuals():
    assert next(iter(LADDER.items())) == ("skill-0", 0)
    assert all(0 <= upper - lower <= 250 for lower, upper in itertools.pairwise(LADDER.values()))
    rows = re.findall(r"^\| `(\S+)` \| (\d+) \|", (ROOT / "docs" / "rating.md").read_text(), re.M)
    assert [(name, int(elo)) for name, elo in rows] == list(LADDER.items())


@pytest.mark.parametrize("skill", [1, 5])
def test_a_skill_gets_its_own_rating_from_opponents_near_it(rate, outflank_bin, skill):
    rating = rate(f"nboard:'{outflank_bin}' --skill {skill} --seed 1 --hash 1", "--json")
    own = LADDER[f"skill-{skill}"]
    assert rating["games"] == 200 and abs(rating["elo"] - own) < 90
    assert 80 < rating["elo_high"] - rating["elo_low"] < 130
    near = [rung for rung in rating["opponents"] if abs(rung["elo"] - own) < 300]
    assert sum(rung["wins"] + rung["draws"] + rung["losses"] for rung in near) > 170


def test_the_rating_expects_the_points_that_the_saved_games_gave(rate, outflank_bin, tmp_path):
    rating = rate("name=Bot,rung:skill-3", "--games", 30, "--out", tmp_path, "--json")
    games = Match(outflank_bin, tmp_path).games()
    surplus = 0
    for game in games:
        (rung,) = set(game.names.values()) - {"Bot"}
        margin = game.margin_for("Bot")
        expected = 1 / (1 + 10 ** ((LADDER[rung] - rating["elo"]) / 400))
        surplus += ((margin > 0) + (margin >= 0)) / 2 - expected
    assert len(games) == 30 and abs(surplus) < 0.03
    for first, second in zip(games[::2], games[1::2], strict=True):
        assert first.opening == second.opening and first.names["B"] == second.names["W"] == "Bot"
        assert first.names["W"] == second.names["B"]


def test_a_folder_resumes_and_plays_on_as_if_unbroken(rate, tmp_path):
    rate("rung:skill-2", "--games", 7, "--out", tmp_path)
    resumed = rate("rung:skill-2", "--games", 20, "--out", tmp_path, "--json")
    assert resumed == rate("rung:skill-2", "--games", 20, "--json")
    assert "engine 1 command was" in rate("rung:skill-3", "--out", tmp_path, status=2)


def test_a_stored_rating_stays_on_its_own_ladder(rate, tmp_path):
    folder = shutil.copytree(FIXTURES / "rating-v1", tmp_path / "rating")
    arguments = "name=Bot,rung:skill-8", "--games", 6, "--out", folder, "--json"
    assert rate(*arguments)["elo"] == 1430

    settings = json.loads((folder / "match.json").read_text())
    words = settings["settings"]["the ladder"].split()
    raised = [str(int(word) + 100) if word.isdigit() else word for word in words]
    settings["settings"]["the ladder"] = " ".join(raised)
    (folder / "match.json").write_text(json.dumps(settings))
    assert rate(*arguments)["elo"] == 1430 + 100
    assert "of another release" in rate(*arguments, "--games", 8, status=2)


def test_a_match_and_a_rating_keep_out_of_each_others_folders(rate, match, tmp_path):
    match.run(["rung:skill-0", "rung:skill-1"], "--games", 2)
    assert "other settings" in rate("rung:skill-0", "--out", match.folder, status=2)
    match = Match(match.program, tmp_path / "rating")
    rate("rung:skill-0", "--games", 2, "--out", match.folder)
    error = match.run(["rung:skill-0", "rung:skill-1"], "--games", 2, "--extend", status=2).stderr
    assert "the ladder was" in error


def test_all_losses_and_all_wins_give_only_a_bound(rate):
    lost = rate(fake("Bot"), "--games", 2, "--json")
    assert (lost["elo"], lost["elo_low"], lost["beyond_ladder"]) == (None, None, None)
    assert lost["elo_high"] > 0  # Two losses in the middle do not put it below the ladder.
    assert re.match(
        r"level-4: above \d+ Elo.*\nIt won every game", rate("rung:level-4", "--games", 2)
    )


def test_a_rating_below_the_ladder_is_called_an_extrapolation(rate):
    text = rate(fake("Bot"), "--games", 60)
    assert re.match(r"Bot: -\d+ Elo.*\nThat is below the ladder.*extrapolation", text), text


def test_a_forfeit_is_a_loss_and_a_broken_engine_gets_no_rating(rate, tmp_path):
    once = fake("Bot", fault="exit", once=tmp_path / "once")
    assert rate(once, "--games", 4, "--json")["forfeits"] == 1
    assert "Bot cannot be rated" in rate(fake("Bot", fault="illegal"), status=2)


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("rung:skill-11", "from 0 to 10"),
        ("rung:expert", '"expert" is no rung'),
        ("depth=3,rung:level-1", "takes no setting"),
        ("gtp:./missing", "cannot start missing"),
    ],
)
def test_a_bad_engine_is_named(rate, spec, message):
    assert message in rate(spec, status=2)

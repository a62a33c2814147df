"""Skills and presets, as a client of any protocol meets them."""

import json
import re
from pathlib import Path

import pytest

from outflank import Board
from positions import random_boards

SMALL_BOOK = Path(__file__).resolve().parents[3] / "book" / "opening" / "small.json"


def requests(empties, count=1, **members):
    return [{"board": board.text(), **members} for board in random_boards(empties, count)]


def nboard_game(board):
    cells, side = board.text().replace("X", "*").split()
    return ["nboard 2", f"set game (;GM[Othello]TY[8]BO[8 {cells} {side}];)"]


def test_a_seed_repeats_a_skills_moves_and_another_changes_them(ask):
    def moves(seed, *options):
        return [reply["move"] for reply in ask(requests(40, 30, skill=4, seed=seed), *options)]

    assert moves(1) == moves(1, "--threads", 2, "--depth", 20) != moves(2)


def test_a_skill_has_no_book(ask):
    assert ask([{"moves": "f5", "skill": 10}])[0]["kind"] == "estimate"


@pytest.mark.parametrize(("skill", "empties", "worst"), [(5, 4, 8), (8, 8, 4), (10, 10, 2)])
def test_endgame_mistakes_happen_but_are_small_and_never_called_exact(ask, skill, empties, worst):
    boards = requests(empties, 150)
    solved = ask([board | {"multipv": 20} for board in boards])
    losses = []
    for best, chosen in zip(solved, ask(boards, "--skill", skill, "--seed", 1), strict=True):
        (score,) = [line["score"] for line in best["lines"] if line["move"] == chosen["move"]]
        losses.append(best["score"] - score)
        assert (chosen["kind"] == "exact") == (score == best["score"])
    assert 0 < max(losses) <= worst


@pytest.mark.parametrize(("stronger", "weaker"), [(3, 0), (6, 3)])
def test_a_higher_skill_wins(run, outflank_bin, stronger, weaker):
    engines = [f"--engine=nboard:'{outflank_bin}' --skill {n} --seed 1" for n in (stronger, weaker)]
    report = json.loads(run("match", *engines, "--games", 30, "--out", "match", "--json"))
    assert report["engines"][0]["wins"] > 20


@pytest.mark.parametrize("style", [("--skill", 0), ("--preset", "vic20")])
def test_every_protocol_plays_the_same_game(run, ask, style):
    colours = ["genmove b", "genmove w"] * 8
    game = re.findall(r"^= ([a-h]\d)", run("--seed", 3, *style, lines=colours).lower(), re.M)
    assert len(game) == 16
    boards = [Board(game[:plies]) for plies in range(16)]
    replies = ask([{"board": board.text()} for board in boards], "--seed", 3, *style)
    assert [reply["move"] for reply in replies] == game
    for board, move in list(zip(boards, game, strict=True))[-3:]:
        output = run("--seed", 3, *style, lines=[*nboard_game(board), "set depth 12", "go"])
        assert f"=== {move}" in output.lower()


def test_a_requests_opponent_replaces_the_engines(ask):
    assert ask(requests(40, preset="pocket-2"), "--skill", 0)[0]["depth"] == 3
    assert ask(requests(40, skill=0), "--preset", "pocket-2")[0]["depth"] == 1


@pytest.mark.parametrize(
    ("style", "reason"),
    [
        ({"skill": 11}, "0 to 10"),
        ({"skill": -1}, "0 to 10"),
        ({"preset": "zx81"}, "vic20"),
        ({"skill": 1, "preset": "morita"}, "choose one"),
    ],
)
def test_an_opponent_that_does_not_exist_is_refused(run, ask, style, reason):
    assert reason in ask([{"moves": "", **style}])[0]["error"]["message"]
    assert reason in run("play", *(f"--{key}={value}" for key, value in style.items()), status=2)


@pytest.mark.parametrize(
    ("preset", "depth", "book", "wld", "exact"),
    [
        ("vic20", 2, 8, 0, 0),
        ("pocket-0", 1, 0, 4, 4),
        ("pocket-1", 2, 4, 8, 6),
        ("pocket-2", 3, 8, 11, 8),
        ("pocket-3", 4, 8, 13, 10),
        ("morita", None, 0, 13, 11),
    ],
)
def test_a_preset_keeps_its_schedule_whatever_depth_is_asked(ask, preset, depth, book, wld, exact):
    line = json.loads(SMALL_BOOK.read_text())["lines"][0]["moves"]
    opening = ask([{"moves": line[: 2 * plies]} for plies in range(9)], "--preset", preset)
    assert [reply["kind"] for reply in opening] == ["book"] * book + ["estimate"] * (9 - book)
    assert depth is None or opening[-1]["depth"] == depth
    for asked in ({"depth": 30}, {"level": 30}, {"depth": 1, "exact_empties": 0}):
        boards = [request for n in range(4, 16) for request in requests(n, preset=preset, **asked)]
        assert [reply["kind"] for reply in ask(boards)] == [
            "exact" if n <= exact else "wld" if n <= wld else "estimate" for n in range(4, 16)
        ]


def test_morita_searches_deeper_from_move_41(ask):
    def depths(*empties):
        boards = [request for n in empties for request in requests(n, 6, depth=20, preset="morita")]
        return {reply["depth"] for reply in ask(boards)}

    assert {3, 6} <= depths(57, 36, 21) <= {3, 4, 5, 6}
    assert {8} <= depths(20, 14) <= {5, 6, 7, 8, 9}


def test_nascom_follows_the_depth_within_its_range_and_has_no_book_or_solver(ask, run):
    asked = [{}, {"depth": 1}, {"level": 5}, {"depth": 30}]
    replies = ask([{"moves": "f5", "preset": "nascom", **limit} for limit in asked])
    assert [reply["depth"] for reply in replies] == [4, 1, 5, 6]
    assert ask(requests(8, preset="nascom"))[0]["kind"] == "estimate"
    output = run("--preset", "nascom", lines=["nboard 2", "set depth 9", "hint 1"])
    assert re.findall(r"^search \S+ \S+ 0 (\d+)", output, re.M)[-1] == "6"


def test_the_small_book_has_194_different_lines_of_eight_moves():
    lines = [line["moves"] for line in json.loads(SMALL_BOOK.read_text())["lines"]]
    assert len(lines) == len(set(lines)) == 194
    assert {Board(moves).empties for moves in lines} == {52}


@pytest.mark.parametrize(("empties", "limit"), [(36, {"depth": 4}), (11, {})])
def test_ordering_saves_leaves_and_changes_no_score(ask, empties, limit):
    boards = requests(empties, 20, **limit)
    shallow = ask(boards, "--eval", "classic", "--ordering", "shallow")
    root = ask(boards, "--eval", "classic", "--ordering", "root")
    assert [reply["score"] for reply in shallow] == [reply["score"] for reply in root]
    assert sum(reply["leaves"] for reply in shallow) < sum(reply["leaves"] for reply in root)

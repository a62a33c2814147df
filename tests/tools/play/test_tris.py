"""Tris, against a minimax of the test's own."""

import functools
import json

import pytest

THREES = [set(keys) for keys in ("123", "456", "789", "147", "258", "369", "159", "357")]


def is_won(game):
    return any(three <= set(game[::-2]) for three in THREES)


def free_keys(game):
    return [] if is_won(game) else [key for key in "123456789" if key not in game]


def in_order(game):
    """The same grid, whatever the order of its moves."""
    keys = list(game)
    keys[::2], keys[1::2] = sorted(game[::2]), sorted(game[1::2])
    return "".join(keys)


@functools.cache
def value(game):
    if is_won(game):
        return -(9 - len(game) + 1)
    return max((-value(in_order(game + key)) for key in free_keys(game)), default=0)


@pytest.fixture
def analyse(run):
    def analyse_games(games):
        words = ("analyse", "--game", "tris", "--json", "--multipv", 9)
        replies = run(*words, "-", lines=[game or "," for game in games]).splitlines()
        return dict(zip(games, map(json.loads, replies), strict=True))

    return analyse_games


@pytest.fixture
def best_moves(analyse):
    def best_after(game):
        reply = analyse([game])[game]
        return {line["move"] for line in reply["lines"] if line["score"] == reply["score"]}

    return best_after


def test_every_move_of_every_position_has_its_true_score(analyse):
    games, level = [], {""}
    while level:
        games += level
        level = {in_order(game + key) for game in level for key in free_keys(game)}
        level = {game for game in level if free_keys(game)}
    assert len(games) == 4520
    for game, reply in analyse(games).items():
        scores = {line["move"]: line["score"] for line in reply["lines"]}
        assert scores == {key: -value(in_order(game + key)) for key in free_keys(game)}
        assert reply["score"] == scores[reply["move"]] == value(game)


@pytest.mark.parametrize("openings", [[""], list("123456789")], ids=["as X", "as O"])
def test_it_never_loses_whichever_best_move_it_takes(analyse, openings):
    games = openings
    while games:
        answered = {
            game + line["move"]
            for game, reply in analyse(games).items()
            for line in reply["lines"]
            if line["score"] == reply["score"]
        }
        replied = {in_order(game + key) for game in answered for key in free_keys(game)}
        assert not any(map(is_won, replied))
        games = [game for game in replied if free_keys(game)]


def test_the_answers_to_the_first_move(best_moves):
    for corner in "1379":
        assert best_moves(corner) == {"5"}
    assert best_moves("5") == set("1379")
    for side, row_and_column in {"2": "1358", "4": "1756", "6": "3954", "8": "7952"}.items():
        assert best_moves(side) == set(row_and_column)


def test_a_win_scores_the_cells_that_were_empty(run):
    reply = json.loads(run("analyse", "--game", "tris", "1425", "--json"))
    assert (reply["move"], reply["score"], reply["kind"], reply["side"]) == ("3", 5, "exact", "x")
    reply = json.loads(run("analyse", "--game", "tris", "14253", "--json"))
    assert (reply["move"], reply["score"]) == (None, -5)
    assert "3   5  a win" in run("analyse", "--game", "tris", "1425")


@pytest.mark.parametrize(
    ("keys", "reason"),
    [("55", "move 2, 5, is a cell that"), ("50", "not a key"), ("142536", "after the end")],
)
def test_bad_keys_are_named(run, keys, reason):
    assert reason in run("analyse", "--game", "tris", keys, status=2)


def test_a_game_with_a_hint_a_bad_move_and_undo(run):
    output = run("play", "--game", "tris", lines=["1", "5", "2", "hint", "undo"])
    assert "O plays 5." in output
    assert "already taken" in output
    assert "O plays 3." in output
    assert "Hint: 7, a draw for X." in output
    assert output.endswith("--game tris --load 15\n")


def test_any_seating(run):
    assert "The game is a draw." in run("play", "--game", "tris", "-x", "computer")
    assert "X wins." in run("play", "--game", "tris", "-o", "human", lines="14253")

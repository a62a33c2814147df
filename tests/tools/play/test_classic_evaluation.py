"""The classic evaluation, through the terms that `outflank analyse` shows."""

import json

import pytest

from outflank import Board
from positions import random_boards

EMPTY_ROW = "--------"
MIDDLE = [EMPTY_ROW, "---OX---", "---XO---", EMPTY_ROW, EMPTY_ROW, EMPTY_ROW]


@pytest.fixture
def explain(run):
    def terms_of(boards, *options):
        words = ("analyse", "--eval", "classic", "--depth", 1, "--no-book", "--json", *options)
        output = run(*words, "--wld-empties", 0, "--exact-empties", 0, "-", lines=boards)
        replies = map(json.loads, output.splitlines())
        return [{term["name"]: term for term in reply["terms"]} for reply in replies]

    return terms_of


def counts(terms):
    return {name: (term["player"], term["opponent"]) for name, term in terms.items()}


@pytest.mark.parametrize(
    ("edge", "behind", "expected"),
    [
        ("-XXXXXX-", "--XXXX--", {"mountains": (1, 0), "long_edges": (0, 0), "c_squares": (2, 0)}),
        ("-XXXXXX-", "--XOXX--", {"mountains": (0, 0), "long_edges": (1, 0)}),
        ("--OOOOO-", EMPTY_ROW, {"long_edges": (0, 1), "stable_discs": (0, 0)}),
        ("XXXXXX--", "XX----O-", {"corners": (1, 0), "stable_discs": (8, 0), "x_squares": (0, 1)}),
        ("XXXXXXX-", EMPTY_ROW, {"long_edges": (0, 0), "c_squares": (1, 0)}),
        ("-OX-----", EMPTY_ROW, {"open_corners": (1, 0)}),
        # White has taken a1; Black wedges in at b1 and then takes h1.
        ("O-OOOOO-", EMPTY_ROW, {"corner_exchange": (1, 0)}),
        ("O-OOOO--", EMPTY_ROW, {"corner_exchange": (0, 0)}),
    ],
)
def test_the_shapes_of_an_edge(explain, edge, behind, expected):
    (terms,) = explain(["".join([edge, behind, *MIDDLE]) + " X"])
    assert expected.items() <= counts(terms).items()


def test_the_prices_have_the_right_signs(explain):
    weight = {name: term["weight"] for name, term in explain([Board().text()])[0].items()}
    assert weight["mobility"] > abs(weight["early_discs"])
    assert min(weight[name] for name in ("corners", "stable_discs", "corner_exchange")) > 0
    assert max(weight["x_squares"], weight["c_squares"], weight["long_edges"]) < 0
    assert weight["mountains"] > 0


def test_the_terms_add_up_to_the_score_that_the_search_uses(explain, ask):
    boards = random_boards(44, 10) + random_boards(30, 10)
    requests = [{"board": board.text(), "depth": 1, "book": False} for board in boards]
    replies = ask(requests, "--eval", "classic")
    for board, reply in zip(boards, replies, strict=True):
        board.push(reply["move"])
    for board, reply, terms in zip(boards, replies, explain(b.text() for b in boards), strict=True):
        total = sum(term["score"] for term in terms.values())
        if not board.must_pass() and abs(total) < 60:
            assert reply["score"] == pytest.approx(-total, abs=0.1)


def test_a_side_never_ends_with_fewer_discs_than_were_called_stable(explain):
    boards = random_boards(14, 100)
    for board, terms in zip(boards, explain(b.text() for b in boards), strict=True):
        side, kept = board.turn, board.bitboard(board.turn)
        while not board.is_game_over():
            board.push("pass" if board.must_pass() else board.legal_moves[0])
            kept &= board.bitboard(side)
        assert terms["stable_discs"]["player"] <= kept.bit_count()


def test_presets_show_only_their_own_terms(explain):
    early, late = (random_boards(empties)[0].text() for empties in (21, 20))
    assert set(explain([early], "--preset", "vic20")[0]) == {"mobility", "corners", "x_squares"}
    full, cheap = explain([early, late], "--preset", "morita")
    assert set(cheap) < set(full)


def test_the_table_is_only_for_the_classic_evaluation(run):
    table = run("analyse", "f5", "--eval", "classic", "--depth", 2)
    assert "mobility 3 3 +1.0 0" in " ".join(table.split())
    assert "mobility" not in run("analyse", "f5", "--depth", 2)

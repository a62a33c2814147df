"""Kept reviews, puzzles and their schedule, habits, the repertoire and endgames."""

import json
from collections import Counter

import pytest

from database_support import Study, as_json_lines, club_games, turned, upload, wthor, wthor_players
from outflank import Board
from positions import GAME, THROWN_GAME, TIGER, random_board
from protocol_support import value_after

# Random endings, which are quick to review and full of mistakes.
STARTS = [random_board(seed, 9) for seed in range(12)]


def ending(start, **details):
    board = Board(start.text())
    while board.legal_moves:
        board.push(board.legal_moves[0])
    return {"board": start.text(), "moves": board.transcript(), **details}


ENDINGS = [ending(start, black="Ann", white="Bo") for start in STARTS]


@pytest.fixture
def study(serve, tmp_path):
    return Study(serve("--no-open", "--db", tmp_path / "games.db", command="study"))


def test_puzzles_have_the_answers_of_plain_minimax(run):
    puzzles = run.json("puzzles", "-", "--json", stdin=as_json_lines(ENDINGS))
    ranks = []
    for puzzle in puzzles:
        board = Board(puzzle["board"])
        values = {move: value_after(board, move) for move in board.legal_moves}
        best, played = max(values.values()), values[puzzle["played"]]
        assert sorted(puzzle["best"]) == sorted(move for move in values if values[move] == best)
        assert (puzzle["kind"], puzzle["loss"]) == ("exact", best - played)
        winners = sum(value > 0 for value in values.values())
        assert (puzzle["goal"] == "win") == (winners == len(puzzle["best"]))
        ranks.append((best >= 0 >= played, puzzle["loss"]))
    assert ranks == sorted(ranks, reverse=True) and ranks[0][0] and not ranks[-1][0]

    reviews = run.json("review", "-", "--json", stdin=as_json_lines(ENDINGS))
    turns = [m for review in reviews for m in review["moves"] if 0 <= m["score"] <= m["loss"] > 0]
    assert {move["board"] for move in turns} <= {puzzle["board"] for puzzle in puzzles}
    of_bo = run.json("puzzles", "-", "--json", "--player", "bo", stdin=as_json_lines(ENDINGS))
    assert [p["board"] for p in of_bo] == [p["board"] for p in puzzles if p["side"] == "white"]
    assert "Puzzle 1: " in run("puzzles", "-", stdin=as_json_lines(ENDINGS)).stdout


def test_an_estimated_puzzle_and_one_card_for_its_mirror_images(run):
    blunder = "f5f6d3f4g6h6f7g5h7c4f3"  # Only h5 saves the edge.
    games = [{"moves": turned(blunder, n), "black": "Ann", "white": f"Bo {n}"} for n in range(3)]
    puzzles = run.json("puzzles", "-", "--json", "--player", "Ann", stdin=as_json_lines(games))
    (puzzle,) = [puzzle for puzzle in puzzles if puzzle["number"] == 11]
    assert (puzzle["played"], puzzle["kind"], puzzle["times"]) == ("f3", "estimate", 3)
    losses = {value["move"]: puzzle["score"] - value["score"] for value in puzzle["values"]}
    assert sorted(losses) == sorted(Board(puzzle["board"]).legal_moves)
    assert all(
        (loss < 1.01) if move in puzzle["best"] else (loss > 1.99) for move, loss in losses.items()
    )


def test_review_takes_a_player(run):
    games = as_json_lines([ENDINGS[0], ENDINGS[1] | {"black": "Cy"}])
    (totals,) = run.json("review", "-", "--player", "ann", "--summary", "--json", stdin=games)
    assert (totals["player"], totals["games"]) == ("Ann", 1)
    assert "Di" in run("review", "-", "--player", "Di", stdin=games, status=2).stderr


def test_a_review_is_kept_and_turns_with_the_board(study, run):
    moves = "f5d6c3d3c4f4f6f3e3b4c5"
    study.add({"moves": moves})
    assert study("game", game=1)["review"] is None
    assert study("review", games=[1], level=4)["searched"] == 1
    assert study("review", games=[1], level=4)["searched"] == 0
    kept = study("game", game=1)["review"]
    (fresh,) = run.json("review", moves, "--level", 4, "--json")
    assert kept.keys() == fresh.keys() and kept["moves"][:10] == fresh["moves"][:10]
    mirrored = study("game", game=1, moves=turned(TIGER, 3))
    assert (mirrored["moves"], mirrored["ply"]) == (turned(moves, 3), 5)
    assert [(move["best"], move["loss"]) for move in mirrored["review"]["moves"]] == [
        (turned(move["best"], 3), move["loss"]) for move in kept["moves"]
    ]
    assert study("review", games=[1], level=5)["searched"] == 1


def test_from_a_weekends_games_to_cards_that_come_back(study, run, serve):
    study.add(*ENDINGS)
    assert study("me", name="ANN")["my_games"] == 12
    *reports, done = study.events({"action": "review"})
    assert [report["done"] for report in reports] == list(range(12))
    assert study("review") == {"total": 12, "searched": 0, "cards": 0}
    first, second, third, *rest = cards = study("cards")["cards"]
    assert len(cards) == done["cards"] and {card["side"] for card in cards} == {"black"}
    assert cards == run.json("puzzles", "--db", "games.db", "--json")

    assert study("grade", card=first["id"], right=True)["days"] == 2
    assert study("grade", card=second["id"], right=False)["days"] == 1
    study("drop", card=third["id"])
    assert study("cards")["cards"] == rest
    every = [card["id"] for card in study("cards", all=True)["cards"]]
    assert every == [card["id"] for card in (*rest, second, first)]
    assert (study("status")["cards"], study("status")["due"]) == (len(rest) + 2, len(rest))

    # Two days pass, in a copy of the database.
    lines = [json.loads(line) for line in study.export().splitlines()]
    for line in lines:
        for key in ("last_try", "due") if "progress" in line else ():
            line["progress"][key] -= 2 * 86_400
    text = "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines)
    run("db", "import", "-", "--db", "later.db", stdin=text)
    later = Study(serve("--no-open", "--db", run.folder / "later.db", command="study"))
    assert [card["id"] for card in later("cards")["cards"]][:2] == [first["id"], second["id"]]
    assert later("grade", card=first["id"], right=True)["days"] == 11


def test_repeated_mistakes_and_the_loss_by_phase(study):
    lines = [TIGER + "g5", "f5d6c4d3c3g5", turned(TIGER + "g5", 1), TIGER + "f4"]
    study.add(*({"moves": line, "black": str(n), "white": "Bo"} for n, line in enumerate(lines)))
    study.add(*ENDINGS)
    study("review", player="Bo", level=6)
    found = study("mistakes", player="Bo")
    (habit,) = found["repeats"]
    assert (habit["moves"], habit["played"], habit["best"]) == (TIGER, "g5", "f4")
    assert (habit["games"], habit["reached"]) == ([1, 2, 3], 4)
    opening, midgame, endgame = found["phases"]
    losses = [game["loss"]["white"] for game in study("games")["games"]]
    assert (opening["moves"], midgame["moves"]) == (12, 0) and endgame["loss"] == sum(losses[:12])


def test_the_drawn_moves_of_an_xot_game_are_nobodys_mistakes(study):
    study.add({"moves": TIGER + "g5f6f4e6f7", "white": "Bo", "event": "Zurich (XOT)"})
    study("review", player="Bo", level=6)
    found = study("mistakes", player="Bo")
    assert found["phases"][0]["moves"] == 1 and all(m["number"] > 8 for m in found["worst"])


def test_a_repertoire(study):
    replies = {"d6c3": 30, "f6e6": 10, "f4e3": 5}
    study.add(*({"moves": "f5" + r, "black": str(n)} for r in replies for n in range(replies[r])))
    study("add_line", moves=TIGER)
    lines = study("add_line", moves=turned("f5f6e6", 2))["lines"]
    assert [line["colour"] for line in lines] == ["black", "black"] and lines[0][
        "opening"
    ] == "Tiger"

    steps = [study("drill", colour="black", moves="f5") for _ in range(200)]
    drawn = Counter(step["reply"] for step in steps)
    assert drawn.keys() == {"d6", "f6"} and 115 < drawn["d6"] < 185
    assert steps[0]["gaps"] == [{"move": "f4", "games": 5}]
    left = study("drill", colour="black", moves="e6f4e3")
    assert (left["left"], left["expected"]) == (True, ["c3"])
    assert study("drill", colour="black", moves=TIGER)["done"]
    assert study("remove_line", line=lines[0]["id"])["lines"] == lines[1:]
    study("add_line", moves="f5f6")
    assert study("drill", colour="white", moves="")["reply"] == "f5"


def test_endgames_come_from_the_games(study):
    study("endgame", empties=10, status=404)
    study.add(*club_games(40))
    drawn = [study("endgame", empties=10) for _ in range(20)]
    assert len({endgame["board"] for endgame in drawn}) > 3
    for endgame in drawn:
        game, board = endgame["game"], Board(endgame["board"])
        assert Board(game["moves"][: 2 * game["ply"]]).text()[:64] == endgame["board"][:64]
        assert board.empties == 10 and len(board.legal_moves) > 1


def test_games_that_were_thrown_away(study):
    records = [(1, 2, THROWN_GAME, 27, 40), (1, 0, THROWN_GAME, 27, 32), (1, 2, GAME, 41, 41)]
    study.post(upload({"a.wtb": wthor(records), "a.jou": wthor_players("?", "Zoë", "Di")}))
    (game,) = study("thrown", player="Zoë")["games"]
    assert (game["id"], game["ply"], game["empties"], game["score"]) == (1, 36, 24, 16)

    start = Board(THROWN_GAME[:88])
    (added,) = study.add({"board": start.text(), "moves": THROWN_GAME[88:], "black": "Ann"})["ids"]
    assert study("thrown", player="Ann")["total"] == 0
    study("review", player="Ann")
    assert [game["id"] for game in study("thrown", player="Ann")["games"]] == [added]


def test_a_puzzle_lasts_as_long_as_one_of_its_games(study):
    study.add(*ENDINGS)
    study("me", name="Ann")
    study("review")
    study.add(ENDINGS[study("cards")["cards"][0]["game"]["id"] - 1] | {"white": "Cy"})
    study("review")
    cards = study("cards")["cards"]
    shared = next(card for card in cards if card["times"] == 2)
    due = study("grade", card=shared["id"], right=True)["due"]

    study("delete", game=shared["game"]["id"])
    (heir,) = [card for card in study("cards", all=True)["cards"] if card["id"] == shared["id"]]
    assert (heir["due"], heir["times"]) == (due, 1) and heir["game"]["id"] != shared["game"]["id"]
    study("delete", game=heir["game"]["id"])
    left = {card["id"] for card in study("cards", all=True)["cards"]}
    assert left == {card["id"] for card in cards if card["times"] == 1} != set()
    study("grade", status=404, card=shared["id"], right=True)
    status = study("status")
    assert status["games"] == status["reviewed"] == study("mistakes")["reviewed"] == 11

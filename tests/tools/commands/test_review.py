"""outflank review, in the terminal and as JSON."""

import json
import os
import re
import signal
import subprocess
from itertools import takewhile

import pytest

from outflank import Board
from positions import GAME, TIGER, WHITE_MUST_PASS, WIPEOUT, after_random_moves, random_game
from program import FIXTURES

QUICK = ["--depth", 2, "--exact-empties", 8, "--wld-empties", 10, "--threads", 1, "--hash", 1]


def review(run, game, *options):
    (result,) = run.json("review", game, "--json", *QUICK, *options)
    return result


def for_black(move, value):
    return value if move["side"] == "black" else -value


def negamax(board):
    if not board.legal_moves:
        return board.final_score().relative
    return max(value_of_move(board, move) for move in board.legal_moves)


def value_of_move(board, move):
    after = board.copy()
    after.push(move)
    return -negamax(after)


@pytest.mark.parametrize("game", [GAME, WIPEOUT, random_game(1)])
def test_solved_losses_add_up_to_the_final_score(run, game):
    result = review(run, game, "--no-book")
    moves, final = result["moves"], Board(game).final_score().black()
    assert [move["move"] for move in moves] == Board(game).move_stack
    assert all(move["loss"] >= 0 for move in moves)
    assert all((move["loss"] == 0) == (move["best"] == move["move"]) for move in moves)
    solved = list(takewhile(lambda move: move["kind"] == "exact", reversed(moves)))
    swing = -sum(for_black(move, move["loss"]) for move in solved)
    assert for_black(solved[-1], solved[-1]["score"]) + swing == final == result["final_score"]


def test_solved_values_are_those_of_a_plain_search(run):
    for move in review(run, GAME)["moves"]:
        board = Board(move["board"])
        empties = move["board"][:64].count("-")
        if move["move"] != "pass":
            kinds = (
                ["exact"] if empties <= 8 else ["wld"] if empties <= 10 and not move["loss"] else []
            )
            assert move["kind"] in (kinds or ["wld", "estimate", "book"])
        if empties <= 6:
            assert move["score"] == negamax(board) == value_of_move(board, move["best"])
            assert move["score"] - move["loss"] == value_of_move(board, move["move"])


def test_a_proved_result_is_shown_without_a_size(run):
    text = run("review", GAME, *QUICK, "--exact-empties", 0, "--wld-empties", 14).stdout
    rows = [line for line in text.splitlines() if " wld" in line]
    assert rows and all(re.search(r" (win|draw|loss) +(~\d+ +)?wld", row) for row in rows)


@pytest.mark.parametrize("seed", range(3))
def test_an_estimated_loss_comes_from_one_search_of_its_position(run, seed):
    plain = ["--no-book", "--eval", "classic", "--depth", 3, "--threads", 1]
    (result,) = run.json("review", random_game(seed), "--json", *plain)
    blamed = [move for move in result["moves"] if move["loss"] > 0]
    rows = "\n".join(move["board"] for move in blamed)
    replies = run.json("analyse", "-", "--json", "--multipv", 64, *plain, stdin=rows)
    assert len(blamed) > 10
    for move, reply in zip(blamed, replies, strict=True):
        scores = {line["move"]: line["score"] for line in reply["lines"]}
        best, played = scores[move["best"]], scores[move["move"]]
        if reply["kind"] == "wld":
            assert (move["kind"] == "wld") == ((best > 0, best < 0) != (played > 0, played < 0))
        else:
            assert (move["score"], move["loss"]) == pytest.approx((best, best - played), abs=0.011)


@pytest.mark.parametrize("limit", [[], ["--level", 12], ["--wld-empties", 14]], ids=str)
def test_a_late_move_is_solved_before_it_is_marked(run, limit):
    start = after_random_moves(1, 41)
    ending = "".join(move for move in Board(random_game(1)).move_stack[41:] if move != "pass")
    (result,) = run.json("review", f"{start.text()} {ending}", "--json", *limit)
    marked = [m for m in result["moves"] if m["loss"] >= 2 or m["number"] == result["turning_move"]]
    assert max(move["board"].count("-") for move in marked) > 17
    rows = "\n".join(move["board"] for move in marked)
    replies = run.json("solve", "-", "--json", "--multipv", 64, stdin=rows)
    for move, reply in zip(marked, replies, strict=True):
        played = next(line for line in reply["lines"] if line["move"] == move["move"])
        assert (move["kind"], move["loss"]) == ("exact", reply["score"] - played["score"])


def test_the_terminal_game_names_the_same_turn(run):
    (result,) = run.json("review", GAME, "--json", "--threads", 1)
    said = run("play", "--white", "human", "--load", GAME).stdout
    assert f"The game turned at move {result['turning_move']}: White played" in said


def test_the_result_turns_where_the_last_lead_changes_hands(run):
    result = review(run, GAME, "--no-book")
    ahead = [for_black(move, move["score"]) > 0 for move in result["moves"]]
    last_not_ahead = max(index for index, is_ahead in enumerate(ahead) if not is_ahead)
    turning = result["moves"][last_not_ahead]
    assert (turning["number"], turning["side"]) == (result["turning_move"], "white")


@pytest.mark.parametrize("seed", [0, 1, 79, 165, 193])
def test_no_clear_lead_of_the_loser_follows_the_turn(run, seed):
    (result,) = run.json("review", random_game(seed)[:72], "--json", "--depth", 2, "--hash", 1)
    side = 1 if result["final_score"] > 0 else -1
    leads = [m["number"] for m in result["moves"] if side * for_black(m, m["score"]) <= -2]
    assert result["turning_move"] is None or result["turning_move"] >= max(leads, default=0)


def test_the_book_gives_values_the_name_and_the_first_new_move(run):
    book = run.write_book(
        "book.json",
        {"moves": TIGER, "name": "Tiger", "score": 3},
        {"moves": "f5f6", "score": 1},
    )
    result = review(run, GAME[:20], "--book", book)
    assert (result["opening"], result["left_book"]) == ("Tiger", 6)
    assert [move["kind"] for move in result["moves"]] == ["book"] * 5 + ["estimate"] * 5
    second = result["moves"][1]
    assert (second["best"], second["score"], second["loss"]) == ("f6", -1, 2)
    assert all(move["loss"] >= 0 for move in result["moves"])
    assert review(run, GAME[:20], "--no-book")["left_book"] is None


def test_given_moves_are_nobodys_fault(run):
    result = review(run, GAME, "--skip", 8)
    assert [move["counted"] for move in result["moves"][7:9]] == [False, True]
    lost = sum(move["loss"] for move in result["moves"][8:] if move["side"] == "black")
    assert result["totals"]["black"]["loss"] == pytest.approx(lost)


def test_a_game_may_start_with_a_pass_or_have_no_moves(run):
    start = Board(WHITE_MUST_PASS).text()
    assert [move["move"] for move in review(run, f"{start} a7")["moves"]] == ["pass", "a7"]
    assert review(run, start)["moves"] == []
    assert "The last position is worth" in run("review", start, *QUICK).stdout


def test_the_terminal_gets_a_table_a_graph_and_a_verdict(run):
    text = run("review", FIXTURES / "games" / "playok.pgn", *QUICK).stdout
    assert text.startswith("Zoë - Ann, 2024.05.01: Black won by 18\n")
    rows = [line.split() for line in text.splitlines()]
    assert ["60", "White", "a6", "+18", "exact"] in rows
    for part in ("█", "Opening: ", "Left the book at move ", "The result turned at", "White lost"):
        assert part in text
    assert max(map(len, text.splitlines())) <= 80


def test_many_games_give_a_summary_of_each_player(run):
    games = [
        {"black": "Zoë", "white": "Ann", "moves": GAME},
        {"moves": "f5a1"},
        {"black": "Ann", "white": "Bob\x1b[2J", "moves": WIPEOUT},
    ]
    options = {"stdin": "\n".join(map(json.dumps, games)), "status": 2}
    first, second = run.json("review", "-", "--json", *QUICK, **options)
    assert second["moves"] == review(run, WIPEOUT)["moves"]
    ann, _, zoe = run.json("review", "-", "--json", "--summary", *QUICK, **options)
    assert (ann["player"], ann["games"], ann["wins"], ann["losses"]) == ("Ann", 2, 1, 1)
    lost = first["totals"]["white"]["loss"] + second["totals"]["black"]["loss"]
    assert ann["loss"] == pytest.approx(lost) and zoe["games"] == 1
    done = run("review", "-", *QUICK, **options)
    assert done.stdout.splitlines()[-3].split()[:4] == ["2", "1", "0", "1"]
    assert "\x1b" not in done.stdout and "stdin:2: game 2: move 2, a1" in done.stderr


def test_a_failed_review_leaves_the_old_page(run, tmp_path):
    run("review", "f5", *QUICK, "--html", "page.html")
    old = (tmp_path / "page.html").read_text()
    run("review", "f5a1", "--html", "page.html", status=2)
    assert [path.read_text() for path in tmp_path.iterdir()] == [old]
    assert "no/page.html" in run("review", GAME, "--html", "no/page.html", status=2).stderr


def test_the_page_is_written_even_if_nobody_reads_the_table(run, tmp_path):
    read_end, write_end = os.pipe()
    os.close(read_end)
    run.start("review", TIGER, WIPEOUT, *QUICK, "--html", "p.html", stdout=write_end).wait(300)
    os.close(write_end)
    assert [path.read_text().count('class="game"') for path in tmp_path.iterdir()] == [2]


def test_an_interrupt_prints_the_games_that_are_done_and_leaves_the_old_page(run, tmp_path):
    run("review", "f5", "f5d6", "f5f6", *QUICK, "--html", "p.html")
    old = (tmp_path / "p.html").read_text()
    arguments = [
        "review",
        Board(WIPEOUT).text(),
        TIGER,
        "--depth",
        60,
        "--json",
        "--html",
        "p.html",
    ]
    with run.start(*arguments, "--threads", 1, stdout=subprocess.PIPE) as process:
        first = process.stdout.readline()
        process.send_signal(signal.SIGTERM)
    assert process.returncode == 128 + signal.SIGTERM and json.loads(first)["final_score"] == 64
    assert (tmp_path / "p.html").read_text() == old

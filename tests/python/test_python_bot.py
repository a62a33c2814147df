"""outflank.run_bot, as a real process."""

import subprocess
import sys

import pytest

from outflank import Board
from positions import BLACK_MUST_PASS, squares

FIRST = "lambda board: board.legal_moves[0]"


@pytest.fixture
def bot(tmp_path):
    def write(function=FIRST):
        path = tmp_path / "bot.py"
        path.write_text(f"import outflank\noutflank.run_bot({function}, name='Fïrst bot')\n")
        return [sys.executable, str(path)]

    return write


def talk(words, *lines):
    typed = "".join(f"{line}\r\n" for line in lines)
    return subprocess.run(words, input=typed, capture_output=True, encoding="utf-8", timeout=120)


@pytest.mark.parametrize("dialect", ["nboard", "gtp"])
def test_it_passes_every_check(run, bot, dialect):
    spec = f"{dialect}:{' '.join(bot())}"
    (report,) = run.json("match", "--check", spec, "--json")
    assert [check for check in report["checks"] if check["result"] != "ok"] == []
    assert len(report["checks"]) > 10


def test_a_match_from_set_up_boards_between_its_two_protocols(run, bot, tmp_path):
    command = " ".join(bot("lambda board: (print('noise'), board.legal_squares()[-1])[1]"))
    (tmp_path / "openings.txt").write_text(Board("f5d6c3").text() + "\n")
    engines = [f"--engine=name={name},{name}:{command}" for name in ("nboard", "gtp")]
    run("match", *engines, "--games", 2, "--openings", "openings.txt", "--out", "match")
    first, second = run.games((tmp_path / "match" / "games.ggf").read_text())
    board = Board(first["board"])
    board.push_moves(first["moves"])
    assert board.is_game_over() and first["moves"] == second["moves"]


def test_scores_reach_nboard_and_a_bad_command_changes_nothing(bot):
    lines = ["nboard 2", "move f5//1", "move a1", "set game (;", "go", "hint 1", "analyze", "quit"]
    done = talk(bot("lambda board: (board.legal_moves[0], 1.5)"), *lines, "go")
    name, bad_move, bad_game, go, *rest = done.stdout.splitlines()
    assert name == "set myname F?rst bot" and go.startswith("=== D6/1.50/")
    assert bad_move.startswith("status error in 'move': move 2, a1, is not legal")
    assert bad_game.startswith("status error in 'set'")
    assert rest == ["search D6 1.50 0 1", "status", "analysis 1 -1.50", "analysis 0 1.50", "status"]


def test_passes_undo_and_bad_commands_in_gtp(bot):
    moves = [f"play {'bw'[ply % 2]} {move}" for ply, move in enumerate(squares(BLACK_MUST_PASS))]
    dialogue = {
        "play b a1": "? illegal move",
        "1 genmove w": "=1 a1",
        "undo": "= ",
        "2 genmove b": "=2 pass",
        "3 play w pass": "?3 illegal move",
        "time_left b soon 0": "? syntax error",
        "final_score": "? cannot score",
        "4": "?4 unknown command",
        "reg_genmove w": "= a1",
    }
    replies = talk(bot(), *moves, *dialogue).stdout.split("\n\n")[len(moves) : -1]
    starts = list(dialogue.values())
    assert [reply[: len(start)] for reply, start in zip(replies, starts, strict=True)] == starts


def test_a_wrong_answer_ends_the_bot_with_its_cause(bot):
    done = talk(bot("lambda board: 'a1'"), "genmove b")
    assert (done.returncode, done.stdout) == (1, "")
    assert "the bot's answer to Board(" in done.stderr and "a1, is not legal" in done.stderr

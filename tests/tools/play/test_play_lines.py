"""`outflank play` through a pipe."""

import re
import signal
import subprocess

import pytest

from outflank import Board
from positions import BLACK_MUST_PASS, WIPEOUT, squares

PEOPLE = ("play", "--white", "human")
QUICK = ("play", "--depth", 2, "--hash", 1)


def moves_on_leaving(output):
    return re.findall(r"^Moves: (.*)$", output, re.MULTILINE)[-1]


def test_a_move_shows_the_counts_the_flips_and_the_legal_replies(run):
    output = run(*PEOPLE, lines=["F5"])
    assert "Black plays f5. Black 4, White 1." in output
    assert "4  -  -  -  O  X  .  -  -\n5  -  -  -  X (X)[X] -  -\n" in output
    assert "White to move: f4 d6 f6" in output


def test_the_reversi_start_has_columns_and_white_first(run):
    output = run(*PEOPLE, "--start", "reversi")
    assert "4  -  -  .  X  O  -  -  -\n5  -  -  .  X  O  -  -  -\n" in output
    assert "White to move: c3 c4 c5 c6" in output


def test_the_computer_plays_itself_to_the_end(run):
    output = run(*QUICK, "--black", "computer", "--skill", 3, "--seed", 1)
    board = Board(moves_on_leaving(output))
    margin = board.final_score().black()
    winner = "Black" if margin > 0 else "White"
    assert (f"{winner} wins by {abs(margin):g}:" if margin else "a draw") in output
    assert re.search(r"The game turned at move \d+: \w+ played \w\d \(.*\) where \w\d", output)
    assert "Another game?" in output
    assert output == run(*QUICK, "--black", "computer", "--skill", 3, "--seed", 1)


def test_an_early_end_gives_the_empties_to_the_winner_and_offers_a_game(run):
    output = run(*PEOPLE, lines=[*squares(WIPEOUT), "a1", "yes", "f5"])
    assert "Black wins by 64: 13 discs to 0, and 51 empty to the winner." in output
    assert re.search(r"The game turned at move \d: White played", output)
    assert "Error: the game is over" in output
    assert moves_on_leaving(output) == "f5"
    assert moves_on_leaving(run(*PEOPLE, lines=[*squares(WIPEOUT), "no", "undo"])) == WIPEOUT


def test_a_pass_is_announced_and_undone_with_its_move(run):
    output = run(*PEOPLE, "--load", BLACK_MUST_PASS[:-2], lines=["b7", "undo"])
    assert "Black has no move and passes." in output
    assert moves_on_leaving(output) == BLACK_MUST_PASS[:-2]


def test_undo_takes_back_the_reply_too(run):
    output = run(*QUICK, lines=["f5", "undo", "d3"])
    assert re.search(r"Took back f5 \w\d\.", output)
    assert re.fullmatch(r"d3\w\d", moves_on_leaving(output))


def test_before_shows_the_old_board_and_changes_nothing(run):
    output = run(*QUICK, lines=["f5", "before"])
    assert output.count("5  -  -  -  X (X)[X] -  -") == 2
    assert "The board before White's move" in output
    assert len(moves_on_leaving(output)) == 4


def test_a_hint_is_the_best_move_whatever_the_skill(run, ask):
    game = moves_on_leaving(run(*QUICK, "--black", "computer", "--skill", 5, "--seed", 2))
    board = next(b for n in range(100, 110, 2) if not (b := Board(game[:n])).must_pass())
    (solved,) = ask([{"board": board.text()}])
    output = run(*PEOPLE, "--skill", 0, "--load", board.text(), lines=["hint"])
    score = f"{solved['score']:+g}" if solved["score"] else "a draw"
    assert f"Hint: {solved['move']}, {score} for {board.turn.title()}." in output


def test_swapping_sides_makes_the_computer_move(run):
    output = run(*QUICK, lines=["swap"])
    assert "Black is the computer; White is human." in output
    assert len(moves_on_leaving(output)) == 2


@pytest.mark.parametrize(
    ("lines", "name"),
    [
        (["depth 3"], "depth 3"),
        (["skill 4", "level 3"], "level 3"),
        (["preset morita", "skill 4"], "skill 4"),
        (["preset NASCOM", "depth 9"], "nascom, depth 6"),
    ],
)
def test_the_opponent_changes_in_mid_game(run, lines, name):
    assert f"O White  3  Outflank ({name})" in run(*QUICK, lines=[*lines, "f5"])


@pytest.mark.parametrize("start", ["standard", "reversi"])
def test_a_saved_game_loads_again(run, tmp_path, start):
    first = "f5" if start == "standard" else "c4"
    saved = run(*PEOPLE, "--start", start, lines=[first, 'save "my game.ggf"'])
    assert (tmp_path / "my game.ggf").read_text().startswith("(;GM[Othello]")
    assert moves_on_leaving(run(*PEOPLE, lines=["load my game.ggf"])) == moves_on_leaving(saved)


def test_saving_spares_a_file_that_is_not_one_game(run, tmp_path):
    for text in ("My notes\n", "f5d6\nf5f6\n"):
        (tmp_path / "kept").write_text(text)
        assert "choose another name" in run(*PEOPLE, lines=["f5", "save kept"])
        assert (tmp_path / "kept").read_text() == text


def test_a_position_is_typed_as_eight_rows(run):
    rows = ["XO------", "o o", *["- - - - - - - -"] * 6, "xo......"]
    output = run(*PEOPLE, lines=["setup", *rows, "nobody", "black", "c1"])
    assert "Error: row 2 needs 8 cells" in output
    assert "Error: the side to move is black or white" in output
    assert "Black plays c1. Black 4, White 1.\nWhite has no move and passes." in output


def test_a_printed_board_can_be_pasted_back(run):
    diagram = run(*PEOPLE, "--load", "f5d6").split("\n\n")[-1].splitlines()[:9]
    output = run(*PEOPLE, lines=["setup black", *diagram])
    assert moves_on_leaving(output) == Board("f5d6").text()


def test_a_cancelled_setup_keeps_the_game(run):
    assert moves_on_leaving(run(*PEOPLE, lines=["f5", "setup", "X" * 8, "cancel", "d6"])) == "f5d6"


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("a1", "a1, is not legal for White; legal: d6 f4 f6"),
        ("pass", "not legal"),
        ("z9", "neither a move nor a command"),
        ("skill 11", "0 to 10"),
        ("depth", "type depth N"),
        ("preset zx81", "presets: vic20"),
        ("white robot", "human or computer"),
        ("load missing.ggf", "missing.ggf"),
        ("load f5a1", "a1"),
        ("save no/such/folder.ggf", "no/such/folder.ggf"),
        ("new chess", "standard or reversi"),
        ("\x1b[2J\x07", "neither a move nor a command"),
        ("f5\x00", "not UTF-8 text"),
        pytest.param("x" * 2_000_000, "longer than", id="long line"),
    ],
)
def test_bad_input_is_explained_and_costs_nothing(run, line, reason):
    output = run(*PEOPLE, lines=["f5", line, "d6"])
    (error,) = re.findall(r"^Error: .*", output, re.MULTILINE)
    assert reason in error
    assert "\x1b" not in output
    assert moves_on_leaving(output) == "f5d6"


@pytest.mark.parametrize("script", [b"\xef\xbb\xbff5\r\n\r\n D6 \r\n", b"f5\r# note\rd6"])
def test_a_script_reads_however_it_was_saved(run, script):
    assert moves_on_leaving(run(*PEOPLE, lines=script)) == "f5d6"


def test_an_interrupt_in_a_long_search_keeps_the_game(outflank_bin, run, tmp_path):
    words = [outflank_bin, "play", "--depth", "60", "--no-book", "--load", "f5"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, cwd=tmp_path, text=True) as process:
        next(line for line in process.stdout if line.startswith("White to move"))
        process.send_signal(signal.SIGINT)
        assert "--load outflank-game.ggf" in process.stdout.read()
    assert process.returncode == 130
    assert moves_on_leaving(run(*PEOPLE, "--load", "outflank-game.ggf")) == "f5"

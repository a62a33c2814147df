"""`edax -solve`, read as the wrappers that were written for Edax read it."""

import re

import pytest

from outflank import Board
from positions import BLACK_MUST_PASS, WIPEOUT, random_board
from protocol_support import MIDGAME, value_after

RULE = "------+-----+--------------+-------------+----------+---------------------"


def best_value(board):
    return max(value_after(board, move) for move in board.legal_moves)


@pytest.fixture
def solve(run, tmp_path):
    def solve_lines(lines, *flags):
        (tmp_path / "a.obf").write_text("\n".join(lines))
        return run("edax", "-solve", "a.obf", "-n", 1, "-h", 18, *flags)

    return solve_lines


def rows_of(done):
    return [line.partition("|")[2] for line in done.stdout.splitlines()[2:] if "|" in line]


def test_the_table_as_python_edax_reads_it(solve):
    boards = [random_board(seed, 6 + seed % 2) for seed in range(4)]
    lines = solve(board.text() for board in boards).stdout.split("\n")
    nodes = 0
    for number, (board, line) in enumerate(zip(boards, lines[2:-4], strict=True), 1):
        index, row = line.split("|")
        assert (int(index), int(row[:6])) == (number, board.empties)
        assert row[7:11] == f" {best_value(board):+03}"
        assert re.fullmatch(r" +0:\d\d\.\d{3}", row[12:27])
        assert re.fullmatch(r" *\d*", row[42:52])
        nodes += int(row[28:41])
        assert row[53].islower() == board.text().endswith("X")
        assert value_after(board, row[53:55].lower()) == best_value(board)
    assert re.fullmatch(rf"a.obf: {nodes} nodes in  0:\S+( \( *\d+ nodes/s\)\.)?", lines[-3])


def test_one_board_at_a_time_as_flippy_sends_them(start):
    peer = start("edax", "-solve", "/dev/stdin", "-level", 4, "-verbose", 3)
    for board in (random_board(1, 7), Board(MIDGAME)):
        peer.send(board.text() + ";")
        assert peer.until(RULE)[-2].startswith(" depth|")
        row = [line for line in peer.until(RULE)[:-1] if line.strip()][-1]
        assert int(row.split()[0]) == (7 if board.empties == 7 else 4)
        assert board.empties > 7 or int(row.split()[1]) == best_value(board)
        for name in row[53:].lower().split():
            board.push("pass" if name == "ps" else name)


def test_the_third_line_as_ruversi_reads_it(run, tmp_path):
    board = random_board(3, 7)
    (tmp_path / "one.obf").write_text(board.text() + "\n")
    line = run("edax", "--solve", "one.obf", "--eval-file", "no.dat").stdout.splitlines()[2]
    assert int(re.search(r"[-+]\d\d", line)[0]) == best_value(board)
    assert value_after(board, re.search(r"[a-zA-Z]\d", line)[0].lower()) == best_value(board)


@pytest.mark.parametrize(
    ("level", "empties", "depth"),
    [
        (0, 3, "0"),
        (1, 2, "2"),
        (1, 3, "1"),
        (7, 14, "14"),
        (7, 15, "7"),
        (11, 21, "21"),
        (11, 22, "22@98%"),
        (11, 25, "11@73%"),
    ],
)
def test_a_level_solves_where_edax_s_does(solve, level, empties, depth):
    (row,) = rows_of(solve([random_board(4, empties).text()], "-l", level))
    assert row[:6].strip() == depth


def test_passes_finished_games_and_bad_lines(solve):
    done = solve([Board(BLACK_MUST_PASS).text(), "X" * 40, Board(WIPEOUT).text()], "-l", 2)
    passes, finished = rows_of(done)
    assert passes[53:55] == "ps"
    assert (finished[:11], finished[53:].strip()) == ("   51   -64", "")
    assert "WARNING: a.obf:2" in done.stderr


def test_a_score_that_differs_from_the_file_s_is_noted(solve):
    board = random_board(3, 7)
    value = best_value(board)
    move = max(board.legal_moves, key=lambda move: value_after(board, move))
    right, wrong = rows_of(solve(f"{board.text()}; {move}:{value + off:+};" for off in (0, 2)))
    assert "Erroneous" not in right
    assert wrong.endswith(f"Erroneous score: {value + 2:+} expected")


def test_a_missing_file_and_an_unknown_flag(run):
    assert "none.obf" in run("edax", "-solve", "none.obf", status=1).stderr
    assert "WARNING" in run("edax", "-solve", ".", status=1).stderr
    assert '"-colour" is not a flag' in run("edax", "-colour", "blue", status=0).stderr

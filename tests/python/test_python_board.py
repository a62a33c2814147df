"""The rules and notations of outflank.Board."""

import copy
import pickle
from xml.etree import ElementTree

import pytest

from outflank import BLACK, PASS, WHITE, Board, IllegalMoveError, InputError, Limit, Move, Score
from positions import BLACK_MUST_PASS, TIGER, WHITE_MUST_PASS, WIPEOUT, after_random_moves
from program import FIXTURES

START = "-" * 27 + "OX------XO" + "-" * 27 + " X"


def perft(board, depth):
    moves = board.legal_moves
    if depth == 1 or not moves:
        return len(moves) or 1
    total = 0
    for move in moves:
        board.push(move)
        total += perft(board, depth - 1)
        board.pop()
    return total


def test_the_start():
    board = Board()
    assert (board.text(), board.turn, board.empties) == (START, BLACK, 60)
    assert board.legal_moves == ["c4", "d3", "e6", "f5"]
    assert [board.color_at(square) for square in ("d4", "E4", "a1")] == [WHITE, BLACK, None]
    assert (board.result(), board.final_score()) == (None, None)


def test_perft():
    assert [perft(Board(), depth) for depth in range(1, 7)] == [4, 12, 56, 244, 1396, 8200]


def test_the_rules_are_the_engines(engine):
    for seed in range(6):
        board = after_random_moves(seed, 80)
        assert board.final_score() == engine.analyse(board.transcript()).score
        while board.move_stack:
            board.pop()
            info = engine.analyse(
                board, Limit(depth=1, wld_empties=0, exact_empties=0), multipv=60, book=False
            )
            assert sorted(line.move for line in info.lines) == board.legal_moves


def test_a_forced_pass_is_the_only_legal_move():
    board = Board(BLACK_MUST_PASS)
    assert (board.turn, board.must_pass(), board.legal_moves) == (BLACK, True, [PASS])
    with pytest.raises(IllegalMoveError, match="a1, is not legal for Black; legal: pass"):
        board.push("a1")
    board.push("PA")
    assert " ".join(board.legal_moves) == "a1 b2 c2 d2 e2 f6 g1 g2 g3 g4 g6 g7 h5"
    assert board.pop() == "pass"
    assert board == Board(BLACK_MUST_PASS)


@pytest.mark.parametrize("ending", ["a7", "PAa7", "PSa7", " pass A7", " -- a7"])
def test_passes_may_be_spelled_or_left_out(ending):
    board = Board(WHITE_MUST_PASS + ending)
    assert board.move_stack[-2:] == ["pass", "a7"]
    assert board.transcript() == WHITE_MUST_PASS + "a7"


@pytest.mark.parametrize(
    ("moves", "message"),
    [
        ("f5pad6", "move 2, pass, is not legal for White; legal: d6 f4 f6"),
        ("f5d6a1", "move 3, a1, is not legal for Black; legal: c3 c4 c5 c6 c7"),
        ("f5f5", "move 2, f5, is not legal"),
        (WIPEOUT + "a1", "move 10, a1, comes after the end"),
        ("f5 z9", "move 2, .z9., is not a square"),
        ("f5 d10", "move 2, .d10., is off the board"),
        (START, "this is a board"),
        ("12345", "is not a square"),
        ("f5\udcff", "move 2"),
        (["f5", 65], "65 is not a square"),
        (["f5", -1], "-1 is not a square"),
        (["f5", 43.0], "43.0 is not a square"),
        (["f5", None], "is the game over"),
    ],
)
def test_a_bad_list_names_its_fault_and_changes_nothing(moves, message):
    board = Board()
    with pytest.raises(InputError, match=message):
        board.push_moves(moves)
    assert (board.text(), board.move_stack) == (START, [])


def test_a_game_that_ends_early_gives_the_winner_the_empty_squares():
    board = Board(WIPEOUT)
    assert (board.is_game_over(), board.legal_moves, board.result()) == (True, [], "B+64")
    assert board.final_score() == Score(-64, WHITE)
    assert Board("X" * 31 + "O" * 33 + " X").result() == "W+2"
    assert Board("X" + "-" * 62 + "O O").result() == "0"


@pytest.mark.parametrize("blank", [" ", ""])
def test_a_pasted_list(blank):
    text = "1. F5 f4 2. F3 g4 3. H3 f6 4. G5 g6 5. E6 h6 6. H5 e7 7. E3 d2"
    board = Board(text.replace(" ", blank))
    assert (board.turn, board.count(BLACK), board.count("white")) == (BLACK, 6, 12)
    assert board.legal_moves == ["c4", "d3", "d7", "f7", "g7", "h7"]
    assert Board(f"\ufeff{text}\r\n37-27\r\n") == Board(board.move_stack) == board


def test_a_board_reads_back_in_each_spelling():
    board = after_random_moves(1, 21)
    cells = board.text()[:64]
    rows = "\r\n".join(cells[start : start + 8] for start in range(0, 64, 8))
    spellings = [board.text(), f"{board.text()}; A2:+38;", f"{rows}\nWhite to move", str(board)]
    spellings.append(board.text().lower().replace("x", "*").replace("-", "."))
    assert [Board(text) for text in spellings] == [board] * 5


CELLS = Board("f5d6c3").text()[:64]
SPELLINGS = [
    *(
        "f5d6c3",
        "F5 D6 C3",
        "1. f5 d6 2. c3",
        "f5,d6;c3",
        "f5–d6–c3",
        "ｆ５ｄ６ｃ３",
        "\ufefff5d6c3\r\n",
    ),
    *("f5 {the usual} d6 c3 # and so on", "f5d6c3 37-27", "['f5', 'd6', 'c3']"),
    *(f"{CELLS} O", f"{CELLS}w", f"{CELLS} O; d3:+0;", f"{CELLS} O".replace("O", "0")),
    *(f"{Board('f5').text()} d6c3", str(Board("f5d6c3")), "8/8/3P4/3Ppp2/3pp3/2p5/8/8 w - - 0 1"),
    f"(;GM[Othello]TY[8]BO[8 {START.replace('X', '*')}]B[F5]W[D6]B[C3//1.5];)",
    *('[Event "Club"]\n1. F5 D6 2. C3', '{"moves": "f5d6c3"}'),
]
MISSPELLINGS = [
    "f5d6a1",
    "f5 d6 z9",
    "f5d10",
    "hello",
    CELLS,
    f"{CELLS[1:]} O",
    "8/8/8/8/8 b",
    "(;",
]


@pytest.mark.parametrize("text", SPELLINGS)
def test_board_the_engine_and_the_program_read_the_same_spellings(run, engine, text):
    (reply,) = run.json("analyse", "--json", "--depth", 1, "--no-book", "--", text)
    assert Board(text).text() == reply["board"] == f"{CELLS} O"
    assert engine.analyse(text, Limit(depth=1), book=False).score.relative == reply["score"]


@pytest.mark.parametrize("text", MISSPELLINGS)
def test_and_refuse_the_same(run, engine, text):
    run("analyse", "--", text, status=2)
    for read in (Board, engine.analyse):
        with pytest.raises(InputError):
            read(text)


def test_an_opening_by_its_name(engine):
    assert Board(" tiger ").transcript() == TIGER
    assert engine.analyse("Tiger").pv == engine.analyse(TIGER).pv
    with pytest.raises(InputError, match="more than one game"):
        Board('{"moves": "f5"}\n{"moves": "d3"}')


def test_moves_as_numbers_and_keys():
    board = Board()
    assert board.legal_squares() == [19, 26, 37, 44]
    board.push(37)
    assert (board.move_stack, Move(37), Move(64)) == (["f5"], "f5", PASS)
    assert (Board(BLACK_MUST_PASS).legal_squares(), Board(WIPEOUT).legal_squares()) == ([64], [])
    firsts = [Board([move]) for move in Board().legal_squares()]
    assert len({board.key() for board in firsts}) == 4
    assert len({board.key(symmetric=True) for board in firsts}) == 1
    assert Board("f5d6c3d3c4").key() == Board("f5d6c4d3c3").key()
    assert Board().key() != Board(START.translate(str.maketrans("XO", "OX"))).key()


class NotedBoard(Board):
    def __init__(self, note=""):
        super().__init__("f5")
        self.note = note


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_a_subclass_pickles_with_its_attributes(protocol):
    twin = pickle.loads(pickle.dumps(NotedBoard("mine"), protocol))
    assert (type(twin), twin.note, twin.pop(), twin) == (NotedBoard, "mine", "f5", Board())


@pytest.mark.parametrize("version", [1, 2])
def test_stored_pickles_open(version):
    start, passed, set_up = pickle.loads((FIXTURES / f"boards-v{version}.pickle").read_bytes())
    assert (start, start.move_stack) == (Board(), [])
    assert (passed.pop(), passed.transcript()) == (PASS, BLACK_MUST_PASS)
    assert (set_up.root(), set_up.move_stack, set_up) == (Board("f5"), ["d6"], Board("f5d6"))


def test_copies_are_independent():
    board = Board("f5d6")
    for twin in (board.copy(), copy.copy(board), pickle.loads(pickle.dumps(board))):
        assert twin.pop() == "d6"
        assert (twin, board.transcript()) == (Board("f5"), "f5d6")
    with pytest.raises(IndexError):
        board.root().pop()


def test_moves_and_scores():
    assert (str(Move("F5")), Move("f5").square, PASS.square) == ("f5", 37, None)
    score = Score(2.5, WHITE)
    assert (score.black(), score.white(), score.pov("black")) == (-2.5, 2.5, -2.5)
    assert float(score) == 2.5
    assert str(Score(0.0, WHITE).black()) == "0.0"


def test_the_drawing_shows_discs_legal_moves_and_the_last_move():
    circles = ElementTree.fromstring(Board("f5")._repr_svg_()).findall("{*}circle")

    def squares(role, fill=None):
        return sorted(
            "abcdefgh"[int(c.get("cx")) // 40 - 1] + str(int(c.get("cy")) // 40)
            for c in circles
            if c.get("class") == role and fill in (None, c.get("fill"))
        )

    assert squares("disc", "#111") == ["d5", "e4", "e5", "f5"]
    assert squares("disc", "#f6f6f6") == ["d4"]
    assert (squares("legal"), squares("last")) == (["d6", "f4", "f6"], ["f5"])

"""NBoard: what its window accepts, commands in mid-search, clocks and learning."""

import json
import re

import pytest

from outflank import Board
from positions import BLACK_MUST_PASS, random_board
from protocol_support import MIDGAME, ggf, value_after

MOVE = r"(?:[A-H][1-8]|PA)"
SCORE = r"-?\d+\.\d\d"
ACCEPTED = re.compile(
    rf"set myname \w+|status( [ -~]+)?|pong \d+|learned|nodestats \d+ [\d.]+|analysis \d+ {SCORE}"
    rf"|=== {MOVE}/{SCORE}/[\d.]+|(search|book) {MOVE}(-{MOVE})* {SCORE} \d+ \d+(%W?|@\d\d%)?"
)


def answer(engine, *commands):
    """All that is said up to the end of a `go` or a `hint`, in a form that the window takes."""
    engine.send(*commands)
    lines = [engine.line()]
    while not (lines[-1].startswith("===") if commands[-1] == "go" else lines[-1] == "status"):
        lines.append(engine.line())
    assert [line for line in lines if not ACCEPTED.fullmatch(line)] == []
    return lines


def chosen(lines):
    return lines[-1][4:6].lower().replace("pa", "pass")


def hints(lines):
    """The last score and depth of each move, as the window keeps them."""
    found = (line.split() for line in lines if line.startswith(("search", "book")))
    return {pv[:2].lower(): (float(score), depth) for _, pv, score, _, depth in found}


def test_a_whole_game_with_hints(talk):
    engine = talk()
    engine.send("nboard 2", f"set game {ggf('', 'TI[5:00]')}", "set depth 3")
    assert engine.until("status") == ["set myname Outflank", "status"]
    board = Board()
    while not board.is_game_over():
        assert {move.replace("pa", "pass") for move in hints(answer(engine, "hint 2"))} <= set(
            board.legal_moves
        )
        lines = answer(engine, "ping 5", "go")
        assert lines[0] == "pong 5"
        board.push(chosen(lines))
        engine.send(f"move {lines[-1][4:]}")
    engine.send("analyze")
    values = [line.split()[1:] for line in engine.rest() if line.startswith("analysis")]
    assert [int(ply) for ply, _ in values] == list(range(len(board.move_stack), -1, -1))
    assert {float(value) for _, value in values[:8]} == {board.final_score().black()}


def test_a_pass_at_the_end_of_the_game_text_counts(start):
    game = ggf(BLACK_MUST_PASS).replace(";)", "B[PA//3.107];)")
    move = chosen(answer(start(), f"set game {game}", "go"))
    assert move in Board(BLACK_MUST_PASS + "pa").legal_moves


def test_symmetric_moves_get_one_score(start):
    found = hints(answer(start("--no-book"), "set depth 7", "hint 4"))
    assert set(found) == {"d3", "c4", "f5", "e6"}
    assert len(set(found.values())) == 1


@pytest.mark.parametrize("seed", range(3))
def test_go_plays_the_top_hint(start, seed):
    game = f"set game {ggf(random_board(seed, 40).transcript())}"
    shown = [line for line in answer(start(), game, "set depth 6", "hint 1") if "search" in line]
    assert chosen(answer(start(), game, "set depth 6", "go")) == shown[-1][7:9].lower()


def nodes_of_go(engine, moves):
    lines = answer(engine, f"set game {ggf(moves)}", "go")
    return next(int(line.split()[1]) for line in lines if line.startswith("nodestats"))


def test_the_table_lasts_for_one_game(start):
    game = random_board(1, 40).transcript()
    fresh = nodes_of_go(start("--depth", 8), game)
    engine = start("--depth", 8)
    nodes_of_go(engine, game)
    assert nodes_of_go(engine, game) == fresh
    assert nodes_of_go(engine, "") == 0  # A new game may begin in the book.
    assert nodes_of_go(engine, game) == fresh

    nodes_of_go(engine, game[:-2])
    assert nodes_of_go(engine, game) != fresh


@pytest.mark.parametrize("count", [1, 64])
def test_a_proved_win_or_loss_claims_no_more_than_is_proved(start, count):
    engine = start("--depth", 1, "--exact-empties", 0, "--wld-empties", 7)
    for seed in range(12):
        board = random_board(seed, 7)
        found = hints(answer(engine, f"set game {ggf(board.transcript())}", f"hint {count}"))
        proved = {move: score for move, (score, depth) in found.items() if depth == "100%W"}
        assert proved
        for move, score in proved.items():
            true = value_after(board, move.replace("pa", "pass"))
            assert 2 <= score <= true or true <= score <= -2 or score == true == 0


def test_a_move_has_the_proved_margin_and_an_analysis_the_exact_one(start):
    engine = start("--depth", 1, "--exact-empties", 0, "--wld-empties", 7)
    for seed in range(12):
        board = random_board(seed, 7)
        true = max(value_after(board, move) for move in board.legal_moves)
        lines = answer(engine, f"set game {ggf(board.transcript())}", "go")
        score = float(lines[-1].split("/")[1])
        assert 2 <= score <= true or true <= score <= -2 or score == true == 0
        engine.send("analyze")
        first = next(line for line in engine.until("analysis 0 ") if line.startswith("analysis"))
        assert float(first.split()[2]) == (true if board.turn == "black" else -true)
        assert engine.line() == "status"


def test_only_proofs_say_100_percent(start):
    engine = start("--depth", 2, "--exact-empties", 7, "--wld-empties", 10)

    def hints_at(board):
        return hints(answer(engine, f"set game {ggf(board.transcript())}", "hint 64"))

    board = random_board(1, 7)
    assert hints_at(board) == {m: (value_after(board, m), "100%") for m in board.legal_moves}
    assert {depth for _, depth in hints_at(random_board(1, 10)).values()} == {"100%W"}
    assert {depth for _, depth in hints_at(random_board(1, 11)).values()} == {"2"}


def test_ping_ends_a_hint_that_shows_progress(talk):
    engine = talk("--no-book")
    engine.send("nboard 2", "set depth 60", "hint 1")
    engine.until("search")
    engine.send("ping 7")
    engine.until("pong 7")
    assert engine.rest() == []


def test_a_stopped_go_moves_before_the_pong(talk):
    engine = talk("--no-book")
    engine.send("set depth 60", "go", "ping 1")
    assert chosen(engine.until("pong 1")[:-1]) in Board().legal_moves


def test_lines_after_a_pong_are_about_the_new_board(talk):
    engine = talk("--no-book", "--threads", 2)
    boards = [Board("f5"), Board("c4")]  # They share no move.
    engine.send("set depth 60")
    current, shown = None, 0
    for batch in range(0, 1000, 50):
        for ping in range(batch, batch + 50):
            engine.send(f"set game {ggf(boards[ping % 2].transcript())}", f"ping {ping}", "hint 4")
        for line in engine.until(f"pong {batch + 49}"):
            if line.startswith("pong"):
                current = boards[int(line[5:]) % 2]
            elif line.startswith("search"):
                shown += 1
                assert line[7:9].lower() in current.legal_moves
    assert shown > 0


def test_go_counts_the_time_already_used(start):
    game = ggf(MIDGAME, "TI[10:00:00]").replace("B[F5]", "B[F5//35999.8]")
    lines = answer(start("--no-book"), "nboard 2", f"set game {game}", "set depth 60", "go")
    assert chosen(lines) in Board(MIDGAME).legal_moves


def test_it_answers_at_once_while_it_ponders(start):
    engine = start("--no-book", "--ponder", "--movetime", 0.02)
    board = Board()
    for ping in range(6):
        lines = answer(engine, f"set game {ggf(board.transcript())}", f"ping {ping}", "go")
        assert lines[0] == f"pong {ping}"
        board.push(chosen(lines))
    assert engine.rest() == []


def test_learn_writes_only_a_local_book(start, serve, tmp_path):
    book = tmp_path / "book.json"
    book.write_text(empty := '{"format": "outflank-book", "version": 1, "lines": []}')
    commands = "nboard 2", "set depth 2", f"set game {ggf(MIDGAME)}", "learn"

    remote = serve("--book", book).connect()
    remote.send(*commands)
    remote.until("learned")
    assert book.read_text() == empty

    local = start("--book", book)
    local.send(*commands)
    local.until("learned")
    scores = {line["moves"]: line.get("score") for line in json.loads(book.read_text())["lines"]}
    assert scores[MIDGAME] is not None
    assert any(
        line.startswith("book") for line in answer(local, f"set game {ggf('f5f6')}", "hint 1")
    )


def test_learn_leaves_a_broken_book_alone(start, tmp_path):
    book = tmp_path / "book.json"
    book.write_text('{"format": "outflank-book", "version": 1, "lines": []}')
    engine = start("--book", book)
    engine.send("set depth 1", f"set game {ggf(MIDGAME)}", "ping 1")
    engine.until("pong")
    book.write_text(cut := '{"format": "outflank-book", "vers')
    engine.send("learn")
    assert any(
        "error in 'learn'" in line and "book.json" in line for line in engine.until("learned")
    )
    assert book.read_text() == cut

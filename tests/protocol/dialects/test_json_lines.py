"""JSON lines: requests, proofs, progress, stops, and the life of the process."""

import itertools
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from outflank import Board
from positions import WHITE_MUST_PASS, random_board
from protocol_support import ENDLESS, MIDGAME, PATIENCE, value_after


def essence(reply):
    return reply["move"], reply["score"], reply["nodes"]


def test_a_reply_ranks_its_lines(talk):
    reply = talk().ask(id="a", moves=MIDGAME, depth=5, multipv=3, book=False)
    assert (reply["id"], reply["side"], reply["kind"], reply["depth"]) == (
        ("a", "black", "estimate", 5)
    )
    assert reply["lines"][0].items() <= reply.items()
    scores = [line["score"] for line in reply["lines"]]
    assert scores == sorted(scores, reverse=True)
    assert len({line["move"] for line in reply["lines"]}) == 3
    for line in reply["lines"]:
        assert line["pv"][0] == line["move"]
        Board(MIDGAME).push_moves(line["pv"])


def test_every_spelling_of_a_position_gets_one_answer(start):
    engine = start("--depth", 4)
    board = Board(WHITE_MUST_PASS + "a7")
    spellings = [
        *({"moves": WHITE_MUST_PASS + tail} for tail in ("a7", "PAa7", "PSa7", " pass A7")),
        {"moves": board.move_stack},
        {"board": board.text()},
        {"board": Board(WHITE_MUST_PASS).text(), "moves": "a7"},
    ]
    assert len({essence(engine.ask(**keys)) for keys in spellings}) == 1


def test_a_pasted_list(start):
    pasted = "1. F5 f4 2. F3 g4 3. H3 f6 4. G5 g6 5. E6 h6 6. H5 e7 7. E3 d2"
    reply = start().ask(moves=pasted, depth=1, multipv=64)
    assert reply["side"] == "black"
    assert {line["move"] for line in reply["lines"]} == {"d3", "c4", "d7", "f7", "g7", "h7"}


def test_a_pass_has_the_value_of_the_position_after_it(start):
    boards = (random_board(seed, 7) for seed in itertools.count())
    next_boards = (Board([*b.move_stack, move]) for b in boards for move in b.legal_moves)
    board = next(filter(Board.must_pass, next_boards))
    reply = start().ask(board=board.text())
    assert (reply["move"], reply["kind"]) == ("pass", "exact")
    assert reply["score"] == value_after(board, "pass")


def test_an_estimate_is_never_called_a_proof(start):
    engine = start()
    board = random_board(3, 16).text()
    exact = engine.ask(board=board, depth=16)
    assert exact["kind"] == "exact"
    assert essence(engine.ask(board=board, exact_empties=16))[1] == exact["score"]
    sign = engine.ask(board=board, wld_empties=16)
    assert sign["kind"] == "wld"
    assert (sign["score"] > 0, sign["score"] < 0) == (exact["score"] > 0, exact["score"] < 0)
    assert engine.ask(board=board, depth=4)["kind"] == "estimate"
    assert engine.ask(board=board, nodes=50)["kind"] == "estimate"
    assert engine.ask(board=random_board(3, 30).text(), movetime=0.001)["kind"] == "estimate"


def test_root_moves_limit_the_choice(start):
    allowed = Board(MIDGAME).legal_moves[-2:]
    reply = start().ask(moves=MIDGAME, depth=3, multipv=5, root_moves=allowed)
    assert sorted(line["move"] for line in reply["lines"]) == allowed


def test_answers_depend_on_the_request_alone(talk):
    engine = talk("--depth", 6)
    boards = [random_board(seed, 14 + 4 * seed).text() for seed in range(8)]
    forwards = [essence(engine.ask(board=board)) for board in boards]
    assert [essence(engine.ask(board=board)) for board in reversed(boards)] == forwards[::-1]


def test_progress_and_stop(talk):
    engine = talk()
    engine.post(ENDLESS, id=1, progress=True)
    engine.post(ENDLESS, id=2)
    assert engine.reply()["final"] is False
    for stopped in (2, 1):  # The second has not even started.
        engine.post({"action": "stop", "id": stopped})
        while (reply := engine.reply()).get("final") is False:
            assert reply["id"] == 1
        assert (reply["id"], reply["stopped"]) == (stopped, True)
        assert reply["move"] in Board(MIDGAME).legal_moves
    assert engine.rest() == []


def test_no_stop_is_lost_among_many_threads(start):
    engine = start("--threads", 8, "--hash", 4, "--no-book")
    legal = Board(MIDGAME).legal_moves
    assert all(engine.ask(moves=MIDGAME, movetime=0.001)["move"] in legal for _ in range(300))


def test_more_requests_than_the_queue_holds_are_all_answered(start):
    engine = start("--depth", 1, "--hash", 1)
    with ThreadPoolExecutor() as writer:
        writer.submit(engine.send, *(f'{{"id": {n}, "moves": "f5"}}' for n in range(5000)))
        replies = [engine.reply() for _ in range(5000)]
    assert sorted(reply["id"] for reply in replies if "move" in reply) == list(range(5000))


@pytest.mark.parametrize(
    ("line", "code"),
    [
        (b'{"moves": "' + b"f5" * 2_000_000 + b'"}', "too_large"),
        (b'{"moves": ' + b"[" * 30_000 + b"]" * 30_000 + b"}", "bad_json"),
        (b'{"moves": "f5\xff\xfe"}', "bad_json"),
        (b'{"moves": "\\u0000\\ud83d\\ude00"}', "bad_move"),
        (b'{"moves": "", "nodes": 1e400}', "bad_json"),
    ],
    ids=["long", "deep", "not-utf-8", "odd-characters", "overflow"],
)
def test_a_bad_line_gets_one_error_and_the_session_goes_on(talk, line, code):
    engine = talk()
    engine.write(line + b"\n")
    assert engine.reply()["error"]["code"] == code
    assert engine.ask(id=1, moves="f5", depth=1)["id"] == 1


def test_at_the_end_of_input_it_finishes_what_was_asked(talk):
    engine = talk()
    engine.post(ENDLESS, movetime=0.2)
    (line,) = engine.rest()
    assert line.startswith('{"id":null,"side":"black"')


def test_it_exits_when_nobody_reads(start):
    engine = start(stderr=subprocess.PIPE)
    engine.post(ENDLESS)
    engine.process.stdout.close()
    assert engine.process.wait(PATIENCE) == 0
    assert engine.process.stderr.read() == b""


def test_a_protocol_can_be_forced(talk):
    engine = talk("--protocol", "json")
    engine.send("name")
    assert engine.reply()["error"]["code"] == "bad_json"


def test_small_requests_leave_a_large_table_untouched(start):
    engine = start("--hash", 1024, "--no-book")
    for limit in ({"depth": 12}, {"nodes": 50_000}, {"movetime": 0.05}):
        assert engine.ask(moves="f5d6c3d3c4", **limit)["move"]
    status = Path(f"/proc/{engine.process.pid}/status").read_text()
    assert int(re.search(r"VmHWM:\s*(\d+)", status)[1]) < 512 * 1024

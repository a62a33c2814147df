"""Each kind of request, alike over JSON lines, HTTP and the C library."""

import json
from contextlib import ExitStack, closing

import pytest

from outflank import Board
from positions import BLACK_MUST_PASS, GAME, TIGER, WIPEOUT, random_board, random_game
from program import FIXTURES
from protocol_support import MIDGAME, PipePeer, Server, value_after


@pytest.fixture(scope="module", params=["lines", "http", "library"])
def ask(request, outflank_bin):
    """Takes a request's keys, or a list of requests."""
    relay = outflank_bin.parent / "tests" / "c_relay"
    if request.param == "library" and not relay.is_file():
        pytest.skip("the program under test is not in a build folder")
    with ExitStack() as stack:
        if request.param == "http":
            server = stack.enter_context(closing(Server(outflank_bin, "--engines", 2)))
        else:
            library = request.param == "library"
            command = [relay, '{"hash": 4}'] if library else [outflank_bin, "--hash", "4"]
            peer = stack.enter_context(closing(PipePeer(command)))

        def ask_one(batch=None, **keys):
            text = json.dumps(keys if batch is None else batch)
            if request.param == "http":
                return json.loads(server.http("POST", "/v1/analyse", text).body)
            peer.send(text)
            return peer.reply()

        yield ask_one


def code(reply):
    return reply["error"]["code"]


def timeless(reply):
    return reply | {"seconds": 0}


def test_a_position_agrees_with_the_rules_through_whole_games(ask):
    for game in (GAME, WIPEOUT, BLACK_MUST_PASS, random_game(1)):
        moves = Board(game).move_stack
        replies = ask([{"action": "position", "moves": moves[:n]} for n in range(len(moves) + 1)])
        board = Board()
        for reply, move in zip(replies, [*moves, None], strict=True):
            cells = board.text()[:64]
            assert reply["board"] == board.text()
            assert reply["side"] == {"X": "black", "O": "white"}[board.text()[-1]]
            assert sorted(reply["legal"]) == sorted(board.legal_moves)
            assert (reply["black"], reply["white"]) == (cells.count("X"), cells.count("O"))
            assert reply["over"] == board.is_game_over()
            if move:
                board.push(move)
    assert ask(action="position", moves=BLACK_MUST_PASS)["legal"] == ["pass"]


def test_an_openings_name_is_a_position(ask):
    tiger = ask(action="position", moves=TIGER, id=3)
    assert (tiger["id"], tiger["opening"]) == (3, "Tiger")
    for key in ("moves", "board", "game"):
        assert ask(action="position", id=3, **{key: " TIGER"}) == tiger
    assert ask(action="position", id=3, moves=tiger["board"]) == tiger
    further = ask(action="position", board="tiger", moves="b5")
    assert (further["board"], further["opening"]) == (Board(TIGER + "b5").text(), "Tiger")
    assert ask(action="position", moves="")["opening"] is None
    assert timeless(ask(moves="tiger")) == timeless(ask(moves=TIGER))
    assert code(ask(moves="tigger")) == "bad_move"


def test_a_review_is_the_commands(ask, run):
    file = FIXTURES / "games" / "playok.pgn"
    (expected,) = run.json("review", file, "--json", "--level", 4, "--skip", 3, "--threads", 1)
    assert ask(action="review", game=file.read_text(), level=4, skip=3) == {"id": None} | expected
    by_moves = ask(action="review", moves=GAME, level=4, skip=3)
    assert by_moves["moves"] == expected["moves"]
    assert ask(action="review", moves="")["moves"] == []


def test_bad_reviews(ask):
    assert code(ask(action="review", game=f"{GAME}\n{WIPEOUT}")) == "too_large"
    assert code(ask(action="review", game="f5d6a1")) == "illegal_move"
    assert "error" in ask(action="review", game=str(FIXTURES / "games" / "ggs.ggf"))  # No files.
    assert code(ask(action="review", game=TIGER, moves="f4")) == "bad_request"
    for keys in ({"depth": 0}, {"window": [0, 2]}, {"clock": {"remaining": 1}}):
        assert code(ask(action="review", game=TIGER, **keys)) == "bad_value"


def test_depth_0_is_the_evaluation_that_depth_1_maximises(ask):
    for board in (Board("f5"), Board(MIDGAME), random_board(1, 8)):
        bare = []
        for move in board.legal_moves:
            bare.append(ask(board=board.text(), moves=move, depth=0))
            assert (bare[-1]["kind"], bare[-1]["depth"]) == ("estimate", 0)
        one_ply = ask(board=board.text(), depth=1, book=False, wld_empties=0, exact_empties=0)
        assert one_ply["score"] == max(-reply["score"] for reply in bare)
    assert ask(moves=WIPEOUT, depth=0)["kind"] == "exact"


def test_a_window_places_the_score(ask):
    board = random_board(3, 7)
    score = max(value_after(board, move) for move in board.legal_moves)
    inside = ask(board=board.text(), window=[score - 0.5, score + 1], depth=1, exact_empties=0)
    assert (inside["kind"], inside["score"], inside["bounds"]) == ("exact", score, [score, score])
    low, high = ask(board=board.text(), window=[score + 2, 1e300])["bounds"]
    assert low <= score <= high <= score + 2
    low, high = ask(board=board.text(), window=[-99, score - 2])["bounds"]
    assert score - 2 <= low <= score <= high
    for window in ([2, 2], [4, 2], [1], "0,2", [0, None], {"low": 0}):
        assert code(ask(board=board.text(), window=window)) == "bad_value"
    assert code(ask(board=board.text(), window=[0, 2], skill=1)) == "bad_value"
    assert ask(moves="f5", window=[0, 2], nodes=100)["kind"] == "estimate"  # Not the book's.


def test_a_clock_sets_the_effort(ask):
    def search(**clock):
        return ask(moves=MIDGAME, book=False, clock=clock)

    hurried, easy = search(remaining=0), search(remaining=0.5, moves_to_go=1)
    assert hurried["stopped"] and easy["stopped"]
    assert hurried["move"] in Board(MIDGAME).legal_moves
    assert hurried["nodes"] < easy["nodes"]
    assert ask(moves=MIDGAME, book=False, depth=3, clock={"remaining": 1e4})["depth"] == 3
    assert code(search(increment=1)) == code(search(remaining=-1)) == "bad_value"
    assert search(remaining=1, bonus=1)["error"]["message"].startswith('clock: unknown key "bonus"')
    assert code(ask(moves=MIDGAME, clock=60)) == "bad_value"


@pytest.mark.parametrize(
    ("usual", "key", "margin"),
    [
        ({"moves": MIDGAME, "depth": 3, "book": False}, "vary", 6),
        ({"moves": "f5"}, "book_margin", 2),
        ({"moves": "f5"}, "vary", 2),
    ],
    ids=["search", "book", "book-by-vary"],
)
def test_variety_is_within_its_margin_and_a_seed_repeats_it(ask, usual, key, margin):
    lines = ask(**usual, multipv=64)["lines"]
    good = {line["move"] for line in lines if line["score"] >= lines[0]["score"] - margin}
    assert 1 < len(good) < len(lines)
    requests = [usual | {key: margin, "seed": seed} for seed in range(60)]
    replies = ask(requests)
    assert {reply["move"] for reply in replies} == good
    assert all(len(reply["lines"]) == 1 for reply in replies)
    assert list(map(timeless, ask(requests))) == list(map(timeless, replies))
    assert len({reply["move"] for reply in ask([usual | {key: margin}] * 60)}) > 1


def test_variety_keeps_a_proved_win_and_claims_no_proof_for_a_lesser_move(ask):
    boards = (random_board(seed, 6) for seed in range(100))
    for board in boards:
        values = {move: value_after(board, move) for move in board.legal_moves}
        wins = {move for move in values if values[move] > 0}
        if len({values[move] for move in wins}) > 1 and len(wins) < len(values):
            break
    replies = ask([{"board": board.text(), "vary": 128, "seed": seed} for seed in range(40)])
    assert {reply["move"] for reply in replies} == wins
    for reply in replies:
        assert (reply["kind"] == "exact") == (reply["score"] == max(values.values()))


def test_a_batch_answers_in_order_with_each_error_in_its_place(ask):
    requests = [
        {"id": 1, "moves": MIDGAME, "depth": 9, "book": False},
        {"id": 2, "moves": "f5a1"},
        {"id": 3, "action": "position", "moves": "f5"},
        {"id": 4, "action": "review", "game": TIGER, "depth": 2},
        {"id": 5, "moves": MIDGAME, "depth": 1, "book": False},
    ]
    *replies, number, stop, nested = ask([*requests, 7, {"action": "stop"}, []])
    assert list(map(timeless, replies)) == [timeless(ask(**request)) for request in requests]
    assert [code(number), code(stop), code(nested)] == ["bad_json", "bad_request", "bad_json"]
    assert ask([]) == []


def test_the_size_of_a_batch(ask):
    assert [r["id"] for r in ask([{"id": n, "moves": ""} for n in range(1000)])] == [*range(1000)]
    assert code(ask([{"moves": "", "depth": 60, "book": False}] * 1001)) == "too_large"
    assert len(ask([{"action": "review", "moves": "f5", "depth": 1}] * 16)) == 16
    assert code(ask([{"action": "review", "moves": "f5", "depth": 60}] * 17)) == "too_large"


def as_flipsight(board, /, **keys):
    """With every key that version 1.6.0 of the connector sends."""
    return {
        "board": ["-XO".index(cell) for cell in board.text()[:64]],
        "color": " XO".index(board.text()[-1]),
        "legal_moves": [],
        "game_mode": "std",
        "board_size": 8,
        "blocked_squares": [],
        "placed": {},
        "remaining_ms": 1500,
        "match_id": 74915,
        "leg": 0,
        "revision": 3,
        "history": [{"color": 1, "participant": 0, "move": 37}],
        "round_no": None,
        "room_created_at": None,
        "budget_ms": 750,
        "engine_threads": 1,
    } | keys


def test_flipsights_request(ask):
    for board in (Board("f5"), Board(MIDGAME), Board(BLACK_MUST_PASS), random_board(2, 7)):
        reply = ask(**as_flipsight(board, remaining_ms=9000))
        assert reply["move"] in board.legal_moves
        assert reply["eval"] == reply["score"]
    assert reply["eval"] == max(value_after(board, move) for move in board.legal_moves)

    # With hours on the clock, only the budget can end this search.
    assert ask(**as_flipsight(Board(MIDGAME), remaining_ms=1e9, budget_ms=200))["stopped"]
    for keys, expected in [
        ({"game_mode": "anti"}, "unsupported_game"),
        ({"game_mode": "grand", "board": [0] * 100}, "unsupported_game"),
        ({"board": [0] * 63}, "bad_board"),
        ({"board": [3] * 64}, "bad_board"),
        ({"color": None}, "bad_request"),
        ({"remaining_ms": "soon"}, "bad_value"),
    ]:
        assert code(ask(**as_flipsight(Board(), **keys))) == expected


def test_a_game_has_every_position_with_its_forced_passes_made(ask):
    for game in (GAME, WIPEOUT, BLACK_MUST_PASS, ""):
        reply = ask(action="game", moves=game)
        assert "".join(reply["moves"]) == game
        assert len(reply["positions"]) == len(reply["moves"]) + 1
        for ply, position in enumerate(reply["positions"]):
            moves = game[: 2 * ply]
            passed = ask(action="position", moves=moves)["legal"] == ["pass"]
            expected = ask(action="position", moves=moves + " pass" * passed)
            assert position | {"id": None} == expected | {"passed": passed}


def test_a_game_is_read_with_its_details_and_chosen_by_its_number(ask):
    text = (FIXTURES / "games" / "playok.pgn").read_text() + f"\n\nf5a1\n\n{WIPEOUT}\n"
    first, bad, last, beyond = (ask(action="game", game=text, game_number=n) for n in range(1, 5))
    assert (first["black"], first["result"], first["games"]) == ("Zoë", 18, 3)
    assert code(bad) == "illegal_move" and code(beyond) == "bad_value"
    assert "".join(last["moves"]) == WIPEOUT
    assert code(ask(action="game", moves="f5", game_number=1)) == "bad_request"


def test_sparring_gives_rungs_that_play_and_a_repeatable_opening(ask):
    reply = ask(action="sparring", seed=1)
    assert reply == ask(action="sparring", seed=1) != ask(action="sparring", seed=2)
    assert Board(reply["opening"]).empties == 52
    ratings = [rung["elo"] for rung in reply["ladder"]]
    assert ratings[0] == 0 and ratings == sorted(ratings)
    for rung in reply["ladder"]:
        for part, keys in zip(rung["name"].split("+"), rung["requests"], strict=True):
            kind, number = part.split("-")
            assert keys == {kind: int(number), "book": False}
    assert ask(moves=TIGER, **reply["ladder"][0]["requests"][0])["move"] in Board(TIGER).legal_moves

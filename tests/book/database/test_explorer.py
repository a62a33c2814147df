"""The explorer against a plain reference, which replays every game for every question."""

import random

import pytest

from database_support import NAMES, Study, as_json_lines, club_games, turned
from outflank import Board
from positions import BLACK_MUST_PASS, TIGER

GAMES = club_games(300)
FILTERS = [
    {},
    {"player": NAMES[2]},
    {"player": NAMES[4], "colour": "white"},
    {"player": NAMES[0], "opponent": NAMES[3], "since": 2021},
    {"since": 2022, "until": 2023, "event": "Cup"},
    {"event": "% Cup_"},
]


def place_of(board):
    """The least of the eight images, as text. A forced pass is made first."""
    if board.must_pass():
        board = board.copy()
        board.push("pass")
    rows = [board.text()[at : at + 8] for at in range(0, 64, 8)]
    images = []
    for _ in range(4):
        rows = ["".join(column) for column in zip(*reversed(rows), strict=True)]
        images += ["".join(rows), "".join(reversed(rows))]
    return min(images) + ("" if board.is_game_over() else board.text()[-1])


def replayed(game):
    """The place after each number of moves, and Black's margin if it is known."""
    boards = [Board(game["moves"][:end]) for end in range(0, len(game["moves"]) + 1, 2)]
    lead = boards[-1].count("black") - boards[-1].count("white")
    return [*map(place_of, boards), None], lead if boards[-1].is_game_over() else game.get("result")


@pytest.fixture(scope="module")
def replays():
    return [(game, *replayed(game)) for game in GAMES]


def passes(game, player=None, colour=None, opponent=None, since=0, until=9999, event=""):
    seats = {"black": (game["black"], game["white"]), "white": (game["white"], game["black"])}
    return (
        any(
            player in (None, own) and opponent in (None, other) and colour in (None, side)
            for side, (own, other) in seats.items()
        )
        and since <= int(game["date"][:4]) <= until
        and event in game["event"]
    )


def check_tally(tally, games, side, player):
    def results(is_black):
        margins = [m if is_black(game) else -m for game, _, m in games if m is not None]
        return [sum(m > 0 for m in margins), margins.count(0), sum(m < 0 for m in margins)]

    keys = ("wins", "draws", "losses")
    assert tally["games"] == len(games)
    assert [tally[key] for key in keys] == results(lambda _: side == "black")
    if player:
        assert [tally["player"][key] for key in keys] == results(lambda g: g["black"] == player)


def test_any_position_under_any_filter(serve, replays):
    study = Study(serve("--no-open", command="study"))
    for first, last in ((0, 3), (3, 10), (5, 200), (200, 201), (0, 300)):
        study.add(*GAMES[first:last])
    chooser = random.Random(3)
    for _ in range(250):
        moves = turned(chooser.choice(GAMES)["moves"], chooser.randrange(4))
        moves = moves[: 2 * chooser.choice([0, 1, 2, 3, 4, 5, 6, 8, 30, 56, 57, 58, 59, 60])]
        board, ply, keys = Board(moves), len(moves) // 2, chooser.choice(FILTERS)
        place = place_of(board)
        through = [r for r in replays if r[1][ply : ply + 1] == [place] and passes(r[0], **keys)]

        found = study("explore", moves=moves, **keys)
        check_tally(found, through, found["side"], keys.get("player"))
        if not board.must_pass():
            assert sum(row["games"] for row in found["moves"]) == sum(
                places[ply + 1] is not None for _, places, _ in through
            )
            for row in found["moves"]:
                after = place_of(Board(moves + row["move"]))
                played = [replay for replay in through if replay[1][ply + 1] == after]
                check_tally(row, played, found["side"], keys.get("player"))

        listed = study("games", moves=moves, limit=5, offset=1, **keys)
        newest = sorted((game for game, _, _ in through), key=lambda game: game["date"][:4])[::-1]
        assert listed["total"] == len(through)
        assert [game["date"] for game in listed["games"]] == [game["date"] for game in newest[1:6]]
        for game in listed["games"]:
            assert Board(game["moves"][: 2 * game["ply"]]).text()[:64] == board.text()[:64]


def explore(run, *arguments):
    (found,) = run.json("db", "explore", *arguments, "--json")
    return found["games"], {row["move"]: row["games"] for row in found["moves"]}


def test_transpositions_and_mirror_images_are_joined(run):
    lines = [TIGER + "f4", "f5d6c4d3c3b5", turned(TIGER + "f4f6", 3), "f5f4e3f6d3", "f5f6e6f4e3"]
    run("db", "import", "-", stdin="\n\n".join(lines))
    assert explore(run, "tiger") == (3, {"f4": 2, "b5": 1})
    assert explore(run, "c4e3f6e6f5") == (3, {"c5": 2, "g4": 1})
    assert explore(run, Board(TIGER).text()) == explore(run, "tiger")
    assert explore(run) == (5, {"f5": 5})
    # Here e6 would transpose into the last game, but nobody played it.
    assert explore(run, "f5f4e3f6") == (1, {"d3": 1})
    for game in run("db", "games", "c4e3f6e6f5").stdout.split():
        assert Board(game[:10]).text() == Board("c4e3f6e6f5").text()


def test_a_forced_pass_is_the_only_move(run):
    board = Board(BLACK_MUST_PASS + "pass")
    reply = board.legal_moves[0]
    run("db", "import", BLACK_MUST_PASS + reply)
    assert explore(run, BLACK_MUST_PASS) == (1, {"pass": 1})
    assert explore(run, board.text()) == (1, {reply: 1})


def test_the_table_and_the_engines_values(run):
    run("db", "import", "-", stdin=as_json_lines(GAMES))
    (found,) = run.json("db", "explore", "f5", "--values", "--no-book", "-l", 4, "-t", 1, "--json")
    (search,) = run.json("analyse", "f5", "--multipv", 3, "--no-book", "-l", 4, "-t", 1, "--json")
    assert len(found["moves"]) == 3
    for row in found["moves"]:
        assert (
            row["score"] == {line["move"]: line["score"] for line in search["lines"]}[row["move"]]
        )
        assert row["loss"] == pytest.approx(search["score"] - row["score"])
    table = run("db", "explore", "f5", "--player", "ZOË  müller", "--colour", "black").stdout
    assert f"{sum(game['black'] == NAMES[2] for game in GAMES)} games" in table
    assert "for Zoë Müller" in table
    assert 'did you mean "Zoë Müller"' in run("db", "explore", "--player", "muller").stderr
    assert "needs a player" in run("db", "explore", "--colour", "black", status=2).stderr


def test_aliases(run):
    names = ["Anna Berg", "Berg Anna", "annab", "???"]
    games = [
        {"black": name, "white": "Bo", "moves": TIGER[: 4 + 2 * n]} for n, name in enumerate(names)
    ]
    run("db", "import", "-", stdin=as_json_lines(games))
    assert run("db", "alias", *names[:3]).stdout == "Anna Berg: 3 games\n"
    assert explore(run, "--player", "annab")[0] == 3
    assert run("db", "players").stdout.split() == ["4", "Bo", "3", "Anna", "Berg"]
    again = as_json_lines([games[0] | {"black": "annab"}])
    assert "0 added" in run("db", "import", "-", stdin=again).stdout
    assert run("db", "alias", "--undo", "Anna Berg", "annab").stdout == "Anna Berg: 2 games\n"
    assert explore(run, "--player", "annab")[0] == 1

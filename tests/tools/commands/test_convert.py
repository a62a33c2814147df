"""What outflank convert writes."""

import json
import subprocess

import psutil
import pytest

from outflank import Board
from positions import GAME, TIGER, WHITE_MUST_PASS, WIPEOUT, random_game
from program import FIXTURES

RECORD_FORMATS = ["ggf", "sgf", "pgn", "json"]
DETAILS = {"black": "Zoë", "white": "李 Ann", "date": "2024-05-01", "event": "Club night"}
RECORDS = [
    *({"moves": random_game(seed), **DETAILS} for seed in range(20)),
    {"moves": WIPEOUT, "black_rating": "1810", "white_rating": "1795"},
    {"moves": WHITE_MUST_PASS},
    {"moves": TIGER, "result": -64, "ending": "resigned"},
    {"moves": GAME, "result": -20, "ending": "timeout"},
    {"moves": TIGER, "result": 0},
    {"moves": ""},
    {"board": Board(TIGER).text(), "moves": GAME[len(TIGER) :]},
    {"board": Board(WHITE_MUST_PASS).text(), "moves": "a7"},
    {"board": Board(TIGER).text()},
]
SOURCE = "\n".join(map(json.dumps, RECORDS))


def written(run, content, to, *options):
    return run("convert", "-", "--to", to, *options, stdin=content).stdout


@pytest.mark.parametrize("to", RECORD_FORMATS)
def test_a_round_trip_keeps_names_dates_and_results(run, to):
    games = run.games(SOURCE)
    assert len(games) == len(RECORDS) and DETAILS.items() <= games[0].items()
    assert run.games(written(run, SOURCE, to)) == games


RESULTS = [
    *({"result": margin} for margin in (0, 6, -13, 70)),
    {"winner": "black"},
    {"winner": "white"},
    {"result": -22.867, "komi": -3.133},
]


def test_a_conversion_keeps_a_result_or_leaves_it_out(run):
    records = [
        {"moves": moves, "ending": ending, **result}
        for moves in (TIGER, GAME)
        for ending in ("normal", "resigned", "timeout", "agreed")
        for result in RESULTS
    ]
    source = "\n".join(map(json.dumps, records))
    games = run.games(source)
    without_result = {game["moves"]: game for game in run.games(f"{TIGER}\n{GAME}")}

    def as_ggf_holds_it(game):
        if game["result"] is None or "komi" in game:
            return without_result[game["moves"]]
        return game | {"ending": game["ending"].replace("agreed", "normal")}

    for first in RECORD_FORMATS:
        between = written(run, source, first)
        for second in RECORD_FORMATS:
            expected = list(map(as_ggf_holds_it, games)) if "ggf" in (first, second) else games
            assert run.games(written(run, between, second)) == expected, (first, second)


def test_a_komi_is_read_from_ggf(run):
    (game,) = run.games("(;GM[Othello]TY[8k]KB[f5/2]KW[f5/3]KM[2.5]RE[-0.5:r]B[f5];)")
    assert (game["komi"], game["result"]) == (2.5, -0.5)


def test_transcripts_and_positions_are_read_back(run):
    games = run.games(SOURCE)
    again = run.games(written(run, SOURCE, "transcript"))
    assert [(g["board"], g["moves"]) for g in again] == [(g["board"], g["moves"]) for g in games]
    ends = [game["board"] for game in run.games(written(run, SOURCE, "obf"))]
    assert len(ends) == len(games) and ends[0] == Board(games[0]["moves"]).text()


def test_obf_keeps_its_scores(run):
    line = f"{Board(TIGER).text()}; F4:+0; B3:-2;\n"
    assert written(run, line, "obf") == line


def test_json_is_as_it_was_in_version_1(run):
    fixture = (FIXTURES / "games" / "outflank-v1.json").read_text("utf-8")
    assert json.loads(fixture).items() <= run.games(fixture)[0].items()


def test_ggf_is_what_nboard_accepts(run):
    text = written(run, WHITE_MUST_PASS + "a7", "ggf")
    assert text.startswith("(;GM[Othello]") and "TY[8]" in text and "] " not in text
    assert text.endswith("B[h3]W[PA]B[a7];)\n")
    game = {"moves": TIGER, "black_rating": "3 dan", "white_rating": "?144", "result": 4}
    text = written(run, json.dumps(game | {"ending": "agreed"}), "ggf")
    assert "RB[" not in text and "RW[144]" in text and "RE[+4]" in text


@pytest.mark.parametrize("to", RECORD_FORMATS)
def test_a_name_cannot_break_out_of_its_field(run, to):
    name = 'a]B[a1];) (;"] [White "x\\'
    source = json.dumps({"black": name + "\n\x1b[2J", "white": name, "moves": TIGER})
    text = written(run, source, to)
    (game,) = run.games(text)
    assert game["moves"] == TIGER and "\x1b" not in text
    assert game["white"] == (name if to != "ggf" else 'a)B(a1); ) ( ;") (White "x\\')


def test_plies_cuts_a_game_but_keeps_its_result(run):
    game = json.loads(written(run, GAME, "json", "--plies", 5))
    assert (game["moves"], game["result"], game["finished"]) == (TIGER, 18, False)


def test_memory_does_not_grow_with_the_file(run):
    batch = (json.dumps({"moves": TIGER, "event": "x" * 1000}) + "\n").encode() * 500
    options = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL}
    with run.start("convert", "-", "--to", "pgn", **options) as process:
        sizes = []
        for _ in range(4):
            process.stdin.write(batch)
            sizes.append(psutil.Process(process.pid).memory_info().rss)
    assert process.returncode == 0
    assert sizes[-1] - sizes[1] < len(batch)

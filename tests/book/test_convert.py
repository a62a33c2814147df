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

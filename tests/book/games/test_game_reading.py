"""The game reader, through outflank convert."""

import json
import shutil
import struct

import pytest

from outflank import Board
from positions import GAME, TIGER, WHITE_MUST_PASS, WIPEOUT, random_game, squares
from program import FIXTURES

SAMPLES = FIXTURES / "games"
TEXT_SAMPLES = sorted(p.name for p in SAMPLES.iterdir() if p.suffix not in (".wtb", ".JOU", ".TRN"))
WITH_PASSES = [str(move) for move in Board(GAME).move_stack]
CELLS = Board(TIGER).text()[:64]
ROWS = [CELLS[at : at + 8] for at in range(0, 64, 8)]


def numbered(moves, separator):
    pairs = (" ".join(moves[at : at + 2]) for at in range(0, len(moves), 2))
    return separator.join(f"{number}. {pair}" for number, pair in enumerate(pairs, 1))


@pytest.mark.parametrize("name", [*TEXT_SAMPLES, "club.wtb"])
def test_every_format_gives_the_same_game(run, name):
    (game,) = run.json("convert", SAMPLES / name, "--to", "json")
    assert (game["black"], game["white"], game["date"][:4]) == ("Zoë", "Ann", "2024")
    assert (game["moves"], game["result"], game["finished"]) == (GAME, 18, True)


@pytest.mark.parametrize(
    ("encoding", "line_end"),
    [
        ("utf-8-sig", "\r\n"),
        ("latin-1", "\r"),
        ("utf-16", "\r\n"),
        ("utf-16-le", "\n"),
        ("utf-16-be", "\n"),
        ("utf-32", "\n"),
    ],
)
def test_formats_mix_and_the_encoding_changes_nothing(run, encoding, line_end):
    texts = [(SAMPLES / name).read_text("utf-8") for name in TEXT_SAMPLES]
    clean = run.games("\n".join(texts))
    assert [game["moves"] for game in clean] == [GAME] * len(texts)
    saved = "\n".join(texts).replace("\n", line_end).encode(encoding)
    flags = [] if encoding == "utf-8-sig" else ["--encoding", encoding]
    assert run.json("convert", "-", "--to", "json", *flags, stdin=saved) == clean


PASTED = {
    "upper case": GAME.upper(),
    "commas": ", ".join(squares(GAME)),
    "dashes": "-".join(squares(GAME)),
    "tabs": "\t".join(squares(GAME)),
    "quoted": f'"{GAME}"',
    "a move a line": "\n".join(squares(GAME)),
    "a pair a line": numbered(WITH_PASSES, "\n"),
    "every move numbered": " ".join(f"{n}.{m}" for n, m in enumerate(squares(GAME), 1)),
    "wrapped": "\n".join(GAME[at : at + 20] for at in range(0, len(GAME), 20)),
    "title and result": f"Club night, round 3\nZoë - Ann\n\n{numbered(WITH_PASSES, ' ')} 41-23\n",
    "result on its own line": f"{GAME}\nB+18\n",
    "label": f"Game 7: {GAME}",
    "comments": f"# mine\n{GAME} # a win\n",
    "word processor": "\u00a0".join(squares(GAME)) + " 41\u201323",
    "JSON list": json.dumps(squares(GAME)),
    "JSON in lines": json.dumps({"moves": WITH_PASSES}, indent=1),
    **{
        f"pass as {word}": " ".join(WITH_PASSES).replace("pass", word)
        for word in ("PASS", "pa", "PS", "--", "(pass)")
    },
    "joined passes": "".join(WITH_PASSES).replace("pass", "PA"),
}


@pytest.mark.parametrize("style", PASTED)
def test_move_lists_as_people_paste_them(run, style):
    assert run.transcripts(PASTED[style]) == [GAME]


def test_lines_are_games_or_parts_of_one(run):
    games = [random_game(seed) for seed in range(8)]
    openings = [game[:16] for game in games]
    assert run.transcripts("\n".join(games + openings)) == games + openings
    assert run.transcripts("\n".join(numbered(squares(game), "\n") for game in games)) == games
    assert run.transcripts("\n\n".join("\n".join(squares(game)) for game in games)) == games


def test_a_game_may_be_the_arguments(run):
    assert run("convert", "1.", "F5", "d6", "2.", "c3", "--to", "transcript").stdout == "f5d6c3\n"


@pytest.mark.parametrize(
    "text",
    [
        f"{CELLS} O",
        f"{CELLS} O; F4:+0; B3:-2;",
        "\n".join(ROWS) + "\nO",
        "\n".join(ROWS).replace("X", "*") + "\n\nWhite to move",
        "White to move\n" + "\n".join(ROWS).replace("-", "."),
        "  a b c d e f g h\n"
        + "".join(f"{n} {' '.join(row)} {n}\n" for n, row in enumerate(ROWS, 1))
        + "O",
    ],
)
def test_a_board_is_a_game_without_moves(run, text):
    assert run.transcripts(text) == [f"{CELLS} O"]


@pytest.mark.parametrize("mark", ["#", "%", "//", "// "])
@pytest.mark.parametrize("answers", ["", ";", "; F5:+0;"])
def test_a_board_that_is_commented_out_is_skipped(run, mark, answers):
    board = "-" * 27 + "OX------XO" + "-" * 27 + " O"
    assert run.transcripts(f"{mark}{board}{answers}\nf5f6\n{mark}{board}{answers}\n") == ["f5f6"]


def test_decimal_commas_change_nothing(run):
    text = (SAMPLES / "ggs.ggf").read_text("utf-8")
    commas = text.replace("18.000", "18,000").replace("0.50", "0,50").replace("/1.25", "/1,25")
    written = run("convert", "-", "--to", "ggf", stdin=commas).stdout
    assert written == run("convert", "-", "--to", "ggf", stdin=text).stdout
    assert "RE[+18]" in written and "W[d6//1.25]B[c3/-0.5/2.01]" in written


def test_a_pgn_result_may_name_only_the_winner(run):
    (game,) = run.games(f'[White "Ann"]\n[WhiteRating "591"]\n[Result "0-1"]\n\n{TIGER} 0-1')
    assert (game["winner"], game["result"], game["white_rating"]) == ("white", None, "591")


def test_edax_marks_an_unfinished_game_with_an_impossible_result(run):
    assert run.games("(;GM[othello]RE[-127]B[F5]W[D6];)")[0]["winner"] is None


def test_a_resignation_in_othello_quest(run):
    moves = [{"m": "c3"}, {"s": "LOSE:RESIGN"}]
    (game,) = run.games(json.dumps({"position": {"startPos": "f5d6", "moves": moves}}))
    assert (game["moves"], game["winner"], game["ending"]) == ("f5d6c3", "black", "resigned")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("f5pad6", "move 2, pass, is not legal for White"),
        ("f5d6c3x9", 'move 4, "x9", is not a square'),
        ("f5dx", 'move 2, "dx"'),
        (WIPEOUT + "a1", "after the end of the game"),
        ("g6e7d4e4j10", "10x10"),
        ("(;GM[Othello]TY[10]B[g6];)", "10x10"),
        ("(;GM[Othello]TY[8a]B[f5];)", "anti"),
        ("(;GM[Othello]TY[8]B[f5]W[d6", "cut off"),
        ("(;GM[1]SZ[19];B[pd])", "Go"),
        ("(;GM[2]SZ[10];B[gf])", "10x10"),
        ("(;GM[2];B[fe];B[df])", "out of turn"),
        ('[Variant "anti"]\n\n1. f5 d6', "anti"),
        ('[Event "x"]\n\n1. f5 {never closed', "never closed"),
        ('{"gtype": "go9", "position": {"moves": []}}', "not Othello"),
        ('{"moves": "f5d6"', "broken JSON"),
        ('{"version": 2, "moves": "f5d6"}', "version"),
        ('{"moves": ' + "[" * 100_000, "nested"),
        ("\n".join(ROWS), "who is to move"),
        ("\n".join(row + "--" for row in [*ROWS, *ROWS[:2]]) + "\nX", "10x10"),
        ("d3c3\nc4", "ambiguous"),
        ("Dear Ann,\nsee you on Friday.", "no game"),
        ("", "no game"),
        ("f5" * 600_000, "over 1 MB"),
        (b"\x1f\x8b\x08\x00", "compressed"),
        (b"\x7fELF\x02\x01\x01\x00\x00", "not UTF-8 text"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_what_cannot_be_read_names_its_cause(run, content, cause):
    done = run("convert", "-", "--to", "transcript", stdin=content, status=2)
    assert cause in done.stderr and "stdin" in done.stderr and not done.stdout


@pytest.mark.parametrize(
    "shape",
    [
        "f5 d6 {}",
        "(;GM[Othello]TY[8]B[f5]W[d6]B[{}];)",
        "(;GM[2];B[f5];W[d6];B[{}])",
        '[Event "x"] 1. f5 d6 2. {} *',
        '{{"moves": "f5d6{}"}}',
    ],
)
def test_a_bad_game_is_reported_and_the_others_are_read(run, tmp_path, shape):
    (tmp_path / "games").write_text("\n".join(shape.format(move) for move in ("c3", "a1", "c5")))
    done = run("convert", "games", "missing.ggf", TIGER, "--to", "transcript", status=2)
    assert done.stdout.split() == ["f5d6c3", "f5d6c5", TIGER]
    bad_game, missing = done.stderr.splitlines()
    assert "games:2: game 2: move 3, a1, is not legal for Black; legal: c3 c4 c5 c6 c7" in bad_game
    assert "missing.ggf" in missing


def test_a_mistake_in_a_game_of_many_lines_is_one_error(run):
    wrong = squares(WHITE_MUST_PASS)
    wrong[10] = "h8"
    text = numbered(wrong, "\n") + "\n" + numbered(squares(TIGER), "\n")
    done = run("convert", "-", "--to", "transcript", stdin=text, status=2)
    assert done.stdout == TIGER + "\n"
    assert done.stderr.count("\n") == 1 and "stdin:6: game 1: move 11, h8" in done.stderr


def test_wthor_needs_no_name_files_and_no_finished_game(run, tmp_path):
    data = (SAMPLES / "club.wtb").read_bytes()
    (tmp_path / "alone.WTB").write_bytes(data[:-55] + bytes(55))
    (game,) = run.json("convert", "alone.WTB", "--to", "json")
    assert (game["black"], game["moves"], game["result"]) == ("", TIGER, 18)
    shutil.copy(SAMPLES / "WTH.JOU", tmp_path / "wthor.jou")
    assert run.json("convert", "alone.WTB", "--to", "json")[0]["black"] == "Zoë"


def test_a_wthor_header_is_checked_against_the_file(run):
    data = (SAMPLES / "club.wtb").read_bytes()
    longer = data[:4] + struct.pack("<I", 3) + data[8:] + data[16:40]
    done = run("convert", "-", "--to", "transcript", stdin=longer, status=2)
    assert done.stdout == GAME + "\n" and "announces 3 games" in done.stderr
    larger = data[:12] + b"\x0a" + data[13:]
    assert "10x10" in run("convert", "-", "--to", "ggf", stdin=larger, status=2).stderr
    assert "holds names" in run("convert", SAMPLES / "WTH.JOU", "--to", "ggf", status=2).stderr


COMMENTS = {"0": "Round 1", "2": "The perpendicular (a1?) 虎", "5": "Tiger"}


@pytest.mark.parametrize(
    "text",
    [
        '[Event "x"]\n\n{Round 1} 1. f5 d6 {The perpendicular\n(a1?) 虎} (1... f6 {Not this})\n'
        "2. c3 d3 3. c4 ; Tiger\n*",
        "(;GM[2]GC[Round 1];B[fe];C[The perpendicular (a1?) 虎]W[df];B[cc];W[dc]"
        "(;B[cd]C[Tiger])(;B[ce]C[Not this]))",
        json.dumps({"moves": TIGER, "comments": COMMENTS}),
    ],
    ids=["pgn", "sgf", "json"],
)
def test_the_comments_of_the_main_line_are_read(run, text):
    assert [game["comments"] for game in run.games(text)] == [COMMENTS]


@pytest.mark.parametrize("form", ["pgn", "sgf", "json"])
def test_comments_stay_text_and_stay_with_their_moves(run, form):
    comments = {str(n): f'{n} ;) \\ ] [Event "x"] {{ % 1-0' for n in range(len(squares(GAME)) + 1)}
    game = json.dumps({"moves": GAME, "comments": comments})
    assert "pass" in WITH_PASSES
    (whole,) = run.games(run("convert", "-", "--to", form, stdin=game).stdout)
    assert (whole["moves"], whole["comments"]) == (GAME, comments)
    (cut,) = run.games(run("convert", "-", "--to", form, "--plies", 2, stdin=game).stdout)
    assert list(cut["comments"]) == ["0", "1", "2"]

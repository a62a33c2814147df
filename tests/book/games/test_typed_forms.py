"""What players type, paste and save: tables, diagrams, links and other programs' files."""

import json

import pytest

from outflank import Board
from positions import BLACK_MUST_PASS, GAME, TIGER, WHITE_MUST_PASS, WIPEOUT
from program import FIXTURES

TYPED = FIXTURES / "typed"
POSITION = Board(TIGER).text()
ROWS = [POSITION[at : at + 8] for at in range(0, 64, 8)]


def read(run, name):
    return run.json("convert", TYPED / name, "--to", "json")


def refusal(run, content):
    done = run("convert", "-", "--to", "transcript", stdin=content, status=2)
    assert not done.stdout
    return done.stderr


def drawn(rows=ROWS, numbers=range(1, 9), beside=lambda number: ""):
    pairs = zip(numbers, rows, strict=True)
    return "".join(f"{number} {' '.join(row)}{beside(number)}\n" for number, row in pairs)


@pytest.mark.parametrize(
    ("name", "moves"),
    [
        ("diagram-row-8-first.txt", "f5f6d3c5b6e3f2c3"),
        ("diagram-outflank.txt", "f5f6d3c5b6e3f2c3f7"),
        ("diagram-edax.txt", "f5f4c3c4e3f6b4c5d6e2g5b6f7"),
        ("diagram-circles.txt", "f5f4c3c4e3f6b4c5d6e2"),
    ],
)
def test_saved_diagrams(run, name, moves):
    assert [game["board"] for game in read(run, name)] == [Board(moves).text()]
    shown = run.show(run.write_book("empty.json"), (TYPED / name).read_text("utf-8"))
    assert shown == run.show("empty.json", Board(moves).text())


FULL_WIDTH = {code: code + 0xFEE0 for code in map(ord, "abcdefgh12345678")}
CIRCLES = str.maketrans({"X": "●", "O": "○", "-": "・", " ": ""})
LETTERS = "  a b c d e f g h\n"
DIAGRAMS = {
    "from White's seat": "  h g f e d c b a\n"
    + drawn([row[::-1] for row in ROWS[::-1]], range(8, 0, -1))
    + "White to move",
    "numbers on the right": "".join(f"{ROWS[n - 1]} {n}\n" for n in range(8, 0, -1)) + "O",
    "Egaroucid": LETTERS
    + drawn(beside=lambda n: {3: "   WHITE to move", 5: "   BLACK: 6 WHITE: 3"}.get(n, "")),
    "GGS": "/os: update .1 8 K?\n|  5: C4/0.50/0.30\n|ann (1720.0 *) 00:59,1:0//02:00,1:0\n|\n"
    + "".join(f"| {line}\n" for line in (LETTERS + drawn().replace("X", "*")).splitlines())
    + "|\n|O to move\nREADY",
    "Japanese": ("第3問 白番\n" + LETTERS + drawn().translate(CIRCLES)).translate(FULL_WIDTH),
    "prose above": "Problem 3: White to play and win\n\n" + drawn(),
    "prose further up": "Black to play, unless it says otherwise\nProblem 3\n" + drawn() + "O",
    "quoted in mail": "".join(f"> {line}\n" for line in drawn().splitlines()) + "> White's turn",
    "side after the last row": "\n".join(ROWS) + " O",
    "a rule above": "--------\n" + LETTERS + drawn() + "Turn: white",
    "side first": f"O {POSITION[:64]}",
    "labelled": f"10,{POSITION}",
    "zeros": POSITION.replace("O", "0"),
    "JSON rows": json.dumps({"board": [*ROWS, "O"]}),
}


@pytest.mark.parametrize("style", DIAGRAMS)
def test_boards_as_people_draw_them(run, style):
    assert run.transcripts(DIAGRAMS[style]) == [POSITION]


@pytest.mark.parametrize("moves", ["", TIGER, BLACK_MUST_PASS, WHITE_MUST_PASS, WIPEOUT, GAME])
def test_every_diagram_that_we_print_reads_back(run, moves):
    position = Board(moves).text()
    compared = 64 if Board(moves).is_game_over() else 66
    printed = [
        run("analyse", position, "--depth", 1, "--multipv", 3, "--hash", 1).stdout,
        run("analyse", position, "--depth", 1, "--eval", "classic", "--hash", 1).stdout,
        run("--hash", 1, stdin=f"set_position {position}\nshowboard\n").stdout,
    ]
    boards = [game["board"][:compared] for game in run.games("\n".join(printed))]
    assert boards == [position[:compared]] * len(printed)


def test_the_boards_of_play_read_back(run):
    typed = "\n".join(WIPEOUT[at : at + 2] for at in range(0, len(WIPEOUT), 2))
    printed = run("play", "--white", "human", "--hash", 1, stdin=typed).stdout
    boards = [game["board"][:64] for game in run.games(printed) if not game["moves"]]
    assert boards == [Board(WIPEOUT[:at]).text()[:64] for at in range(0, len(WIPEOUT) + 1, 2)]


@pytest.mark.parametrize("command", ["solve", "analyse"])
def test_a_score_after_a_board_is_no_side(run, command):
    done = run(command, TYPED / "board-and-number.txt", "--hash", 1, status=2)
    assert done.stderr.count("does not say who is to move") == 3 and "exact" not in done.stdout


GRID = [["-XO".index(cell) for cell in row] for row in ROWS]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ((TYPED / "number-grid.txt").read_text(), "numbers"),
        (LETTERS + (TYPED / "number-grid.txt").read_text(), "numbers"),
        (str(GRID), "numbers"),
        (str(GRID).replace("2", "-1").replace("],", "],\n"), "numbers"),
        ("".join(str(cell) for row in GRID for cell in row) + " X", "numbers"),
        (json.dumps({"board": GRID, "moves": "f5"}), "numbers"),
        (POSITION[:64].replace("O", "0") + " 10", "who is to move"),
        (drawn() + "0", "who is to move"),
        (drawn(beside=lambda n: {1: "   BLACK", 8: "   WHITE"}.get(n, "")), "who is to move"),
        (drawn(numbers=[1, 2, 4, 3, 5, 6, 7, 8]) + "O", "numbered"),
        ("Black to move\n" + drawn() + "White to move", "both Black and White"),
        ("White to move\n--------\n" + "\n".join(ROWS), "9 rows"),
        ("-Z" + POSITION[2:], "breaks off"),
        ("f5d6 x9", '"x9"'),
        ("f5 d6 dx", '"dx"'),
        ("f5d6 \u04413", "move 3"),
        ("f5d6 Tiger c3", '"Tiger"'),
        ("https://board.invalid/game/123", "holds no moves"),
        ("https://board.invalid/?kifu=f5d6z9", '"z9"'),
        (f"https://board.invalid/?start_board={POSITION[:64]}&kifu=f5", "sets up a board"),
        ("+f5+d6: +0 10", "out of turn"),
        ("name,winner,moves\nA,2,f5d6", "no result"),
        ("name,event,moves\nSmith, J,Open,f5d6", "4 fields"),
        ('name,moves\n"A,f5d6', "cut off"),
        ("name,moves\nA,f9", "move 1"),
        ((TYPED / "egaroucid.json").read_text().replace('"policy": 44', '"policy": 34'), "move 3"),
        ((TYPED / "egaroucid.json").read_text().replace("134479872", "134479873"), "follow"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_what_could_mean_two_things_is_refused(run, content, cause):
    message = refusal(run, content)
    assert cause in message and message.startswith("outflank: stdin:") and message.count("\n") == 1


SHORT_GAMES = ["f5f6", "f5f6d3c5b6e3", "f5", "f5f4c3c4e3", "e6f4", "d3"]


@pytest.mark.parametrize(
    "row", ["Line {n},{moves}", "{n},{moves}", "{n};{moves};x", "Line A{n}={moves}", "虎\t{moves}"]
)
@pytest.mark.parametrize("heading", ["", "name,moves\n"])
def test_every_row_is_a_game_however_short(run, row, heading):
    rows = [row.format(n=n, moves=moves.upper()) for n, moves in enumerate(SHORT_GAMES, 1)]
    text = heading + "\n".join(rows).replace(";x", ";a note")
    assert run.transcripts(text) == SHORT_GAMES


@pytest.mark.parametrize(
    ("text", "games"),
    [
        ("1. f5f6\n2. f5\n3. f5d6", ["f5f6", "f5", "f5d6"]),
        ("Tiger: f5d6c3d3c4\nStart: f5", [TIGER, "f5"]),
        ("Tiger f5d6c3d3c4\nStart f5", [TIGER, "f5"]),
        ("Opening: f5 d6 c3\nMidgame: d3 c4 f4", [TIGER + "f4"]),
        ("Board 2, D3\nf5d6", ["f5d6"]),
        ("Moves, with commas\nf5,d6,c3", ["f5d6c3"]),
        ("f5d6\nhttps://board.invalid/games", ["f5d6"]),
        (f"O\n\n{drawn()}X\n\n{drawn()}", [POSITION, POSITION[:65] + "X"]),
    ],
)
def test_labels_are_told_from_titles(run, text, games):
    assert run.transcripts(text) == games


def test_a_bad_row_of_a_list_does_not_vanish(run):
    done = run("convert", "-", "--to", "transcript", stdin="A,f5\nB,d3\nC,a1\nD,z9", status=2)
    assert done.stdout.split() == ["f5", "d3"] and done.stderr.count("\n") == 2


@pytest.mark.parametrize("score", ["0", "-4", "+12"])
def test_a_score_after_the_side_is_no_result(run, score):
    assert facts(run.games(f"{POSITION} {score}")[0], "board result") == [POSITION, None]


def test_row_numbers_decide_in_the_set_up_of_play(run):
    typed = "setup white\n" + drawn(ROWS[::-1], range(8, 0, -1)) + "moves\n"
    assert POSITION in run("play", "--white", "human", "--hash", 1, stdin=typed).stdout


def test_numbered_rows_may_still_be_one_game(run):
    assert run.transcripts("Move,Black,White\n1,f5,d6\n2,c3,d3\n3,c4") == [TIGER]
    assert run.transcripts("1,f5\n2,d6\n3,c3\n4,d3\n5,c4") == [TIGER]


@pytest.mark.parametrize("gap", [",", " ", ": "])
def test_a_later_row_shows_that_numbered_rows_are_a_list(run, gap):
    rows = f"1{gap}f5d6\n2{gap}c4\n3{gap}f5f6"
    assert run.transcripts(rows) == ["f5d6", "c4", "f5f6"]
    assert run.transcripts(rows.replace("f5", "f5 ")) == ["f5d6", "c4", "f5f6"]


def test_saved_lists(run):
    assert [game["moves"] for game in read(run, "short-rows.csv")] == SHORT_GAMES[:4]
    assert [len(game["moves"]) // 2 for game in read(run, "named-openings.txt")] == [5, 2, 7]
    assert [len(game["moves"]) // 2 for game in read(run, "edax.wtb")] == [10, 60]
    assert run.transcripts("f5 Start\nf5d6 縦取り\nf5f4 No Cat") == ["f5", "f5d6", "f5f4"]


def test_edax_pads_only_the_end_of_a_game(run):
    data = bytearray((TYPED / "edax.wtb").read_bytes())
    data[26] = 92
    done = run("convert", "-", "--to", "transcript", stdin=bytes(data), status=2)
    assert "move 3 has the code 92" in done.stderr


def facts(game, keys="black white event date result"):
    return [game[key] for key in keys.split()]


def test_columns_are_found_by_their_headings(run):
    second = read(run, "names.csv")[1]
    assert facts(second) == ["Player B", "Player A", "Club night", "", -24]
    text = '\tWhite\tGame moves\tBlack\twinner\n\t"A ""x""\nB"\tf5\t"C\tD"\t-1\n7\t\tf5d6\t\t0\n'
    games = [facts(game, "black white moves result winner") for game in run.games(text)]
    assert games == [["C\tD", 'A "x" B', "f5", None, "white"], ["", "", "f5d6", 0, "draw"]]


def test_only_the_first_line_of_a_sensei_game_holds_moves(run):
    text = (TYPED / "game.sensei.txt").read_text() + "f5 d6 c3 was better.\n"
    games = run.games(text * 2)
    assert [facts(game) for game in games] == [
        ["Player A", "Player B", "Club night", "2025", -18]
    ] * 2
    assert games[0]["moves"] == text.split()[0]


def test_other_programs_files(run):
    (game,) = read(run, "egaroucid.json")
    assert facts(game, "moves black white date") == [
        "f5f6d3c5",
        "Player A",
        "Player B",
        "2026-03-01",
    ]
    (game,) = read(run, "logistello.gam")
    assert (len(game["moves"]), game["result"]) == (120, -12)
    (game,) = read(run, "edax-setup.txt")
    assert (game["board"], game["moves"]) == (
        (TYPED / "edax-setup.txt").read_text()[:66],
        "b8g5a1b4",
    )
    assert run.transcripts(f"{POSITION};F4") == [f"{POSITION} f4"]


@pytest.mark.parametrize(
    ("argument", "moves"),
    [
        ((TYPED / "link.txt").read_text().strip(), "f5f6d3c5b6e3f2c3f7g7d6c6"),
        ("https://board.invalid/view.html?f5d6", "f5d6"),
        ("board.invalid/?black=a1&kifu=F5%20D6", "f5d6"),
        ("f5f6d3c5b6e3f2 | Line A / Line B", "f5f6d3c5b6e3f2"),
        ("f5 (Start)", "f5"),
    ],
)
def test_a_link_or_a_named_opening_may_be_the_argument(run, argument, moves):
    assert run("convert", argument, "--to", "transcript").stdout == moves + "\n"
    assert run.transcripts(f"https://board.invalid/games\nMy games\n{argument}") == [moves]


def test_a_pgn_game_that_is_cut_off_is_named(run):
    whole = f'[Event "x"]\n[Black "A"]\n\n{TIGER}\n\n'
    cut = (TYPED / "cut-off.pgn").read_text()
    tags_end = cut.index("\n\n")
    for size in [*range(1, tags_end, 5), tags_end + 2, len(cut) - 5, len(cut) - 1, len(cut)]:
        done = run("convert", "-", "--to", "transcript", stdin=whole + cut[:size], status=2)
        assert done.stdout == TIGER + "\n" and "cut off" in done.stderr, cut[:size]


def test_typography_and_case_lose_no_name(run):
    (game,) = run.games('[Black “A”]\n[White "B”]\n\n1. f5 d6 ½-½')
    assert facts(game, "black white result") == ["A", "B", 0]
    (game,) = run.games('{"Black": "A", "WHITE": {"name": "B"}, "Moves": "f5", "Result": "½-½"}')
    assert facts(game, "black white result") == ["A", "B", 0]


def test_solve_reads_what_analyse_reads(run):
    (reply,) = run.json("solve", TYPED / "endgame.pgn", "--json", "--hash", 1)
    assert facts(reply, "move score kind") == ["h6", 14, "exact"]


def test_self_play_games_are_read(run):
    games = run.json("convert", FIXTURES / "selfplay-v1.games", "--to", "json")
    assert games and all(game["finished"] for game in games)

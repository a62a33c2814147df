"""Edax's flags, console and book, as the wrappers that were written for Edax use them."""

import random
import re
import subprocess
from contextlib import closing

import pytest

from edax_support import Console, edax_book, until_prompt
from outflank import Board
from positions import BLACK_MUST_PASS, GAME, TIGER, WIPEOUT, random_board, squares
from protocol_support import MIDGAME, PATIENCE, PipePeer, value_after

BOOK = edax_book(
    ("", 1, {"d3": 1}, ("c4", 1)),
    ("e6", -1, {"f4": -1}, ("f6", -9)),
    ("c4e3", 1, {}, ("f6", 1)),
)


@pytest.fixture
def edax(start, tmp_path):
    """A console whose stderr is merged with its stdout."""
    return lambda *flags: Console(
        start("edax", "-n", 1, "-h", 16, *flags, cwd=tmp_path, stderr=subprocess.STDOUT)
    )


def shown(move):
    return "PS" if move == "pass" else move.upper()


def played(name):
    return "pass" if name == "PS" else name.lower()


@pytest.mark.parametrize("name", ["edax-4.4-linux", "lEdax-x64-modern", "wEDAX.exe"])
def test_a_file_name_makes_it_edax(outflank_bin, tmp_path, name):
    (tmp_path / name).symlink_to(outflank_bin)
    done = subprocess.run([tmp_path / name, "-v", "-h"], capture_output=True, text=True, check=True)
    assert re.match(r"Outflank version \S+\nUsage", done.stderr)
    with closing(PipePeer([tmp_path / name, "q", "---level", "1"], cwd=tmp_path)) as peer:
        assert Console(peer)("f5") == "\n\nYou play F5\n"


def test_a_folder_name_does_not(outflank_bin, tmp_path):
    (tmp_path / "edax").mkdir()
    (link := tmp_path / "edax" / "outflank").symlink_to(outflank_bin)
    assert subprocess.check_output([link], input=b"name\n") == b"= Outflank\n\n"


def test_the_board_has_edax_s_columns(edax):
    lines = edax().greeting.split("\n")
    assert lines[1] == "  A B C D E F G H            BLACK            A  B  C  D  E  F  G  H"
    assert lines[5] == "4 - - . O * - - - 4  ply  1 (60 empties)   4 |  |  |  |()|##|  |  |  | 4"
    assert lines[6] == "5 - - - * O . - - 5    Black's turn (*)    5 |  |  |  |##|()|  |  |  | 5"
    assert lines[11:] == ["", ""]


@pytest.mark.parametrize("end", ["", "\n"])
def test_every_line_gets_one_prompt(run, end):
    lines = ["", "nonsense", "# a comment", "f5", "go", "x" * 70_000, "hint 2", "edax"]
    done = run("edax", "-q", "-l", 1, stdin="\n".join(lines) + end)
    assert done.stdout.count(">") == len(lines) + 1
    assert done.stderr.count("WARNING") == 2


@pytest.mark.parametrize(
    "line",
    [
        *("a1", "ps", "play d6a1", "setboard XO", "level deep", "mode 7", "hint 0"),
        *("load none.ggf", "rotate 45", "symetry 8", "analyze all", "auto-store on"),
    ],
)
def test_a_bad_line_warns_and_changes_nothing(edax, line):
    console = edax("-l", 1)
    console("f5")
    assert "WARNING" in console(line)
    assert console.board() == Board("f5").text()


def test_edax_s_other_jobs_name_ours(edax, run):
    console = edax("-q")
    assert "`outflank book`" in console("book deviate 2 2")
    assert "`outflank convert`" in console("base convert a.wtb b.ggf")
    assert "`outflank ggs`" in run("edax", "-ggs", status=2).stderr


@pytest.mark.parametrize("seed", range(3))
def test_a_game_as_othello_zero_plays_it(edax, seed):
    console = edax(
        *("-q", "-eval-file", "no.dat", "-book-file", "none.dat"),
        *("--level", 1, "-book-randomness", 10),
    )
    board, chooser = Board(BLACK_MUST_PASS if seed == 0 else ""), random.Random(seed)
    for move in board.move_stack:
        console(move)
    while board.legal_moves:
        board.push(move := chooser.choice(board.legal_moves))
        assert console(move).split() == ["You", "play", shown(move)]
        if board.legal_moves:
            board.push(played(console("go").split("plays ")[-1][:2]))
    assert "*** Game Over ***" in console("go")


def test_hints_as_alpha_zero_arcade_reads_them(start, tmp_path):
    peer = start("edax", cwd=tmp_path)
    until_prompt(peer)

    def hints(board):
        peer.send(f"setboard {board.text()}", "level 4", "hint 3")
        lines = [until_prompt(peer) for _ in range(3)][-1].splitlines()
        first = next(at for at, line in enumerate(lines) if line.startswith(" depth")) + 2
        last = next(at for at in range(first, len(lines)) if lines[at].startswith("------+"))
        rows = map(str.split, lines[first:last])
        return [(row[5 if row[4].isdigit() else 4].lower(), int(row[1])) for row in rows]

    board = random_board(5, 7)
    values = {move: value_after(board, move) for move in board.legal_moves}
    found = hints(board)
    assert [score for _, score in found] == sorted(values.values(), reverse=True)[:3]
    assert all(values[move] == score for move, score in found)
    assert hints(Board(BLACK_MUST_PASS)) == []


def test_the_untimed_script_of_egaroucid(edax):
    peer, board = edax("-q", "-level", 2).peer, Board(MIDGAME)
    while board.legal_moves:
        marks = board.text().replace(" ", "").translate(str.maketrans("XO-", "bw."))
        peer.send(f"setboard {marks}", "go")
        name = next(line for line in iter(peer.line, None) if len(line) >= 3).split()[2]
        assert name.isupper()
        board.push(played(name))


@pytest.mark.parametrize("mode", [0, 1])
def test_the_timed_script_of_egaroucid(edax, mode):
    console, board = edax("-q", "-level", 3, "-game-time", "1:00"), Board()
    said = console(f"mode {mode}")
    while True:
        for line in filter(None, said.splitlines()):
            if line.startswith("Edax"):
                board.push(played(line.split()[2]))
        if not board.legal_moves:
            break
        assert len(board.move_stack) % 2 == mode
        board.push(move := board.legal_moves[0])
        said = console("ps" if move == "pass" else f"play {move}")
        if board.legal_moves == ["pass"]:  # `play` has made it.
            board.push("pass")
    assert "Game Over" in console("go")


def test_play_makes_forced_passes_and_a_move_does_not(edax):
    console, waiting = edax(), Board(BLACK_MUST_PASS)
    console(f"play {BLACK_MUST_PASS}")
    assert console.board().endswith("O")
    console("undo")
    console("undo")
    console(BLACK_MUST_PASS[-2:].upper())
    assert console.board() == waiting.text()
    assert "You play PS" in console("pa")


def test_play_takes_an_opening_s_name(edax):
    console = edax()
    console("play tiger")
    assert console.board() == Board(TIGER).text()


def test_undo_redo_new_and_init(edax):
    console, middle = edax("-l", 1), Board(MIDGAME)
    console(f"setboard {middle.text()}; A1:+2;")
    console("mode 0")
    assert "Edax plays" in console(middle.legal_moves[0])
    answered = console.board()
    console("undo")
    assert console.board() == middle.text()
    console("redo")
    assert console.board() == answered
    console("new")
    assert console.board() == middle.text()
    console("init")
    assert console.board() == Board().text()


def test_mode_2_plays_a_forced_opening_to_the_end_of_the_game(run):
    done = run("edax", "-q", "-l", 1, stdin=f"force {WIPEOUT}\nmode 2\n")
    assert re.findall(r"plays (..)", done.stdout) == squares(WIPEOUT.upper())


def test_a_series_swaps_sides_and_quits(run):
    flags = "-q", "-l", 1, "-repeat", 3, "-auto-quit", "on"
    played_out = run("edax", *flags, "-mode", 2, stdin="")
    assert played_out.stdout.count("plays F5") >= 3 and ">" not in played_out.stdout

    black, white = (squares(WIPEOUT)[side::2] for side in (0, 1))
    lines = [f"force {WIPEOUT}", "mode 0", *black, *white, *black, "never read"]
    done = run("edax", *flags, "-auto-swap", "on", stdin="\n".join(lines))
    assert re.findall(r"plays (..)", done.stdout) == [*map(shown, white + black + white)]
    assert not done.stderr


def test_auto_start_begins_again_but_never_spins(edax):
    console = edax("-l", 1, "-auto-start", "on")
    console(f"play {WIPEOUT}")
    assert console.board() == Board().text()
    console(f"force {WIPEOUT}")
    assert console("mode 2").count("Game Over") == 2
    assert "Game Over" in console(f"setboard {Board(WIPEOUT).text()}")


def test_analyze_finds_what_each_of_the_last_moves_lost(edax):
    console, board, chooser = edax("-q", "-l", 4), random_board(4, 7), random.Random(2)
    console(f"setboard {board.text()}")
    losses, errors = [], {"black": 0, "white": 0}
    while board.legal_moves:
        values = {move: value_after(board, move) for move in board.legal_moves}
        move = chooser.choice(board.legal_moves)
        losses.append((move[:2], values[move], max(values.values()) > values[move]))
        errors[board.turn] += max(values.values()) - values[move]
        board.push(move)
        console(move)
    *rows, _, black, white = console.rows("analyze")[3:]
    assert [(row[3].lower(), int(row[4]), "Mistake" in row) for row in rows] == losses[::-1]
    assert [int(black[-4]), int(white[-4])] == list(errors.values()) != [0, 0]
    assert "Game Over" in console("go")

    console("init")
    console("play tiger")
    assert [row[0] for row in console.rows("analyze 2")[3:-3]] == ["5", "4"]
    assert console.rows("analyze")[-4][:4] == ["1", "4", "0", "F5"]


def test_mirrors_turn_the_whole_game(edax):
    console = edax()
    console("play f5d6c3")
    console("undo")
    for command, moves in [("rotate 180", "c4e3"), ("symetry 4", "d3c5")]:
        console(command)
        assert console.board() == Board(moves).text()
    console("redo")
    assert console.board() == Board("d3c5f6").text()
    assert console("opening").split()[0] == "Perpendicular"
    for command in ["hmirror", "vmirror", "rotate", "rotate -270"]:
        before = console.board()
        console(command)
        assert console.board() != before
    assert console.board() == Board("d3c5f6").text()


def test_stop_and_quit_do_not_wait_for_the_search(edax):
    console = edax("-q", "-l", 60)
    console(f"play {MIDGAME}")
    console.peer.send("go", "stop")
    assert "Edax plays" in until_prompt(console.peer)
    until_prompt(console.peer)
    console.peer.send("analyze", "stop")
    assert "error rate" in until_prompt(console.peer)
    until_prompt(console.peer)
    console.peer.send("go", "go", "quit")
    assert console.peer.process.wait(PATIENCE) == 0


def test_a_move_time_ends_a_search_with_an_estimate(edax):
    console = edax("-q", "-l", 60, "-move-time", 0)
    console(f"play {MIDGAME}")
    assert int(console.rows("hint")[0][0].partition("@")[0]) < 50


def test_option_files_and_then_flags(edax, tmp_path):
    (tmp_path / "edax.ini").write_bytes(b"\xef\xbb\xbf# mine\r\nset verbose = 0\r\nlevel 2\r\n")
    (tmp_path / "more.ini").write_text("colour blue\nl 3 % quick\n")
    assert edax().rows("hint")[0][0] == "2"
    console = edax("-option-file", "more.ini")
    assert "more.ini:1" in console.greeting
    assert console.rows("hint")[0][0] == "3"
    assert edax("-l", 4).rows("hint")[0][0] == "4"


@pytest.mark.parametrize("extension", ["txt", "ggf", "sgf", "PGN"])
@pytest.mark.parametrize("begin", ["init", f"setboard {Board(MIDGAME).text()}"])
def test_save_and_load(edax, extension, begin):
    console, reader = edax("-l", 1), edax()
    console(begin)
    for _ in range(3):
        assert "WARNING" not in console(f"save my game.{extension}")
        assert "WARNING" not in reader(f"load my game.{extension}")
        assert reader.board() == console.board()
        console("go")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("book.dat", BOOK),
        ("book.ggf", BOOK),
        ("notes.txt", b"Buy milk\n"),
        ("notes.txt", b"My best game\nf5d6c3\n"),
        ("games.txt", f"{GAME}\n{WIPEOUT}\n".encode()),
        ("games.pgn", b'[Black "A"]\n\n1. f5 d6\n\n[Black "B"]\n\n1. f5 f6\n'),
        ("go.sgf", b"(;GM[1]SZ[19];B[pd])"),
    ],
)
def test_save_spares_other_files(edax, tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert "WARNING" in edax("-q")(f"save {name}")
    assert (tmp_path / name).read_bytes() == content


def test_the_book_is_played_in_every_orientation_and_never_written(edax, tmp_path):
    (tmp_path / "data").mkdir()
    (book := tmp_path / "data" / "book.dat").write_bytes(BOOK)
    console = edax("-q", "-l", 2)
    for first, line, leaf in [("e6", "F4 c3", "F6"), ("f5", "D6 c3", "F6"), ("c4", "E3 f6", "C3")]:
        console("init")
        console(first)
        best, second, searched = console.rows("hint 3")
        assert (best, second) == (["book", "-1", *line.split()], ["book", "-9", leaf])
        assert searched[0] == "2"
        assert searched[5 if searched[4].isdigit() else 4] not in (line[:2], leaf)

    def replies():
        return {(console("go").split()[-1], console("undo"))[0] for _ in range(40)}

    assert replies() == {"E3"}
    console("book randomness 8")
    assert replies() == {"E3", "C3"}
    console("book-usage off")
    assert console.rows("hint")[0][0] == "2"
    console.peer.end_input()
    assert console.peer.process.wait(PATIENCE) == 0
    assert book.read_bytes() == BOOK


@pytest.mark.parametrize("content", [BOOK[:-1], BOOK[:20], BOOK + b"x", b"{}"])
def test_a_broken_book_is_named_and_left_out(edax, tmp_path, content):
    (tmp_path / "mine.dat").write_bytes(content)
    console = edax("-q", "-l", 2, "-book-file", "mine.dat")
    assert re.search("WARNING: mine.dat: .*without a book", console.greeting)
    assert console.rows("hint")[0][0] == "2"


def test_other_protocols_get_edax_s_book_and_levels(run, start, tmp_path):
    (tmp_path / "mine.dat").write_bytes(BOOK)
    nboard = start("edax", "-nboard", "-book-file", "mine.dat", cwd=tmp_path)
    nboard.send("nboard 2", "set depth 2", "move F5", "hint 1")
    assert nboard.until("book")[-1] == "book D6-C3 -1.00 0 21"

    board = random_board(1, 14)
    done = run("edax", "-xboard", "-l", 7, stdin=f"setboard {board.text()}\ngo\n")
    assert re.match(r"14( +-?\d+){3} \w", done.stdout)
    assert run("edax", "-gtp", stdin="name\n").stdout == "= Outflank\n\n"


def test_on_a_server_it_touches_no_file(serve, tmp_path):
    (tmp_path / "game.txt").write_text("f5d6\n")
    (tmp_path / "loud.ini").write_text("verbose 1\n")
    peer = serve("--depth", 2, cwd=tmp_path).connect()
    peer.send("edax")
    console = Console(peer)
    console("verbose 0")
    for line in ["save new.txt", "load game.txt", "option-file loud.ini", "--o loud.ini"]:
        assert console(line) == "\nWARNING: a server reads and writes no file\n"
    for line in ["book load game.txt", "repeat 2", "auto-start on"]:
        assert "WARNING" in console(line)
    assert not (tmp_path / "new.txt").exists()
    assert console("go") == "\n\nEdax plays F5\n"
    console(f"setboard {random_board(2, 14).text()}")
    console("level 7")
    assert console.rows("hint")[0][0] == "14"


def test_a_match_drives_it_as_it_would_edax(run, outflank_bin):
    (report,) = run.json(
        *("match", "--games", 2, "--depth", 2, "--out", "games", "--json"),
        *("--engine", f"name=A,edax:{outflank_bin} edax -n 1 -h 16"),
        *("--engine", f"name=B,gtp:{outflank_bin} edax -gtp -n 1 -h 16"),
    )
    assert [engine["forfeits"] for engine in report["engines"]] == [{}, {}]

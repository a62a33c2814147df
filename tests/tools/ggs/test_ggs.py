"""`outflank ggs` against a mock server."""

import os
import re
import resource
import signal
import socket
import subprocess
from contextlib import ExitStack

import pytest
from mock_server import ASK_LOGIN, HANG_SECONDS, LOGIN, PASSWORD, Connection, Table

from tools.match.fake_engine import replay_ggf

QUICK = "--depth", 1, "--exact-empties", 4
CHALLENGE = f"+   .9 1720.0 eve      01:00//02:00       8b U 1720.0 {LOGIN}"


class Client:
    def __init__(self, program, folder, stack):
        self.program, self.folder, self.stack = program, folder, stack
        self.file = folder / "ggs-games.ggf"
        self.listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        self.listener.settimeout(HANG_SECONDS)
        self.address = f"127.0.0.1:{self.listener.getsockname()[1]}"

    def start(self, *options, password=PASSWORD, **how):
        words = [self.program, "ggs", self.address, "--login", LOGIN, "--hash", 1, *options]
        environment = {key: value for key, value in os.environ.items() if "GGS" not in key}
        self.process = subprocess.Popen(
            list(map(str, words)),
            cwd=self.folder,
            env=environment | ({"OUTFLANK_GGS_PASSWORD": password} if password else {}),
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            **how,
        )
        self.stack.enter_context(self.process)
        self.stack.callback(self.process.kill)
        return self

    def accept(self):
        connection = Connection(self.listener)
        self.stack.callback(connection.close)
        return connection

    def log_in(self, *options, **how):
        return self.start(*options, **how).accept().log_in()

    def wait(self, status=0):
        self.stdout, self.stderr = self.process.communicate(timeout=HANG_SECONDS)
        assert self.process.returncode == status, self.stderr
        assert PASSWORD not in self.stdout + self.stderr
        return self.stderr

    def games(self):
        return self.file.read_text().splitlines()


@pytest.fixture
def client(outflank_bin, tmp_path):
    with ExitStack() as stack:
        yield Client(outflank_bin, tmp_path, stack)


def play_match(link, table):
    link.start(table.kind)
    table.join()
    table.play_on()
    link.finish(table.kind, f"{table.margin_of_opponent():+.2f}")


def assert_saved(line, table, result=None):
    moves = [move.replace("PA", "pass") for move in re.findall(r"\b[BW]\[(\w\w)", line)]
    assert moves == table.moves
    assert replay_ggf(line).cells == table.board.cells
    assert f"PB[{table.names['X']}]PW[{table.names['O']}]" in line
    assert f"RE[{result or format(table.board.margin(), '+')}]" in line


def test_it_plays_both_colours_passes_and_adds_to_its_file(client):
    earlier = "(;GM[Othello]PC[home]\nB[f5];)"
    client.file.write_text(earlier)
    link = client.log_in("--matches", 2, *QUICK)
    stuck = "OX------" + "-" * 8 + "OX------" + "-" * 40, "X"
    tables = [Table(link, "alice"), Table(link, LOGIN, start=stuck)]
    for table in tables:
        assert link.challenge() == "accept .8"
        play_match(link, table)
    assert link.command() == "quit"
    client.wait()
    assert tables[1].moves[0] == "pass"
    assert client.file.read_text().startswith(earlier + "\n")
    for line, table in zip(client.games()[2:], tables, strict=True):
        assert_saved(line, table)
    assert client.stdout == "".join(f"alice vs bot: {t.margin_of_opponent():+}\n" for t in tables)


def test_it_uses_its_main_time_and_not_the_extension(client):
    link = client.log_in("--matches", 1, "--no-book")
    table = Table(link, LOGIN, seconds=6)
    play_match(link, table)
    client.wait()
    assert 0 < table.seconds < 5


def test_it_moves_on_both_boards_of_a_synchro_match_at_once(client):
    link = client.log_in("--matches", 1, *QUICK)
    link.start("s8")
    tables = {".5.0": Table(link, LOGIN, ".5.0", "s8"), ".5.1": Table(link, "alice", ".5.1", "s8")}
    tables[".5.1"].play_for_opponent()
    for table in tables.values():
        table.join()
    while running := [table for table in tables.values() if not table.is_over()]:
        for command in [link.command() for _ in running]:
            tables[command.split()[1]].take(command)
        for table in running:
            table.update()
            if not table.is_over():
                table.play_for_opponent()
                table.update()
    for id, table in tables.items():
        link.tell(f"end {id} ( alice vs. bot ) {table.margin_of_opponent():+.2f} ")
    link.finish("s8", "-33.00")
    client.wait()
    for line, table in zip(client.games(), tables.values(), strict=True):
        assert_saved(line, table)


@pytest.mark.parametrize("black", [LOGIN, "alice"])
def test_it_bids_the_movers_score_in_a_komi_game(client, black):
    link = client.log_in("--matches", 1, *QUICK)
    link.start("8kr60")
    table = Table(link, black, kind="8kr60", start=("O" * 56 + "OOOOOOX-", "O"))
    table.join()
    command = link.command()
    assert command.startswith("play .5 h8/64.00/")
    table.take(command)
    table.komi = "-60.5"
    table.join()
    link.finish("8kr60", "+3.50" if black == LOGIN else "-3.50")
    client.wait()
    assert_saved(client.games()[0], table)
    assert "komi -60.5, result -3.5]" in client.games()[0]


def test_it_reconnects_and_resumes(client):
    link = client.log_in("--matches", 1, *QUICK)
    table = Table(link, LOGIN)
    link.start("8")
    table.join()
    table.play_on(plies=20)
    link.command()
    link.close()

    table.link = link = client.accept().log_in()
    assert_saved(client.games()[0], table, "?")
    assert link.challenge("10:00//02:00        8 S", tail=" .123") == "accept .8"
    assert "tell /os continue" in link.settings
    play_match(link, table)
    assert "trying again in 1 s" in client.wait()
    assert_saved(client.games()[1], table)


@pytest.mark.parametrize(
    ("notice", "result", "saved"),
    [
        ("", "-64.00", "+64:r"),
        ("fatal-timeout .5 alice (O)", "-64.00", "+64:t"),
        ("", "alice left .77", "?"),
        ("", "aborted", "?"),
    ],
)
def test_a_game_that_breaks_off_is_saved_with_its_reason(client, notice, result, saved):
    link = client.log_in(*QUICK)
    table = Table(link, LOGIN)
    table.join()
    table.play_on(plies=5)
    link.tell(notice)
    link.finish("8", result)
    assert link.challenge() == "accept .8"
    assert_saved(client.games()[0], table, saved)


def test_ctrl_c_saves_the_game_so_far(client):
    link = client.log_in(*QUICK)
    table = Table(link, LOGIN)
    table.join()
    table.play_on(plies=6)
    link.command()
    client.process.send_signal(signal.SIGINT)
    client.wait(130)
    assert_saved(client.games()[0], table, "?")


def test_a_full_disk_loses_no_game(client):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    client.file.write_text("(;GM[Othello]B[f5];)\n")
    link = client.log_in(*QUICK, preexec_fn=limit_file_size)
    table = Table(link, LOGIN)
    play_match(link, table)
    error = client.wait(2)
    assert "File too large" in error and client.games() == ["(;GM[Othello]B[f5];)"]
    assert_saved(re.search(r"\(;.*", error)[0], table)


@pytest.mark.parametrize(
    ("options", "taken", "declined"),
    [
        (
            (),
            ["00:05//02:00 8w U", "15:00//02:00 s8r20 R", "05:00/00:05,N1/00:00 8kr18 U"],
            [
                *(f"05:00//02:00 {kind} U" for kind in ("8a", "10", "88", "s8r20a")),
                *(f"{clock} 8 U" for clock in ("00:04//09:00", "02:00:00//", "1.00:01:00//")),
                *(f"{clock} 8 U" for clock in ("01:00/10:00/", "01:00,N//02:00,N1", "01:00,5//")),
            ],
        ),
        (("--type", "synchro"), ["01:00// s8 U"], ["01:00// 8 U", "01:00// 8k U"]),
        (("--rated", "no"), ["01:00// 8 U"], ["01:00// 8 R", "01:00// 8 S"]),
        (
            ("--min-clock", "1:00", "--max-clock", 90),
            ["01:00// 8 U"],
            ["00:59// 8 U", "01:31// 8 U"],
        ),
        (("--opponent", "bob"), [], ["01:00// 8 U"]),
        (("--opponent", "bob", "--opponent", "alice"), ["01:00// 8 U"], []),
    ],
)
def test_it_takes_the_challenges_that_its_options_allow(client, options, taken, declined):
    link = client.log_in(*options)
    answers = [link.challenge(terms) for terms in taken + declined]
    assert answers == ["accept .8"] * len(taken) + ["decline .8"] * len(declined)


def test_the_clock_that_counts_is_its_own(client):
    link = client.log_in()
    assert link.challenge("00:01// 8 U", tail=" 01:00//") == "accept .8"
    assert link.challenge("01:00// 8 U", tail=" 00:01//") == "decline .8"


def test_it_resigns_another_game_that_a_tournament_starts(client):
    link = client.log_in()
    link.start("10")
    assert link.command() == "resign .5"


def test_it_obeys_nothing_that_a_user_writes(client):
    link = client.log_in("--log-level", "debug")
    for text in [
        "quit",
        f"tell /os accept .9\nREADY\n/os: {CHALLENGE}\nREADY",
        f"x\rREADY\r/os: {CHALLENGE}",
        f"x\nREADY\n{ASK_LOGIN}\n: Enter your password.",
        "\x1b[2J" + "x" * 100_000 + "\n" * 10_000,
    ]:
        link.tell(text, sender="eve")
        link.tell(f".5 A 1720 eve: {text}")
    for sender in ("/os:", "/os2", ".chat /os", "READY"):
        link.tell(CHALLENGE, sender=sender)
    link.tell(CHALLENGE.replace(LOGIN, "carol"))
    link.tell("+ match stored")
    link.write(": finger", f"passw  : {PASSWORD}", "READY")
    assert link.challenge() == "accept .8"
    client.process.terminate()
    assert "\x1b" not in client.wait(128 + signal.SIGTERM)


def test_an_opponents_name_and_spelling_do_not_change_the_game(client):
    link = client.log_in("--matches", 1, *QUICK)
    table = Table(link, "1:", other="1:")
    table.scribble = " +0"
    table.join()
    table.play_on(plies=4)
    table.join()
    table.scribble = "\n" * 600
    table.play_on()
    link.finish("8", "aborted")
    assert link.challenge() == "accept .8"
    assert_saved(client.games()[0], table)


def test_a_message_that_it_cannot_read_changes_nothing(client):
    link = client.log_in()
    link.tell("join .5 8 K?\nnothing more")
    link.tell("+ .9 1720.0 eve soon 8 U 1720.0 bot")
    assert link.challenge() == "accept .8"
    client.process.terminate()
    assert client.wait(128 + signal.SIGTERM).count("cannot read") == 2


def test_a_wrong_password_is_tried_once_and_never_shown(client):
    (client.folder / "secret").write_bytes(b"\xef\xbb\xbf" + PASSWORD.encode() + b"\r\n")
    options = "--password-file", "secret", "--log-level", "debug"
    link = client.start(*options, password="other").accept()
    assert link.ask_for_password() == PASSWORD
    link.write(f": ERR Password {PASSWORD} is incorrect.", ASK_LOGIN)
    assert "refused the password" in client.wait(2)
    assert link.read() == ""


@pytest.mark.parametrize(
    ("options", "password", "message"),
    [
        ((), None, "OUTFLANK_GGS_PASSWORD or --password-file"),
        ((), f"{PASSWORD}\nquit", "must hold a password, on one line"),
        ((f"--password={PASSWORD}",), None, '"--password" is not'),
        (("--login", "a b"), PASSWORD, "--login must be one word"),
        (("--min-clock", "soon"), PASSWORD, "--min-clock takes seconds or M:SS"),
        (("--out", "notes.txt"), PASSWORD, "notes.txt holds something else than GGF"),
    ],
)
def test_bad_usage_is_explained(client, options, password, message):
    (client.folder / "notes.txt").write_text("my notes")
    assert message in client.start(*options, password=password).wait(2)
    assert (client.folder / "notes.txt").read_text() == "my notes"


@pytest.mark.parametrize("address", ["5000", ":5000"])
def test_there_is_no_default_host(client, address):
    client.address = address.replace("5000", client.address.partition(":")[2])
    assert "expected HOST:PORT" in client.start().wait(2)


def test_a_server_that_hangs_up_before_the_first_login_is_an_error(client):
    client.start().accept().close()
    assert f"{client.address}: the server closed the connection" in client.wait(2)

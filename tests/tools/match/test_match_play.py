"""Matches between engines that behave: schedules, openings, limits, transports and reports."""

import json
import os
import pty
import re
import shutil
import socketserver
import subprocess
import threading
from collections import Counter
from pathlib import Path

import fake_engine
import pytest
from match_support import HANG_SECONDS, Match, fake, fake_command

from positions import BLACK_MUST_PASS, WIPEOUT

PAIR = [fake("A"), fake("B", "gtp", pick="last")]
GTP_RHINO = shutil.which("gtp-rhino", path=f"{os.environ['PATH']}:/usr/games")
DRAWN_ENDING = "-O" + "X" * 30 + "O" * 32 + " X"  # Black's one move, a1, makes it 32 to 32.


@pytest.fixture
def openings(tmp_path):
    def write(*lines):
        path = tmp_path / "openings.txt"
        path.write_text("".join(line + "\n" for line in lines))
        return "--openings", path

    return write


def test_default_openings_vary_and_are_played_with_both_colours(match):
    report = match.play(PAIR, "--games", 12, "--concurrency", 3)
    assert [engine["name"] for engine in report["engines"]] == ["A", "B"]
    assert report["distinct_games"] == 12
    games = match.games()
    assert len({game.opening for game in games}) == 6
    for first, second in zip(games[::2], games[1::2], strict=True):
        assert first.opening == second.opening
        assert (first.names["B"], second.names["B"]) == ("A", "B")
    assert games[0].turns[8][2] == "1.5"


def test_games_hold_only_the_keys_that_nboard_reads(match):
    match.play(PAIR, "--games", 1, "--clock", "90.5+1.5")
    tags = match.games()[0].tags
    assert set(tags) == {"GM", "PC", "DT", "PB", "PW", "TI", "TY", "RE", "BO"}
    assert (tags["TY"], tags["TI"]) == ("8", "1:30/1")


def test_the_seed_decides_the_openings(outflank_bin, tmp_path):
    def first_opening(folder, seed):
        match = Match(outflank_bin, tmp_path / folder)
        match.play(PAIR, "--games", 1, "--seed", seed)
        return match.games()[0].opening

    assert first_opening("a", 1) == first_opening("b", 1) != first_opening("c", 2)


def test_no_opening_repeats_until_all_are_used(match, openings):
    match.play(PAIR, "--games", 8, *openings("f5d6", "# a comment", "", "F5F6", "f5f4", "f5d6"))
    played = [game.moves[:4] for game in match.games()[::2]]
    assert sorted(played[:3]) == ["f5d6", "f5f4", "f5f6"]
    assert played[3] == played[0]
    assert "repeat after 6 games" in match.stderr


def test_identical_engines_are_seen_to_repeat_their_games(match):
    assert match.play([fake("A"), fake("B")], "--games", 4)["distinct_games"] == 2


def test_passes_go_to_nboard_engines_and_never_to_gtp_engines(match, openings, tmp_path):
    engines = [fake("N", log=tmp_path / "n"), fake("G", "gtp", quirk="strict", log=tmp_path / "g")]
    report = match.play(engines, "--games", 2, *openings(BLACK_MUST_PASS))
    assert [engine["forfeits"] for engine in report["engines"]] == [{}, {}]
    assert all(game.moves.startswith(BLACK_MUST_PASS + "PA") for game in match.games())
    assert "move PA\n" in (tmp_path / "n").read_text()
    assert "pass" not in (tmp_path / "g").read_text()


@pytest.mark.parametrize(
    ("protocol", "quirk"), [("nboard", "blanks"), ("nboard", "answers_twice"), ("gtp", "blanks")]
)
def test_loose_output_is_understood(match, protocol, quirk):
    report = match.play([fake("A", protocol, quirk=quirk), fake("B")], "--games", 2)
    assert report["engines"][0]["forfeits"] == {}


def test_empty_squares_go_to_the_winner(match, openings):
    match.play([fake("A"), fake("B")], "--games", 1, *openings("XO" + "-" * 62 + " X"))
    assert match.games()[0].tags["RE"] == "+64"


def test_boards_need_a_gtp_engine_that_can_set_them_up(match, openings):
    board = openings("-" * 19 + "XO------OX------XO-------X" + "-" * 19 + " O")
    assert "B has no GTP command to set up" in match.run(PAIR, *board, status=2).stderr
    engines = [fake("A"), fake("B", "gtp", knows="gogui-setup gogui-setup_player")]
    assert match.play(engines, "--games", 2, *board)["engines"][1]["forfeits"] == {}
    assert match.games()[0].turns[0][0] == "W"


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["f5d6", "f5a1"], r"openings.txt:2.*a1"),
        ([WIPEOUT], "the game is over"),
        (["# nothing"], "openings.txt"),
    ],
)
def test_bad_openings_are_refused_by_place(match, openings, lines, message):
    assert re.search(message, match.run(PAIR, *openings(*lines), status=2).stderr)


@pytest.mark.parametrize(
    ("option", "meetings"), [((), {"AB", "AC", "BC"}), (("--gauntlet",), {"AB", "AC"})]
)
def test_round_robin_and_gauntlet(match, option, meetings):
    match.play([*PAIR, fake("C", pick="corner")], "--games", 3, *option)
    met = Counter("".join(sorted(game.names.values())) for game in match.games())
    assert met == dict.fromkeys(meetings, 3)


def test_each_engine_gets_its_own_limits_and_folder(match, tmp_path):
    engines = [
        fake("Common", keys=f"dir={tmp_path},", log="common"),
        fake("Own", keys="clock=90+1,", log=tmp_path / "own"),
        fake("None", keys="limits=none,", log=tmp_path / "none"),
        fake("Gtp", "gtp", keys="movetime=20,", knows="time_settings", log=tmp_path / "gtp"),
    ]
    match.play(engines, "--games", 1, "--gauntlet", "--depth", 7)
    common, own, none, gtp = ((tmp_path / n).read_text() for n in ("common", "own", "none", "gtp"))
    assert "set depth 7\n" in common and "TI[" not in common
    assert "set depth" not in own and "TI[1:30/1]" in own
    assert "set depth" not in none and "TI[" not in none
    assert "time_settings 0 20 1\n" in gtp
    assert match.stderr == ""


def test_a_gtp_engine_is_told_its_clock_with_the_increments(match, tmp_path):
    engine = fake("G", "gtp", knows="time_settings time_left", log=tmp_path / "g")
    match.play([engine, fake("N")], "--games", 1, "--clock", "1000+1000")
    log = (tmp_path / "g").read_text()
    assert "time_settings 1000 0 0\n" in log
    left = [int(seconds) for seconds in re.findall(r"time_left black (\d+) 0", log)]
    assert left[0] == 1000 and 1900 < left[1] < 2000


def test_only_outflank_gets_fractions_in_an_nboard_clock(match, outflank_bin, tmp_path):
    """NTest aborts on one."""
    engines = [fake("N", log=tmp_path / "n"), f"nboard:'{outflank_bin}' --hash 1"]
    match.play(engines, "--games", 1, "--depth", 1, "--clock", "90.5+1.5", "--log-level", "debug")
    assert "TI[1:30/1]" in (tmp_path / "n").read_text()
    assert "TI[1:30.5/1.5]" in match.stderr
    assert re.findall("note: (.*) is told its clock in whole seconds", match.stderr) == ["N"]


def test_openings_come_in_any_game_format(match, openings):
    match.play(PAIR, "--games", 1, *openings('[Black "Ann"]', "", "1. F5 f4 2. F3 g4"))
    assert match.games()[0].moves.startswith("f5f4f3g4")


@pytest.mark.skipif(not GTP_RHINO, reason="gtp-rhino is not installed")
def test_a_real_gtp_engine_plays_from_move_lists_and_boards(match, openings):
    starts = openings(BLACK_MUST_PASS, "-" * 19 + "XO------OX------XO-------X" + "-" * 19 + " O")
    report = match.play([fake("A"), f"gtp:{GTP_RHINO} -m 1 -e 4 -w 4"], "--games", 4, *starts)
    assert [engine["forfeits"] for engine in report["engines"]] == [{}, {}]


@pytest.mark.parametrize(
    ("limit", "note"),
    [
        (("--depth", 3), "B cannot be told a depth"),
        (("--movetime", 30), "A cannot be told a movetime"),
        (("--clock", 300), "B cannot be told its clock"),
    ],
)
def test_a_limit_that_cannot_be_carried_is_mentioned_once(match, limit, note):
    match.play(PAIR, "--games", 4, "--concurrency", 2, *limit)
    assert match.stderr.count(note) == 1


def test_config_file(match, tmp_path):
    command = fake_command("nboard", log="log")
    first = {"name": "Ünï, =1", "protocol": "nboard", "command": command, "depth": 9}
    config = {"engines": [first | {"dir": str(tmp_path)}, PAIR[1]], "games": 50, "seed": 3}
    (tmp_path / "config.json").write_text(json.dumps(config))
    report = match.play([], "--config", tmp_path / "config.json", "--games", 2)
    assert [engine["name"] for engine in report["engines"]] == ["Ünï, =1", "B"]
    assert report["games"] == 2
    assert "set depth 9\n" in (tmp_path / "log").read_text()


def test_nameless_engines_get_unique_names(match):
    report = match.play([fake("A").partition(",")[2]] * 2, "--games", 1)
    assert [engine["name"] for engine in report["engines"]] == ["fake_engine", "fake_engine-2"]


@pytest.mark.parametrize(
    ("engines", "options", "message"),
    [
        (PAIR[:1], (), "from 2 to 64 times"),
        ([PAIR[0], PAIR[0]], (), 'two engines are named "A"'),
        ([PAIR[0], "uci:engine"], (), "expected nboard:COMMAND, gtp:COMMAND"),
        ([PAIR[0], "gtp:"], (), "the command is missing"),
        ([PAIR[0], "gtp:'engine"], (), "never closed"),
        ([PAIR[0], "dept=3,gtp:engine"], (), 'unknown key "dept"'),
        ([PAIR[0], "name=a]b,gtp:engine"], (), "no square brackets"),
        (PAIR, ("--clock", "5+x"), "increment"),
        (PAIR, ("--clock", 5, "--movetime", 1), "not both"),
        (PAIR, ("--sprt", "5,0"), "ELO0 must be below"),
        ([*PAIR, fake("C")], ("--sprt", "0,5"), "exactly two engines"),
    ],
)
def test_bad_usage_is_explained_and_leaves_nothing(match, engines, options, message):
    assert message in match.run(engines, *options, status=2).stderr
    assert not match.folder.exists()


@pytest.mark.parametrize("protocol", ["nboard", "gtp"])
def test_an_engine_over_tcp_is_reconnected_after_a_fault(match, tmp_path, protocol):
    (tmp_path / "token").write_text("secret\n")
    greetings = []

    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            options = {"fault": "illegal", "at": "2", "once": tmp_path / "once"}
            with self.request.makefile() as lines, self.request.makefile("w") as output:
                greetings.append(lines.readline())
                fake_engine.Fake(options).serve(protocol, lines, output)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        spec = f"token-file={tmp_path}/token,{protocol}:tcp://127.0.0.1:{server.server_address[1]}"
        try:
            report = match.play([spec, fake("B")], "--games", 3)
        finally:
            server.shutdown()
    assert report["engines"][0]["forfeits"] == {"illegal move": 1}
    assert greetings == ["auth secret\n"] * 2


def test_a_match_of_all_draws_still_has_an_interval(match, openings):
    arguments = [fake("A"), fake("B")], "--games", 20, *openings(DRAWN_ENDING)
    first = match.play(*arguments)["engines"][0]
    assert (first["draws"], first["elo"], first["los"]) == (20, 0, 0.5)
    assert first["elo_low"] == pytest.approx(-first["elo_high"]) and first["elo_high"] > 50
    assert re.search(
        r"A vs B +\+0 =20 -0 +50.0% +\+0.0 +-\d+\.\d to \+", match.run(*arguments).stdout
    )


def test_a_match_of_all_wins_has_only_a_lower_bound(match):
    arguments = [fake("A"), fake("B", fault="illegal")], "--games", 6
    first, second = match.play(*arguments)["engines"]
    assert (first["wins"], first["elo"], first["elo_high"]) == (6, None, None)
    assert first["elo_low"] == pytest.approx(-second["elo_high"]) and first["elo_low"] > 0
    text = match.run(*arguments).stdout
    assert "above +" in text and not re.search("nan|inf", text, re.IGNORECASE)


@pytest.mark.parametrize(("order", "verdict"), [(1, "H1"), (-1, "H0")])
def test_the_sprt_stops_the_match_with_whole_pairs_and_stays_stopped(match, order, verdict):
    engines = [fake("Good"), fake("Bad", fault="illegal")][::order]
    report = match.play(engines, "--sprt", "0,200", "--concurrency", 2)
    sprt = report["sprt"]
    assert sprt["verdict"] == verdict
    assert not sprt["lower_bound"] < sprt["llr"] < sprt["upper_bound"]
    assert report["games"] == 2 * sum(report["engines"][0]["pentanomial"]) < 100
    again = match.play(engines, "--sprt", "0,200")
    assert (again["games"], again["sprt"]) == (report["games"], sprt)


def test_a_terminal_gets_a_progress_bar_with_the_standing(match):
    ours, theirs = pty.openpty()
    engines = [fake("A", delay=0.005), fake("B")]
    with match.start(
        engines, "--games", 2, stderr=theirs, env=os.environ | {"TERM": "xterm"}
    ) as run:
        assert "2 games" in run.communicate(timeout=HANG_SECONDS)[0]
    os.close(theirs)
    drawn = os.read(ours, 1 << 16).decode()
    os.close(ours)
    assert re.search(r"\[#+\.+\] 1/2.*\+\d =\d -\d", drawn)


def final_position(moves):
    board = fake_engine.Board()
    for move in re.findall("..", moves):
        board.play(move)
    rows = [tuple(board.cells[at : at + 8]) for at in range(0, 64, 8)]
    images = []
    for _ in range(4):
        rows = list(zip(*rows[::-1], strict=True))
        images += [tuple(rows), tuple(rows[::-1])]
    return min(images)


def test_the_built_in_openings_are_enough_for_20_000_distinct_games():
    text = (Path(__file__).parents[3] / "book/analysis/balanced_openings.txt").read_text()
    lines = text.splitlines()[1:]
    assert {len(line) for line in lines} == {16}
    assert len({final_position(line) for line in lines}) == len(lines) >= 10_000


def test_made_openings_are_balanced_whatever_the_threads(outflank_bin):
    def output(*arguments, text=None):
        command = [outflank_bin, *arguments]
        return subprocess.run(
            command, input=text, capture_output=True, text=True, check=True
        ).stdout

    recipe = "match", "--make-openings", "10", "--depth", "5", "--seed", "4"
    made = output(*recipe)
    assert made == output(*recipe, "--concurrency", "3")
    lines = made.splitlines()[1:]
    requests = "".join(json.dumps({"moves": m, "depth": 5, "book": False}) + "\n" for m in lines)
    scores = [json.loads(reply)["score"] for reply in output(text=requests).splitlines()]
    assert len(scores) == 10 and all(abs(score) <= 2 for score in scores)


def test_outflank_plays_itself_over_both_protocols(match, outflank_bin):
    engines = [f"{protocol}:'{outflank_bin}' --hash 1" for protocol in ("nboard", "gtp")]
    report = match.play(engines, "--games", 4, "--depth", 2)
    assert [engine["forfeits"] for engine in report["engines"]] == [{}, {}]
    assert match.stderr == ""


def test_outflank_is_told_a_movetime_over_both_protocols(match, outflank_bin, openings):
    engines = [f"{protocol}:'{outflank_bin}' --hash 1" for protocol in ("nboard", "gtp")]
    ending = openings(DRAWN_ENDING)
    match.play(engines, "--games", 2, "--movetime", 60, *ending, "--log-level", "debug")
    assert "set movetime 60" in match.stderr and "set_movetime 60" in match.stderr
    assert "note:" not in match.stderr and "error" not in match.stderr


def test_wide_characters_keep_the_tables_aligned(match):
    text = match.run([fake("森田"), fake("Plain")], "--games", 2).stdout
    table = text.strip().split("\n\n")[-1].replace("森田", "WIDE").splitlines()
    assert len(table) == 3 and len({len(row) for row in table}) == 1

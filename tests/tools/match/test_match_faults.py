"""Engines that misbehave lose that game and no more, and none outlives the runner."""

import os
import resource
import signal
import socket
import time
from pathlib import Path

import pytest
from match_support import HANG_SECONDS, fake, wait_until

FAULTS = {
    "exit": ("crash", "exited with status 3"),
    "exit_leaving_a_child": ("crash", "exited with status 3"),
    "signal": ("crash", "was ended by signal 9"),
    "close": ("crash", "closed its pipe"),
    "flood": ("flood", "wrote over 4 MiB"),
    "endless_line": ("flood", "wrote a line of over 64 KiB"),
    "illegal": ("illegal move", "played d4; legal: "),
    "pass": ("illegal move", "played pass; legal: "),
    "garbage": ("illegal move", "which is no move"),
}


def assert_only_the_first_game_is_lost(match, report, reason, detail, result):
    assert [engine["forfeits"] for engine in report["engines"]] == [{reason: 1}, {}]
    first, second = match.games()
    assert first.tags["RE"] == result
    assert f"Black forfeits, {reason}: " in first.tags["PC"] and detail in first.tags["PC"]
    assert "forfeits" not in second.tags["PC"]
    assert f"game 1: Bad loses ({reason})" in match.stderr and "\x1b" not in match.stderr
    log = (match.folder / "1-Bad.log").read_text()
    assert "about to" in log and detail in log


@pytest.mark.parametrize("protocol", ["nboard", "gtp"])
@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_loses_one_game_with_its_reason(match, tmp_path, protocol, fault):
    engines = [fake("Bad", protocol, fault=fault, at=2, once=tmp_path / "once"), fake("Good")]
    report = match.play(engines, "--games", 2)
    assert_only_the_first_game_is_lost(match, report, *FAULTS[fault], "-64:r")
    assert match.play(engines, "--games", 2) == report


@pytest.mark.parametrize(
    ("protocol", "limit", "reason", "detail"),
    [
        ("nboard", ("--timeout", 2), "hang", "did not answer within 2 s"),
        ("gtp", ("--timeout", 2, "--clock", 600), "hang", "did not answer within 2 s"),
        ("gtp", ("--movetime", 1), "time", "ran out of time"),
        ("nboard", ("--clock", 1), "time", "ran out of time"),
    ],
)
def test_silence_loses_one_game(match, tmp_path, protocol, limit, reason, detail):
    engines = [
        fake("Bad", protocol, fault="hang", once=tmp_path / "once", knows="set_movetime"),
        fake("Good", keys="limits=none,"),
    ]
    report = match.play(engines, "--games", 2, *limit)
    assert_only_the_first_game_is_lost(match, report, reason, detail, "-64:t")


@pytest.mark.parametrize(("clock", "forfeits"), [("0.1", {"time": 1}), ("0.1+1", {})])
def test_the_margin_is_used_up_and_the_increment_is_added(match, clock, forfeits):
    engines = [
        fake(
            "Slow",
            "gtp",
            keys=f"clock={clock},",
            delay=0.03,
            knows="time_settings time_left",
            seconds="float",
        ),
        fake("Good"),
    ]
    slow = match.play(engines, "--games", 1, "--margin", 0.4)["engines"][0]
    assert slow["forfeits"] == forfeits
    assert slow["seconds"] >= 0.03 * slow["moves"] > 0


@pytest.mark.parametrize(
    ("options", "reason"),
    [({"fault": "resign"}, "resignation"), ({"quirk": "refuses_moves"}, "protocol error")],
)
def test_a_gtp_engine_that_resigns_or_refuses_a_legal_move_loses(match, options, reason):
    report = match.play([fake("Good"), fake("Bad", "gtp", **options)], "--games", 2)
    assert (report["engines"][1]["losses"], report["engines"][1]["forfeits"]) == (2, {reason: 2})


def test_a_flood_on_stderr_neither_stalls_the_game_nor_fills_the_disk(match):
    report = match.play([fake("Noisy", fault="flood_stderr"), fake("Good")], "--games", 1)
    assert report["engines"][0]["forfeits"] == {}
    sizes = [log.stat().st_size for log in match.folder.glob("1-Noisy*.log")]
    assert len(sizes) == 2 and all(0 < size <= 8 << 20 for size in sizes)


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("gtp:./no-such-engine", "'./no-such-engine': No such file or directory"),
        ("dir=no-such-folder,gtp:true", "has no folder 'no-such-folder'"),
        ("nboard:sh -c 'echo no weights >&2; exit 7'", "exited with status 7 after 'no weights'"),
        ("nboard:sleep 600", "did not answer within 1 s"),
        ("gtp:yes", "wrote over 4 MiB|did not answer"),
        ("gtp:tcp://127.0.0.1:{port}", "Connection refused"),
        ("gtp:tcp://127.0.0.1", "has no port"),
    ],
)
def test_an_engine_that_cannot_start_ends_the_match(match, spec, message):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        broken = "name=Broken," + spec.format(port=not_listening.getsockname()[1])
        error = match.run([broken, fake("Good")], "--timeout", 1, status=2).stderr
    assert "cannot start Broken" in error and any(part in error for part in message.split("|"))
    assert match.saved_count() == 0
    assert match.play([fake("Mended"), fake("Good")], "--games", 1)["games"] == 1


def test_time_for_which_the_referee_was_suspended_is_not_charged(match, tmp_path):
    log = tmp_path / "log"
    engines = [
        fake("A", "gtp", "movetime=1,", knows="set_movetime", fault="pause", log=log),
        fake("B"),
    ]
    with match.start(engines, "--games", 1) as runner:
        wait_until(lambda: log.exists() and "genmove" in log.read_text())
        runner.send_signal(signal.SIGSTOP)
        time.sleep(1.5)
        runner.send_signal(signal.SIGCONT)
        assert runner.wait(HANG_SECONDS) == 0
    assert "forfeits" not in match.games()[0].tags["PC"]


def test_the_limit_on_open_files_is_raised_or_else_named_before_any_game(match):
    def limit_files(soft, hard):
        return lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))

    arguments = [fake("A"), fake("B")], "--games", 4, "--concurrency", 4
    error = match.run(*arguments, status=2, preexec_fn=limit_files(24, 24)).stderr
    assert "open files, and the limit is 24" in error and match.saved_count() == 0
    assert match.play(*arguments, preexec_fn=limit_files(24, 200))["games"] == 4


def test_no_game_begins_until_every_engine_is_ready(match, tmp_path):
    log = tmp_path / "log"
    match.play([fake("A", log=log), fake("B", log=log)], "--games", 3, "--concurrency", 3)
    assert log.read_text().partition("set game")[0].count("ping 1\n") == 6


def test_an_engine_is_not_given_the_token(match):
    spy = f"name=Spy,nboard:sh -c 'env >&2; exec \"$@\"' sh {fake('A').partition(':')[2]}"
    environment = os.environ | {"OUTFLANK_TOKEN": "a-token-for-this-test", "SETTING": "kept"}
    match.play([spy, fake("B")], "--games", 1, env=environment)
    log = (match.folder / "1-Spy.log").read_text()
    assert "SETTING=kept" in log and "a-token-for-this-test" not in log


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] not in "ZX"
    except (FileNotFoundError, ProcessLookupError):
        return False


def assert_all_end(pids):
    assert pids
    wait_until(lambda: not any(map(is_running, pids)))


@pytest.mark.parametrize("quirk", ["none", "own_group"])
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_no_child_outlives_a_signalled_runner(match, tmp_path, number, quirk):
    pids, log = tmp_path / "pids", match.folder / "1-A.log"
    engines = [fake("A", fault="hang", pids=pids, quirk=quirk), fake("B", "gtp", pids=pids)]
    with match.start(engines, start_new_session=True) as runner:
        wait_until(lambda: log.exists() and "about to hang" in log.read_text())
        os.killpg(runner.pid, number)
        status = runner.wait(HANG_SECONDS)
    assert status == (-number if number == signal.SIGKILL else 128 + number)
    assert_all_end(pids.read_text().split())
    assert match.saved_count() == 0


def test_no_child_outlives_a_finished_match(match, tmp_path):
    pids = tmp_path / "pids"
    match.play([fake("A", fault="illegal", pids=pids), fake("B", pids=pids)], "--games", 2)
    assert len(pids.read_text().split()) == 6
    assert_all_end(pids.read_text().split())

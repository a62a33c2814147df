"""`outflank match --check` finds the departures that are there, and no others."""

import json
import subprocess

import pytest
from match_support import HANG_SECONDS, fake


@pytest.fixture
def check(outflank_bin):
    def run(spec, *options):
        command = [outflank_bin, "match", "--check", spec, *options]
        return subprocess.run(command, capture_output=True, text=True, timeout=HANG_SECONDS)

    return run


def rules_graded(done, result):
    return [item["rule"] for item in json.loads(done.stdout)["checks"] if item["result"] == result]


@pytest.mark.parametrize("protocol", ["nboard", "gtp"])
def test_outflank_keeps_every_rule(check, outflank_bin, protocol):
    done = check(f"{protocol}:'{outflank_bin}' --hash 1", "--json", "--timeout", "60")
    assert rules_graded(done, "fail") == rules_graded(done, "advice") == [], done.stdout
    assert done.returncode == 0 and len(rules_graded(done, "ok")) >= 14


def test_advice_alone_does_not_fail_the_check(check):
    done = check(fake("Plain", "gtp"), "--json")
    assert done.returncode == 0
    assert "takes a move back on 'undo'" in rules_graded(done, "advice")


@pytest.mark.parametrize(
    ("spec", "rule", "detail"),
    [
        (fake("A", quirk="plays_on_go"), "does not play the move that 'go' chose", "played c3"),
        (fake("A", fault="illegal", at=9), "follows a whole game", "played d4"),
        (fake("A", "gtp", quirk="strict"), "reads colours and squares", 'answered "play B F5"'),
        (fake("A", "gtp", quirk="blanks"), "speaks version 2, with no banner", '"a banner"'),
        (fake("A", "gtp", fault="exit", at=9), "plays a whole game", "exited with status 3"),
    ],
    ids=range(5),
)
def test_a_departure_is_named_with_what_the_engine_did(check, spec, rule, detail):
    done = check(spec)
    assert done.returncode == 1
    assert detail in done.stdout.partition(f"FAIL    {rule}")[2].splitlines()[1]


def test_a_silent_engine_fails_at_the_greeting(check):
    done = check("nboard:sleep 600", "--timeout", "0.2", "--json")
    assert done.returncode == 1
    assert rules_graded(done, "fail") == ["answers 'ping N' with 'pong N'"]


def test_a_missing_program_is_bad_input(check):
    done = check("gtp:./no-such-engine")
    assert done.returncode == 2 and "No such file" in done.stderr

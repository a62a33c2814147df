"""`outflank connect`: relaying, and an exit status that tells whether all was answered."""

import json
import os
import re
import socket
import subprocess

import pytest

from edax_support import Console
from outflank import Board
from positions import WIPEOUT
from protocol_support import ENDLESS, PATIENCE, Server, ggf

TOKEN = "open-sesame"
SEARCH = f"ENGINE-PROTOCOL midgame-search {Board().text()} -64 64 %d 100"


def test_connect_relays_with_the_token(run, serve, tmp_path):
    (tmp_path / "token").write_bytes(b"\xef\xbb\xbf" + TOKEN.encode() + b"\r\n")
    command = "connect", serve("--token-file", tmp_path / "token").address
    done = run(
        *command,
        stdin="play b f5\nplay w f4\n1 genmove b\n",
        env=os.environ | {"OUTFLANK_TOKEN": TOKEN},
    )
    assert done.stdout[:11] == "= \n\n= \n\n=1 "
    assert done.stdout[11:].strip() in Board("f5f4").legal_moves

    refused = run(*command, stdin="name\n", env=os.environ | {"OUTFLANK_TOKEN": "wrong"}, status=2)
    assert "needs the right token" in refused.stderr


@pytest.mark.parametrize(
    "line", ['{"moves": ""}', "7 name", "nboard 2", "edax", "ENGINE-PROTOCOL init", "xboard"]
)
def test_connect_says_why_it_was_turned_away(run, serve, tmp_path, line):
    (tmp_path / "token").write_text(TOKEN)
    guarded = serve("--token-file", tmp_path / "token")
    assert "needs the right token" in run("connect", guarded.address, stdin=line, status=2).stderr

    full = serve("--max-connections", 1)
    first = full.connect()
    assert first.gtp("name") == "= Outflank"
    assert "too many connections" in run("connect", full.address, stdin=line, status=2).stderr


def test_connect_ends_with_the_conversation(serve, start):
    server = serve()
    polite = start("connect", server.address)
    assert polite.gtp("quit") == "= "
    assert polite.process.wait(PATIENCE) == 0

    cut_off = start("connect", server.address, stderr=subprocess.PIPE)
    assert cut_off.gtp("name") == "= Outflank"
    server.process.terminate()
    assert cut_off.process.wait(PATIENCE) == 2
    assert b"closed the connection" in cut_off.process.stderr.read()
    assert server.process.wait(PATIENCE) == 0


def test_connect_names_a_server_that_is_not_there(run):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{reserved.getsockname()[1]}"
        done = run("connect", address, status=2)
    assert f"cannot connect to {address}" in done.stderr


@pytest.mark.parametrize(
    "lines",
    [
        [
            '{"id": "unauthorized", "moves": "f5", "book": false, "progress": true}',
            "# a comment",
            '{"action": "stop", "id": 9}',
            '{"action": "stop", "colour": 1}',
            "nonsense",
        ],
        ["name", "", "# a comment", "7", "showboard", "genmove b", "nonsense"],
        ["genmove b", "quit", "name"],
        ["nboard 2", f"set game {ggf('f5')}", "hint 2", "nonsense", "HINT x", "analyze", "go"],
        ["nboard x", "move a1", "ping", "learn", "quit", "go"],
        ["setboard nonsense", "", "f5", "go", "# a comment", "hint 2"],
        ["edax", "f5", "quit", "go"],
        ["ENGINE-PROTOCOL init", "", "nonsense", "ENGINE-PROTOCOL empty-hash", SEARCH % 2],
        [SEARCH % 40, SEARCH % 40, "ENGINE-PROTOCOL stop", "ENGINE-PROTOCOL get-version"],
        ["protover 2", "go", "usermove a1", f"setboard {Board(WIPEOUT).text()}", "go", "ping 1"],
    ],
    ids=[
        "json",
        "gtp",
        "gtp-quit",
        "nboard",
        "nboard-quit",
        "edax",
        "edax-quit",
        "cassio",
        "cassio-stop",
        "xboard",
    ],
)
def test_it_succeeds_when_all_is_answered(run, serve, lines):
    assert run("connect", serve("--depth", 2).address, stdin="\n".join(lines), status=0).stdout


@pytest.mark.parametrize(
    ("command", "reply"),
    [
        ('{"moves": ""}', r'\{"id".*\n'),
        ("7 genmove b", r"=7 \w\d\n\n"),
        ("go", r"(.+\n)+"),
        ("xboard\nnopost\ngo", r"move P@\w\d\n"),
    ],
    ids=["json", "gtp", "nboard", "xboard"],
)
def test_a_slow_answer_comes_without_filler(run, serve, command, reply):
    server = serve("--movetime", 1.2, "--no-book")
    assert re.fullmatch(reply, run("connect", server.address, stdin=command).stdout)


@pytest.mark.parametrize("input_ends", [False, True])
@pytest.mark.parametrize(
    "lines",
    [
        [json.dumps(ENDLESS | {"id": "quite"})],
        ["genmove b", "quit"],
        ["nboard 2", "hint 1"],
        ["edax", "hint 1"],
        [SEARCH % 40],
        ["xboard", "go"],
    ],
    ids=["json", "gtp", "nboard", "edax", "cassio", "xboard"],
)
def test_it_fails_when_the_server_dies_in_mid_search(outflank_bin, start, lines, input_ends):
    server = Server(outflank_bin, "--depth", 60, "--no-book")
    with server.process:
        try:
            relay = start("connect", server.address, stderr=subprocess.PIPE)
            relay.send(*lines)
            if input_ends:
                relay.end_input()
            server.wait_for(searches_running=1)
        finally:
            server.process.kill()
    list(iter(relay.line, None))  # It fails on half a line.
    assert relay.process.wait(PATIENCE) == 2
    assert b"before it had answered" in relay.process.stderr.read()


def test_speak_serves_clients_that_send_no_greeting(serve, start):
    server = serve("--depth", 2)
    console = Console(start("connect", server.address, "--speak", "edax"))
    assert "Black's turn" in console.greeting
    assert "You play F5" in console("f5")

    cassio = start("connect", server.address, "--speak", "cassio")
    cassio.send("")
    assert cassio.rest() == ["ready."]
    assert cassio.process.wait(PATIENCE) == 0

"""`outflank serve`: sharing, caps, tokens and shutting down."""

import json
import os
import re
import shlex
import socket
import time
from pathlib import Path

import pytest

from outflank import Board
from positions import random_board
from protocol_support import ENDLESS, MIDGAME, PATIENCE

QUICK = {"moves": MIDGAME, "depth": 1, "book": False}
TOKEN = "open-sesame"


def with_token(token=TOKEN):
    return os.environ | {"OUTFLANK_TOKEN": token}


def occupy(server):
    """A client whose search holds an engine."""
    client = server.connect()
    client.post(ENDLESS, id="endless")
    server.wait_for(searches_running=1)
    return client


def test_each_connection_has_its_own_game(serve):
    server = serve()
    first, second = server.connect(), server.connect()
    assert first.gtp("play b f5") == "= "
    assert second.gtp("gogui-rules_legal_moves") == "= C4 D3 E6 F5"
    assert first.gtp("gogui-rules_legal_moves") == "= D6 F4 F6"
    assert first.gtp("quit") == "= "
    assert first.line() is None
    assert second.gtp("name") == "= Outflank"


def test_many_clients_get_the_answers_of_one(serve, start):
    server, alone = serve("--depth", 4, "--engines", 3), start("--depth", 4, "--hash", 4)
    asked = [(server.connect(), random_board(seed, 30).text()) for seed in range(60)]
    for client, board in asked:
        client.post({"board": board})
    for client, board in asked:
        assert client.reply() | {"seconds": 0} == alone.ask(board=board) | {"seconds": 0}


def test_a_full_queue_says_busy_in_every_protocol(serve):
    server = serve("--engines", 1, "--queue", 1, "--no-book")
    occupy(server)
    server.connect().post(ENDLESS)
    server.wait_for(searches_queued=1)

    assert server.connect().ask(**QUICK)["error"]["code"] == "busy"
    assert server.connect().gtp("genmove b").startswith("? the server is busy")
    nboard = server.connect()
    nboard.send("go")
    assert "busy" in nboard.until("status error")[-1]
    response = server.http("POST", "/v1/analyse", QUICK)
    assert (response.status, response.headers["Retry-After"]) == (503, "1")
    assert server.metric("busy_total") == 4


def test_a_greedy_client_keeps_nobody_out(serve):
    server = serve("--engines", 1, "--queue", 5)
    greedy, modest = occupy(server), server.connect()
    for number in range(5):
        greedy.post(ENDLESS, id=number)
    server.wait_for(searches_queued=5)
    modest.post(QUICK)
    refused = greedy.reply()
    assert (refused["id"], refused["error"]["code"]) == (4, "busy")
    greedy.post({"action": "stop", "id": "endless"})
    assert modest.reply()["depth"] == 1


def test_time_in_the_queue_counts(serve):
    server = serve("--engines", 1, "--max-time", 1000)
    occupy(server)
    reply = server.connect().ask(**ENDLESS, movetime=0.1)
    assert reply["move"] in Board(MIDGAME).legal_moves
    assert server.metric("searches_running") == 1


def test_the_operator_caps_the_time(serve):
    reply = serve("--max-time", 0.05).connect().ask(**ENDLESS, movetime=1000)
    assert reply["stopped"]


@pytest.mark.parametrize(
    "request_text",
    [
        json.dumps(ENDLESS) + "\n",
        "genmove b\n",
        "nboard 2\ngo\n",
        "GET /v1/analyse?moves=f5 HTTP/1.1\r\nHost: localhost\r\n\r\n",
    ],
    ids=["json", "gtp", "nboard", "http"],
)
def test_a_client_that_leaves_stops_its_search(serve, request_text):
    server = serve("--depth", 60, "--no-book", "--max-time", 1000)
    client = server.connect()
    client.write(request_text.encode())
    server.wait_for(searches_running=1)
    client.close()
    server.wait_for(searches_running=0, connections=1)


def test_a_client_that_never_reads_is_throttled_and_holds_nobody_up(serve):
    server = serve("--engines", 1)
    deaf = server.connect()
    deaf.socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    deaf.socket.settimeout(0.5)
    with pytest.raises(TimeoutError):
        deaf.write(b"list_commands\n" * 10_000_000)
    assert server.connect().ask(**QUICK)["depth"] == 1


def test_idle_connections_close_but_waiting_ones_stay(serve):
    server = serve("--idle-timeout", 1)
    waiting, idle = server.connect(), server.connect()
    waiting.post(ENDLESS)
    assert idle.line() is None
    time.sleep(0.2)
    assert waiting.ask(action="stop")["stopped"]


def test_a_connection_over_the_limit_is_told_so(serve):
    server = serve("--max-connections", 1)
    first = server.connect()
    assert first.gtp("name") == "= Outflank"
    assert server.connect().ask(**QUICK)["error"]["code"] == "busy"
    assert server.http("GET", "/healthz").status == 503
    assert first.rest() == []
    assert server.connect().gtp("name") == "= Outflank"


def test_sigterm_answers_what_is_in_hand(serve):
    server = serve("--engines", 1)
    running, queued, idle = occupy(server), server.connect(), server.connect()
    queued.post(ENDLESS)
    server.wait_for(searches_queued=1)
    server.process.terminate()
    assert idle.line() is None
    for client in (running, queued):
        assert client.reply()["move"] in Board(MIDGAME).legal_moves
        assert client.line() is None
    assert server.process.wait(PATIENCE) == 0


def test_a_token_guards_every_protocol_and_is_never_logged(serve, tmp_path):
    log = tmp_path / "log"
    server = serve("--log-file", log, "--log-level", "debug", env=with_token())
    for greeting in (["name"], ["auth wrong", "name"], [f"auth {TOKEN}x"], ["nboard 2"], ["{}"]):
        client = server.connect()
        client.send(*greeting)
        (refusal,) = filter(None, iter(client.line, None))
        assert "unauthorized" in refusal

    client = server.connect()
    client.send(f"auth {TOKEN}")
    assert client.gtp("name") == "= Outflank"
    client.gtp(f"auth {TOKEN}")
    for path in ("/v1/analyse?moves=f5", "/metrics"):
        assert server.http("GET", path).status == 401
        assert server.http("GET", path, Authorization="Bearer wrong").status == 401
        assert server.http("GET", path, Authorization=f"Bearer {TOKEN}").status == 200
    assert server.http("GET", "/healthz").status == 200
    assert "< name" in log.read_text()
    assert TOKEN not in log.read_text()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--listen", "0.0.0.0:0"], "needs a token"),
        (["--listen", "127.0.0.1:70000"], "port"),
        (["--token-file", "missing"], "missing"),
        (["--token-file", "blank"], "must hold a token"),
        (["--cors-origin", "example.org"], "https://"),
    ],
)
def test_it_refuses_to_start(run, tmp_path, options, cause):
    (tmp_path / "blank").write_text("\n")
    done = run("serve", *options, status=2)
    assert done.stdout == ""
    assert cause in done.stderr


def test_a_port_in_use_is_named(run, serve):
    address = serve().address
    done = run("serve", "--listen", address, status=2)
    assert f"cannot listen on {address}" in done.stderr


def test_the_systemd_units_command_starts_a_guarded_server(serve, tmp_path):
    root = Path(__file__).parents[3]
    manual = (root / "docs" / "server.md").read_text()
    unit = (root / "tools" / "commands" / "serve" / "outflank.service").read_text()
    command = re.search(r"ExecStart=outflank serve (.*)", unit)[1]
    options = shlex.split(re.sub(r"/etc/outflank|\$\{CREDENTIALS_DIRECTORY}", ".", command))
    (tmp_path / "server.json").write_text(re.search(r"'(.*)' > .*server.json", manual)[1])
    (tmp_path / "token").write_text("secret\n")
    server = serve(*options, cwd=tmp_path)
    assert server.address.startswith("127.0.0.1:")  # The fixture's flag overrides the config.
    assert server.http("GET", "/metrics").status == 401
    assert server.http("GET", "/metrics", Authorization="Bearer secret").status == 200

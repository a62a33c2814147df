"""No client of a server holds up the others."""

import json
import re
import time

import pytest

from positions import GAME, WIPEOUT, random_board
from protocol_support import ENDLESS, MIDGAME, PATIENCE, ggf

QUICK = {"moves": MIDGAME, "depth": 2, "book": False}
ENDLESS_REVIEW = {"id": 1, "action": "review", "game": GAME[:40], "depth": 60, "book": False}
ENDLESS_BATCH = [ENDLESS | {"id": number} for number in range(1, 200)]
long_jobs = pytest.mark.parametrize("job", [ENDLESS_REVIEW, ENDLESS_BATCH], ids=["review", "batch"])


def check_cut_short(job, reply):
    if job is ENDLESS_REVIEW:
        assert (reply["stopped"], len(reply["moves"])) == (True, 20)
    else:
        assert [(item["id"], item["stopped"]) for item in reply] == [(r["id"], True) for r in job]


def test_a_client_with_two_engines_gives_one_up_and_loses_no_answer(serve):
    server = serve("--engines", 2, "--max-time", 1000)
    greedy = server.connect()
    greedy.post(ENDLESS, id=1)
    greedy.post(ENDLESS, id=2)
    server.wait_for(searches_running=2)
    reply = server.connect().ask(**QUICK)
    assert (reply["depth"], reply["stopped"]) == (2, False)

    server.wait_for(searches_running=2, answers_total=1)
    greedy.post({"action": "stop"})
    replies = [json.loads(line) for line in greedy.rest()]
    assert sorted(reply["id"] for reply in replies) == [1, 2]
    assert all(reply["depth"] > 2 for reply in replies)


@pytest.mark.parametrize("engines", [1, 2])
def test_a_short_search_passes_long_ones_and_gives_its_usual_answer(serve, start, engines):
    server = serve("--engines", engines, "--max-time", 1000)
    holders = [server.connect() for _ in range(engines + 1)]
    for client in holders:
        client.post(ENDLESS)
    server.wait_for(searches_running=engines, searches_queued=1)
    reply = server.connect().ask(**QUICK)
    assert reply | {"seconds": 0} == start().ask(**QUICK) | {"seconds": 0}

    server.wait_for(searches_running=engines, searches_queued=1, answers_total=1)
    assert all(client.ask(action="stop")["stopped"] for client in holders)


def test_an_answer_that_needs_no_search_needs_no_engine(serve):
    server = serve("--engines", 1, "--max-time", 1000)
    server.connect().post(ENDLESS)
    server.wait_for(searches_running=1)
    assert server.connect().ask(moves="f5")["kind"] == "book"
    assert server.connect().gtp("genmove b")[2:] in ("d3", "c4", "f5", "e6")
    assert server.connect().ask(moves=WIPEOUT)["kind"] == "exact"


def test_the_time_limit_covers_a_whole_analysis(serve):
    server = serve("--max-time", 0.3, "--depth", 60)
    client = server.connect()
    client.send(f"set game {ggf(random_board(1, 30).transcript())}", "analyze")
    assert sum(line.startswith("analysis") for line in client.rest()) == 31
    assert server.metric("search_seconds_total") < 31 * 0.3 / 2


@long_jobs
def test_a_long_job_has_the_time_of_one_request(serve, job):
    server = serve("--max-time", 0.3, "--engines", 1, "--queue", 1)
    check_cut_short(job, json.loads(server.http("POST", "/v1/analyse", job).body))
    assert server.metric("search_seconds_total") < 20 * 0.3 / 2


@long_jobs
def test_a_long_job_lets_others_pass_and_can_be_stopped(serve, job):
    server = serve("--max-time", 1e6, "--engines", 1, "--queue", 2)
    client = server.connect()
    client.send(json.dumps(job))
    server.wait_for(searches_running=1, searches_queued=0)
    assert not server.connect().ask(**QUICK)["stopped"]
    check_cut_short(job, client.ask(action="stop", id=1))


@long_jobs
def test_a_long_job_ends_when_its_client_leaves(serve, job):
    server = serve("--max-time", 1e6, "--engines", 1)
    client = server.connect()
    client.send(json.dumps(job))
    server.wait_for(searches_running=1)
    client.close()
    server.wait_for(searches_running=0, searches_queued=0, connections=1)


@long_jobs
def test_a_long_job_is_answered_when_the_server_shuts_down(serve, job):
    server = serve("--max-time", 1e6, "--engines", 1)
    client = server.connect()
    client.send(json.dumps(job))
    server.wait_for(searches_running=1)
    client.end_input()  # So that the reply comes after filler.
    server.process.terminate()
    check_cut_short(job, client.reply())
    client.close()
    assert server.process.wait(PATIENCE) == 0


def test_a_review_that_has_only_trials_gives_its_usual_answer(serve, start):
    server = serve("--engines", 1, "--max-time", 1e6)
    server.connect().post(ENDLESS)
    server.wait_for(searches_running=1)
    request = {"action": "review", "game": GAME, "depth": 4}
    assert server.connect().ask(**request) == start().ask(**request)


def test_a_client_that_ends_its_input_and_leaves_later_stops_its_search(serve):
    server = serve("--depth", 60, "--no-book", "--max-time", 1000, "--engines", 4)
    requests = ['{"moves": ""}', "genmove b", "go", "GET /v1/analyse?moves=f5 HTTP/1.1\r\n\r"]
    clients = [server.connect() for _ in requests]
    for client, request in zip(clients, requests, strict=True):
        client.send(request)
        client.end_input()
    server.wait_for(searches_running=4)
    time.sleep(0.2)
    for client in clients:
        client.socket.recv(1 << 16)  # With nothing unread, closing sends no reset.
        client.close()
    server.wait_for(searches_running=0, connections=1)


def test_probes_leave_a_slow_answer_readable(serve):
    server = serve("--movetime", 1.2, "--no-book")
    as_json, as_gtp, as_http = (server.connect() for _ in range(3))
    as_json.post({"id": 1, "moves": MIDGAME})
    as_gtp.send("12 genmove b")
    as_http.send("GET /v1/analyse?moves=f5&id=1 HTTP/1.1\r\n\r")
    for client in (as_json, as_gtp, as_http):
        client.end_input()
    assert as_json.reply()["id"] == 1
    assert re.fullmatch("=12 +[a-h][1-8]", as_gtp.line())
    head = as_http.until("HTTP/1.1 200 OK\r")
    assert set(head[:-1]) <= {"HTTP/1.1 100 Continue\r", "\r"}
    assert json.loads(as_http.until("{")[-1])["id"] == 1


@pytest.mark.parametrize(("count", "asks"), [(150, True), (2, False)], ids=["many", "silent"])
def test_every_connection_over_the_limit_hears_busy(serve, count, asks):
    server = serve("--max-connections", 1)
    assert server.connect().gtp("name") == "= Outflank"
    clients = [server.connect() for _ in range(count)]
    for client in clients if asks else []:
        client.post(QUICK)
    assert {client.reply()["error"]["code"] for client in clients} == {"busy"}

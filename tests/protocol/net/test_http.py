"""HTTP: statuses, framing and CORS, with every reply held to /openapi.json."""

import json
import re
from contextlib import closing
from urllib.parse import urlencode

import jsonschema
import pytest

from positions import BLACK_MUST_PASS, WIPEOUT, random_board
from program import FIXTURES
from protocol_support import ENDLESS, MIDGAME, Server

REQUEST = json.dumps({"id": 1, "moves": MIDGAME, "depth": 2})
POST = f"POST /v1/analyse HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(REQUEST)}\r\n"
ACTIONS = ("analyse", "position", "game", "review", "sparring")
ORIGIN = "https://club.example"


@pytest.fixture(scope="module")
def server(outflank_bin):
    with pytest.MonkeyPatch.context() as environment:
        environment.delenv("OUTFLANK_TOKEN", raising=False)
        with closing(Server(outflank_bin, "--cors-origin", ORIGIN, "--depth", 3)) as started:
            yield started


@pytest.fixture(scope="module")
def api(server):
    document = json.loads(server.http("GET", "/openapi.json").body)
    for name, schema in document["components"]["schemas"].items():
        if "properties" in schema and name != "FlipSightRequest":
            schema["additionalProperties"] = False  # So that a key it does not name is a fault.
    return document


def validate(api, schema, value):
    jsonschema.Draft202012Validator(schema | {"components": api["components"]}).validate(value)


def checked(api, server, method, target, body=None):
    response = server.http(method, target, body)
    operation = api["paths"][target.partition("?")[0]][method.lower()]
    content = operation["responses"][str(response.status)]["content"]
    schema = content[response.headers["Content-Type"]]["schema"]
    reply = json.loads(response.body)
    validate(api, schema, reply)
    if body and response.status == 200:
        sent = json.loads(body) if isinstance(body, str) else body
        validate(api, operation["requestBody"]["content"]["application/json"]["schema"], sent)
    return response.status, reply


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ({"id": "a", "moves": "f5d6", "multipv": 3}, 200),
        ({"moves": BLACK_MUST_PASS}, 200),
        ({"moves": WIPEOUT}, 200),
        ({"board": random_board(1, 12).text()}, 200),
        ({"board": random_board(1, 9).text(), "progress": True}, 200),
        ({"board": random_board(1, 9).text(), "window": [-1, 1]}, 200),
        ({"moves": "tiger", "depth": 0, "vary": 1, "clock": {"remaining": 1}}, 200),
        ({"board": [0] * 27 + [2, 1] + [0] * 6 + [1, 2] + [0] * 27, "color": 1, "leg": 0}, 200),
        ([{"moves": "a1"}, *({"action": action, "moves": "f5"} for action in ACTIONS)], 200),
        ([{"moves": ""}] * 1001, 413),
        ({"id": 8, "moves": "f5d6a1"}, 400),
        ({"action": "stop"}, 400),
        ("", 400),
        ({"moves": " " * 1_000_000}, 413),
    ],
    ids=lambda value: str(value)[:40],
)
def test_replies_match_the_description(api, server, body, status):
    assert checked(api, server, "POST", "/v1/analyse", body)[0] == status


def test_the_description_has_every_key_of_a_request(api, server):
    message = checked(api, server, "POST", "/v1/analyse", {"?": 1})[1]["error"]["message"]
    known = set(message.partition("known:")[2].split())
    assert known == set(api["components"]["schemas"]["Request"]["properties"])
    for action in ACTIONS:
        path = api["paths"][f"/v1/{action}"]
        assert known == {parameter["name"] for parameter in path["get"]["parameters"]}
        example = path["post"]["requestBody"]["content"]["application/json"]["example"]
        assert checked(api, server, "POST", f"/v1/{action}", example)[0] == 200


def test_positions_and_reviews_match_the_description(api, server):
    for moves in ("", "tiger", BLACK_MUST_PASS, WIPEOUT):
        assert checked(api, server, "GET", f"/v1/position?moves={moves}")[0] == 200
    assert checked(api, server, "GET", "/v1/position?moves=a1")[0] == 400
    assert len(checked(api, server, "POST", "/v1/position", [{"moves": ""}] * 2)[1]) == 2
    for name in ("playok.pgn", "ggs.ggf", "quarry.sgf"):
        request = {"game": (FIXTURES / "games" / name).read_text(), "depth": 1}
        posted = checked(api, server, "POST", "/v1/review", request)
        assert posted[0] == 200
        assert checked(api, server, "GET", f"/v1/review?{urlencode(request)}") == posted
    assert checked(api, server, "POST", "/v1/review", {"game": f"{WIPEOUT}\n" * 2})[0] == 413


def test_a_url_may_hold_a_window_and_a_clock(api, server):
    def reply(**keys):
        return checked(api, server, "GET", f"/v1/analyse?{urlencode(keys)}")[1] | {"seconds": 0}

    board = random_board(1, 9).text()
    assert reply(board=board, window="-2,4") == reply(board=board, window="[-2,4]")
    assert "bounds" in reply(board=board, window="-2,4")
    assert reply(moves=MIDGAME, depth=60, clock='{"remaining": 0}')["stopped"]
    for key in ("window", "clock"):
        assert reply(moves="", **{key: "{" * 99})["error"]["message"].startswith(f"{key} must be")


def events(api, server, method, target, body=None):
    response = server.http(method, target, body, Accept="text/event-stream")
    assert (response.status, response.headers["Content-Type"]) == (200, "text/event-stream")
    assert re.fullmatch(r"((id: .+\n)?data: .+\n\n)+", response.body)
    replies = list(map(json.loads, re.findall("data: (.+)", response.body)))
    for reply in replies:
        validate(api, {"$ref": "#/components/schemas/Event"}, reply)
    assert all(reply["final"] is False for reply in replies[:-1])
    assert "final" not in replies[-1]
    return replies


def test_events_show_a_search_as_it_deepens(api, server):
    target = f"/v1/analyse?moves={MIDGAME}&depth=4&book=false"
    replies = events(api, server, "GET", target)
    assert [reply["depth"] for reply in replies] == [1, 2, 3, 4, 4]
    assert replies[-1] | {"seconds": 0} == checked(api, server, "GET", target)[1] | {"seconds": 0}
    assert len(events(api, server, "GET", target + "&progress=false")) == 1
    assert len(events(api, server, "GET", "/v1/position?moves=")) == 1
    assert len(events(api, server, "POST", "/v1/analyse", [json.loads(REQUEST)] * 3)) == 1
    assert events(api, server, "POST", "/v1/review", {"game": MIDGAME})[0]["total"] == 10
    assert server.http("GET", "/v1/analyse?moves=a1", Accept="text/event-stream").status == 400


@pytest.mark.parametrize("version", ["1.1", "1.0"])
def test_a_stream_ends_in_the_way_of_its_version(server, version):
    client = server.connect()
    streamed = f"GET /v1/analyse?moves={MIDGAME}&book=false HTTP/{version}\r\n"
    headers = "Connection: keep-alive\r\nAccept: text/event-stream\r\n\r\n"
    client.write(f"{streamed}{headers}GET /healthz HTTP/1.0\r\n\r\n".encode())
    lines = list(iter(client.line, None))
    assert ("0\r" in lines, '{"status":"ok"}' in lines) == (version == "1.1",) * 2
    assert sum(line.startswith("data: ") for line in lines) == 4


def test_events_come_while_the_search_runs_and_leaving_stops_it(serve):
    server = serve("--max-time", 1000)
    client, body = server.connect(), json.dumps(ENDLESS)
    head = f"POST /v1/analyse HTTP/1.1\r\nAccept: text/event-stream\r\nContent-Length: {len(body)}"
    client.write(f"{head}\r\n\r\n{body}".encode())
    client.until("data: ")
    client.end_input()
    assert client.until(":")[-2:] == ["3\r", ":"]  # The filler is a chunk with a comment.
    client.close()
    server.wait_for(searches_running=0, connections=1)


def test_get_answers_as_post_does(api, server):
    board = random_board(2, 30).text()
    _, posted = checked(api, server, "POST", "/v1/analyse", {"board": board, "depth": 4, "id": 3})
    for blank in ("+", "%20"):
        target = f"/v1/analyse?board={board.replace(' ', blank)}&depth=4&book=false&id=3"
        assert checked(api, server, "GET", target)[1] | {"seconds": 0} == posted | {"seconds": 0}
    for query in ("moves=f5&depth=deep", "moves=%ff%", "colour=red", "moves=&id=%ff&depth=-1", ""):
        assert checked(api, server, "GET", f"/v1/analyse?{query}")[0] == 400


def test_health_and_metrics(api, server):
    assert checked(api, server, "GET", "/healthz") == (200, {"status": "ok"})
    before = server.metric("answers_total")
    server.http("POST", "/v1/analyse", REQUEST)
    assert server.metric("answers_total") == before + 1
    metric = r"# HELP (\w+) .+\n# TYPE \1 (counter|gauge)\n\1 [\d.e+-]+\n"
    assert re.fullmatch(f"(?:{metric})+", server.http("GET", "/metrics").body)


def test_unknown_paths_and_methods(server):
    assert server.http("GET", "/v2/analyse").status == 404
    response = server.http("DELETE", "/v1/analyse")
    assert (response.status, response.headers["Allow"]) == (405, "GET, HEAD, POST, OPTIONS")


def test_one_connection_takes_many_requests_in_order(server):
    client = server.connect()
    chunked = f"{len(REQUEST):x}\r\n{REQUEST}\r\n0\r\n\r\n"
    requests = [
        f"{POST}\r\n{REQUEST}",
        "HEAD /healthz HTTP/1.1\r\n\r\n",
        "GET /nothing HTTP/1.1\r\n\r\n",
        f"POST /v1/analyse HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n{chunked}",
        "GET /healthz HTTP/1.1\r\nConnection: close\r\n\r\n",
    ]
    client.write("".join(requests).encode())
    lines = list(iter(client.line, None))
    statuses = [line.split()[1] for line in lines if line.startswith("HTTP/1.1")]
    assert statuses == ["200", "200", "404", "200", "200"]
    assert sum(line.startswith("{") for line in lines) == 4


def test_a_request_may_come_a_byte_at_a_time(server):
    client = server.connect()
    for byte in f"{POST}\r\n{REQUEST}".encode():
        client.write(bytes([byte]))
    lines = client.rest()
    assert (lines[0], json.loads(lines[-1])["id"]) == ("HTTP/1.1 200 OK\r", 1)


def test_expect_100_continue(server):
    client = server.connect()
    client.write(f"{POST}Expect: 100-continue\r\n\r\n".encode())
    assert [client.line(), client.line()] == ["HTTP/1.1 100 Continue\r", "\r"]
    client.write(REQUEST.encode())
    assert client.line() == "HTTP/1.1 200 OK\r"


@pytest.mark.parametrize(
    ("text", "status"),
    [
        (
            "POST /v1/analyse HTTP/1.1\r\nContent-Length: 99999999\r\nExpect: 100-continue\r\n\r\n",
            413,
        ),
        (f"GET /healthz HTTP/1.1\r\nCookie: {'a' * 100_000}\r\n\r\n", 431),
        ("GET /healthz\r\n\r\n", 400),
        ("GET /healthz HTTP/1.1\n\n", 400),
    ],
    ids=["body", "header", "no-version", "bare-line-ends"],
)
def test_a_broken_request_is_refused_before_the_connection_closes(server, text, status):
    client = server.connect()
    client.write(text.encode())
    lines = list(iter(client.line, None))
    assert lines[0].startswith(f"HTTP/1.1 {status} ")
    assert "error" in json.loads(lines[-1])


def test_cors_is_only_for_named_origins(server, serve):
    allowed = "Access-Control-Allow-Origin"
    preflight = server.http("OPTIONS", "/v1/analyse", Origin=ORIGIN)
    assert (preflight.status, preflight.headers[allowed]) == (204, ORIGIN)
    assert "Authorization" in preflight.headers["Access-Control-Allow-Headers"]
    assert server.http("POST", "/v1/analyse", "{", Origin=ORIGIN).headers[allowed] == ORIGIN
    assert allowed not in server.http("GET", "/healthz", Origin="https://other.example").headers
    assert allowed not in serve().http("GET", "/healthz", Origin=ORIGIN).headers


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": ORIGIN, "Sec-Fetch-Site": "cross-site"}, 200),
        ({"Origin": "https://other.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"}, 403),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}, 200),
        ({"Host": "LocalHost:5000"}, 200),
        ({"Host": "[::1]:5000"}, 200),
        ({"Host": "127.0.0.2"}, 200),
        ({"Host": "other.example"}, 403),
        ({"Host": "localhost.other.example"}, 403),
        ({"Host": "127.0.0.1.other.example:5000"}, 403),
    ],
    ids=str,
)
def test_without_a_token_other_sites_and_hosts_are_refused(server, headers, status):
    assert server.http("GET", "/v1/analyse?moves=f5", **headers).status == status


def test_with_a_token_any_host_and_origin_are_served(serve, tmp_path):
    (tmp_path / "token").write_text("secret")
    headers = {"Host": "club.example", "Origin": ORIGIN, "Authorization": "Bearer secret"}
    server = serve("--token-file", tmp_path / "token")
    assert server.http("GET", "/v1/analyse?moves=f5", **headers).status == 200


def test_a_target_may_be_a_whole_url_or_the_server_itself(server):
    assert server.http("GET", f"HTTP://{server.address}/v1/analyse?moves=f5").status == 200
    assert server.http("GET", "http://other.example/healthz", Host="localhost").status == 403
    response = server.http("OPTIONS", "*")
    assert (response.status, response.headers["Allow"]) == (204, "GET, HEAD, POST, OPTIONS")
    assert server.http("GET", "*").status == 404


@pytest.mark.parametrize("opponent", [("--skill", 2), ("--preset", "pocket-0")], ids=str)
def test_a_request_overrides_the_servers_opponent(serve, opponent):
    server = serve(*opponent, "--depth", 5, "--no-book")

    def depth(query):
        return json.loads(server.http("GET", f"/v1/analyse?moves={MIDGAME}{query}").body)["depth"]

    assert [depth(""), depth("&depth=6"), depth("&level=4")] == [1, 6, 4]
    assert [depth("&skill=null"), depth("&preset=null"), depth("&skill=4&depth=6")] == [5, 5, 2]
    assert server.connect().ask(moves=MIDGAME, skill=None)["depth"] == 5
    assert server.connect().ask(moves=MIDGAME, depth=None)["depth"] == 1

"""`outflank study` and the board under `serve`: its files, its guards, imports and exports."""

import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from database_support import Study, as_json_lines, club_games, upload, wthor, wthor_players
from positions import GAME, TIGER
from protocol_support import wait_until

PAGE = Path(__file__).parents[3] / "tools" / "web" / "study"


@pytest.fixture
def study(serve, tmp_path):
    return Study(serve("--no-open", "--db", tmp_path / "games.db", command="study"))


def test_every_file_of_the_page_is_served(serve, monkeypatch):
    monkeypatch.setenv("OUTFLANK_TOKEN", "secret")
    server = serve()
    types = {".js": "text/javascript", ".css": "text/css", ".html": "text/html"}
    for file in PAGE.rglob("*"):
        if file.suffix in types:
            response = server.http("GET", f"/{file.relative_to(PAGE)}".replace("index.html", ""))
            assert response.body == file.read_text()
            assert response.headers["Content-Type"].startswith(types[file.suffix])
            assert "frame-ancestors 'none'" in response.headers["Content-Security-Policy"]
    assert json.loads(server.http("GET", "/config.json").body)["database"] is False
    assert server.http("GET", "/v1/analyse?moves=f5").status == 401
    assert Study(server).post({"action": "status"}, Authorization="Bearer secret").status == 404


def test_it_opens_the_browser_with_the_game_and_uses_the_data_folder(serve, tmp_path, monkeypatch):
    (tmp_path / "xdg-open").write_text(f'#!/bin/sh\necho "$1" > {tmp_path}/opened\n')
    (tmp_path / "xdg-open").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    server = serve("tiger", command="study")
    opened = tmp_path / "opened"
    wait_until(lambda: opened.exists() and opened.read_text() == f"http://{server.address}/\n")
    config = json.loads(server.http("GET", "/config.json").body)
    assert (config["database"], config["games"][0]["moves"]) == (True, TIGER)
    assert Study(server)("status")["games"] == 0
    assert (tmp_path / "data" / "outflank" / "games.db").is_file()


def test_it_listens_only_on_loopback(run):
    assert "not loopback" in run("study", "--no-open", "--listen", "0.0.0.0:0", status=2).stderr


def test_no_other_page_reaches_the_database(study):
    port, request = study.server.port, {"action": "import", "text": TIGER}
    for headers in (
        {"Origin": "https://example.org"},
        {"Origin": "null"},
        {"Origin": f"http://127.0.0.1:{port + 1}"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Host": f"example.org:{port}", "Origin": f"http://example.org:{port}"},
        {"Content-Type": "text/plain"},
    ):
        response = study.post(request, **headers)
        assert response.status == 403 and "Access-Control-Allow-Origin" not in response.headers
    assert study.server.http("OPTIONS", "/v1/study", Origin="https://example.org").status == 403
    assert study.server.http("GET", "/v1/study?action=export").status == 405
    assert study.server.http("GET", "/config.json", Host=f"example.org:{port}").status == 403
    assert study("status")["games"] == 0
    assert study.post(request, Origin=f"http://127.0.0.1:{port}").status == 200


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ("[", "bad_json"),
        ({"action": "fly"}, "bad_value"),
        ({"action": "explore", "player": 7}, "bad_value"),
        ({"action": "explore", "year": 2024}, "unknown_key"),
        ({"action": "explore", "moves": "f5a1"}, "illegal_move"),
        ({"action": "game", "game": 9}, "not_found"),
        ({"action": "grade", "card": 9}, "not_found"),
        ({"action": "review"}, "bad_request"),
        ({"action": "import", "files": [{"name": "a", "size": 9}]}, "bad_request"),
        ({"action": "comment", "text": "x" * 10_001}, "too_large"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_bad_calls(study, body, code):
    assert json.loads(study.post(body).body)["error"]["code"] == code


def test_a_call_that_waits_holds_up_nothing_else(study, tmp_path):
    with closing(sqlite3.connect(tmp_path / "games.db")) as writer, ThreadPoolExecutor() as pool:
        writer.execute("BEGIN IMMEDIATE")
        waiting = pool.submit(study, "import", text=TIGER)
        study.server.wait_for(connections=2)
        assert study.server.http("GET", "/v1/analyse?moves=f5&depth=2&book=false").status == 200
        assert study("explore")["games"] == 0 and not waiting.done()
        writer.rollback()
        assert waiting.result()["added"] == 1


def test_files_are_imported_with_progress(study):
    files = {
        "WTH_2024.wtb": wthor([(1, 2, GAME, 41, 41), (1, 0, TIGER, 20, 20)]),
        "WTHOR (1).JOU": wthor_players("???", "Zoë", "Ann"),
        "club.json": (as_json_lines(club_games(400)) + '{"moves": "a1"}').encode(),
    }
    *reports, reply = study.events(upload(files))
    assert reports and all(0 < report["done"] <= report["total"] for report in reports)
    assert (reply["added"], reply["bad"]) == (402, 1) and "club.json:401" in reply["errors"][0]
    assert {"name": "Zoë", "games": 2} in reply["players"]
    assert [found["name"] for found in study("players", text="MUL zoe")["players"]] == [
        "Zoë Müller"
    ]
    assert len(study("events", text="cup")["events"]) == 2
    assert study.events(upload(files))[-1]["known"] == 402


def test_an_export_larger_than_any_buffer(study, run):
    games = [{"moves": TIGER, "black": str(n), "black_rating": "x" * 50_000} for n in range(190)]
    assert study.post(upload({"big.json": as_json_lines(games).encode()})).status == 200
    assert study.export() == run("db", "export", "--db", "games.db").stdout
    assert study.export(format="transcript", moves="e6", player="7") == "e6f4c3c4d3\n"


def test_a_comment_stays_text_and_belongs_to_every_mirror_image(study):
    text = "'); DROP TABLE games; --\n<script>\0é"
    study("comment", moves="f5d6", text=text)
    assert study("explore", moves="e6f4")["comment"] == text
    study("comment", moves="e6f4", text="")
    assert study("explore", moves="f5d6")["comment"] == ""

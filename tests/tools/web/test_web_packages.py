"""The WebAssembly packages: the npm tarball in Node, and the zip in a browser.

$OUTFLANK_WEB_PACKAGES names the folder in which tools/package has left them.
"""

import functools
import http.server
import json
import os
import re
import shutil
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from study_page import PHONE, StudyPage, eventually

from outflank import Board
from positions import BLACK_MUST_PASS, GAME, THROWN_GAME, TIGER

ROOT = Path(__file__).parents[3]
PACKAGES = os.environ.get("OUTFLANK_WEB_PACKAGES")
ENDLESS = {"moves": TIGER, "depth": 60, "book": False}

pytestmark = pytest.mark.skipif(not PACKAGES, reason="the stage `web` of .ci/run runs these")


def package(pattern):
    [path] = Path(PACKAGES).resolve().glob(pattern)
    return path


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """A user's project, with the tarball installed."""
    folder = tmp_path_factory.mktemp("project")
    (folder / "package.json").write_text('{"type": "module"}')
    install = ["npm", "install", "--offline", "--no-audit", package("*web*.tgz")]
    subprocess.run(install, cwd=folder, check=True)
    return folder


@contextmanager
def hosting(folder):
    """The address of the unpacked zip, in a subfolder of a server that sends no special header."""
    shutil.unpack_archive(package("*web*.zip"), folder / "games")
    # For scripts that need the site's origin, without the board's own engines.
    (folder / "games" / "blank.html").write_text('<!doctype html><link rel="icon" href="data:,">')
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/games/"
        finally:
            server.shutdown()


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with hosting(tmp_path_factory.mktemp("site")) as address:
        yield address


@pytest.fixture
def page(browser, site):
    browser.get(site + "blank.html")
    yield browser
    assert browser.get_log("browser") == []


def node(project, source):
    """What a module prints. Node has to exit by itself, even if an engine is left open."""
    command = ["node", "--input-type=module"]
    return subprocess.check_output(command, input=source, cwd=project, text=True, timeout=120)


@pytest.fixture(params=["node", "chromium"])
def script(request):
    """Runs the body of an async function, which gets `Engine` and `given`, for its result."""

    def in_node(function, given):
        call = f'({function})(await import("outflank"), {json.dumps(given)})'
        project = request.getfixturevalue("project")
        return json.loads(node(project, f"console.log(JSON.stringify(await {call}))"))

    def in_chromium(function, given):
        page = request.getfixturevalue("page")
        page.set_script_timeout(120)
        return page.execute_script(
            f'return ({function})(await import("./engine/outflank.js"), arguments[0])', given
        )

    def run_script(body, given=None):
        function = f"""async ({{ Engine }}, given) => {{
            const failure = (promise) => promise.then(() => "none", (error) =>
                `${{error.name}} ${{error.code}}: ${{error.message}}`);
            {body}
        }}"""
        return (in_node if request.param == "node" else in_chromium)(function, given)

    return run_script


def without_time(replies):
    return [{key: value for key, value in reply.items() if key != "seconds"} for reply in replies]


def test_replies_are_those_of_the_native_program(script, run):
    requests = [
        {"id": "Zoë 黒", "moves": TIGER},
        {"moves": TIGER, "depth": 12, "multipv": 3, "book": False},
        {"moves": GAME[:50], "nodes": 50_000},
        {"moves": GAME[:50], "skill": 3, "seed": 5},
        {"moves": GAME[:50], "preset": "morita"},
        {"moves": GAME[:84], "exact_empties": 18},
        {"moves": BLACK_MUST_PASS, "depth": 4},
        {"action": "position", "moves": TIGER},
        {"action": "review", "game": GAME, "level": 4},
        {"moves": GAME},
    ]
    replies = script(
        """const engine = await Engine.start();
        return Promise.all(given.map((request) => engine.request(request)));""",
        requests,
    )
    native = [run.json(stdin=json.dumps(request) + "\n")[0] for request in requests]
    assert without_time(replies) == without_time(native)
    assert (replies[-1]["move"], abs(replies[-1]["score"])) == (None, 18)


def test_a_stored_ending_gets_its_score(script):
    row = (ROOT / "tools/dev/benchmarks/yardstick.obf").read_text().splitlines()[-1]
    reply = script(
        "return (await Engine.start()).request({ board: given, exact_empties: 64 });",
        row.partition(";")[0],
    )
    assert (reply["kind"], reply["score"]) == ("exact", int(row.rstrip(";").rpartition(":")[2]))


def test_a_whole_game_is_legal(script):
    moves = script(
        """const engine = await Engine.start({ level: 4, hash: 4 });
        const moves = [];
        for (let move; (move = (await engine.request({ moves })).move); ) moves.push(move);
        return moves;"""
    )
    board = Board()
    for move in moves:
        board.push(move)
    assert board.is_game_over()


def test_a_stop_gives_the_best_move_so_far_and_the_engine_goes_on(script):
    reports, stopped, early, before, after = script(
        """const engine = await Engine.start();
        const next = () => engine.request({ ...given, depth: 12 });
        const before = await next();
        const reports = [];
        const stop = new AbortController();
        const onProgress = (report) => reports.push(report) === 5 && stop.abort();
        const stopped = await engine.request(given, { onProgress, signal: stop.signal });
        const atOnce = new AbortController();
        const early = engine.request(given, { signal: atOnce.signal });
        atOnce.abort();
        return [reports, stopped, await early, before, await next()];""",
        ENDLESS,
    )
    assert len(reports) >= 5 and all(report["final"] is False for report in reports)
    assert reports[0]["depth"] < reports[4]["depth"] <= stopped["depth"]
    for reply in stopped, early:
        assert reply["stopped"] and "final" not in reply
        assert reply["move"] in Board(TIGER).legal_moves
    assert not after["stopped"] and without_time([after]) == without_time([before])


@pytest.mark.parametrize(
    "options", [{"exact_empties": 64}, {"eval": "classic", "ordering": "root"}], ids=str
)
def test_other_kinds_of_search_can_be_stopped(script, options):
    reply = script(
        """const engine = await Engine.start(given.options);
        return engine.request(given.request, { signal: AbortSignal.timeout(300) });""",
        {"options": options, "request": ENDLESS | {"moves": GAME[:40]}},
    )
    assert reply["stopped"] and reply["move"] in Board(GAME[:40]).legal_moves


def test_requests_that_cannot_be_answered_are_rejected(script):
    waiting, aborted, thrown, survivor, running, late = script(
        """const engine = await Engine.start();
        const [first, second] = [new AbortController(), new AbortController()];
        const search = engine.request(given, { signal: first.signal });
        const waiting = failure(engine.request(given, { signal: second.signal }));
        second.abort();
        const results = [await waiting];
        results.push(await failure(engine.request(given, { signal: second.signal })));
        first.abort();
        await search;
        results.push(await failure(engine.request(given, { onProgress() { null.x; } })));
        results.push((await engine.request({ ...given, depth: 12 })).stopped);
        const running = failure(engine.request(given));
        engine.close();
        engine.close();
        return [...results, await running, await failure(engine.request(given))];""",
        ENDLESS,
    )
    assert waiting.startswith("AbortError") and aborted.startswith("AbortError")
    assert thrown.startswith("TypeError") and survivor is False
    assert running == late == "OutflankError closed: the engine has been closed"


def test_bad_requests_get_errors_and_change_nothing(script):
    *errors, move = script(
        """const engine = await Engine.start();
        const requests = [
            { moves: "f5a1" }, { moves: "f5", dept: 3 }, { moves: "f5", depth: NaN }, {},
            { board: "XO" }, { moves: "f5".repeat(5e6) }, { moves: "f5\\0" }, undefined, "f5",
        ];
        const errors = await Promise.all(requests.map((bad) => failure(engine.request(bad))));
        return [...errors, (await engine.request({ moves: "f5" })).move];"""
    )
    expected = ["illegal_move: move 2, a1", "unknown_key: .*dept", "bad_value: .*depth"]
    expected += ["bad_request", "bad_board", "too_large", "bad_move", "bad_", "bad_"]
    for error, pattern in zip(errors, expected, strict=True):
        assert re.match(f"OutflankError {pattern}", error)
    assert move in Board("f5").legal_moves


def test_bad_options_are_named(script):
    errors = script(
        """const options = [
            { hsh: 1 }, { hash: 5000 }, { threads: 2 }, { book: "mine.json" },
            { eval: new Uint8Array(9) },
        ];
        return Promise.all(options.map((bad) => failure(Engine.start(bad))));"""
    )
    causes = ["hsh", "5000 MB", "2 threads", "mine.json", "not an Outflank weights file"]
    for error, cause in zip(errors, causes, strict=True):
        assert error.startswith("OutflankError bad_value") and cause in error


def test_a_book_is_taken_as_bytes(script):
    book = {"format": "outflank-book", "version": 1, "lines": [{"moves": "f5f4", "score": 7}]}
    reply = script(
        """const engine = await Engine.start({ book: new TextEncoder().encode(given) });
        return engine.request({ moves: "f5" });""",
        json.dumps(book),
    )
    assert (reply["move"], reply["kind"]) == ("f4", "book")


def test_bench_has_the_native_node_count(outflank_bin):
    benchmark = [sys.executable, ROOT / "tools/dev/benchmarks/web.py", package("*web*.tgz")]
    options = ["--outflank", outflank_bin, "--cpu", "auto", "--rounds", "1", "--endings", "0"]
    printed = subprocess.check_output(benchmark + options, text=True)
    native = subprocess.check_output([outflank_bin, "bench"], text=True).splitlines()[-1]
    assert f"bench: {native.split()[0]} nodes" in printed


def test_the_manuals_examples_run_and_have_the_right_types(project):
    examples = re.findall(r"```js\n(.*?)```", (ROOT / "docs/web.md").read_text(), re.DOTALL)
    source = "".join(examples)
    assert re.search(r"^[a-h]\d -?\d.*^true [a-h]\d$", node(project, source), re.M | re.S)
    mistake = "// @ts-expect-error\nengine.request({ moves: 5 });\n"
    (project / "examples.ts").write_text(source + mistake)
    options = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022"]
    subprocess.run(["tsc", *options, "examples.ts"], cwd=project, check=True)


def wait_until_kept(page):
    eventually(lambda: page.run("return navigator.serviceWorker.controller !== null"))


def test_the_board_reviews_and_spars_offline_after_one_visit(browser, tmp_path, run):
    with hosting(tmp_path) as address:
        page = StudyPage(browser, address, PHONE).open()
        wait_until_kept(page)
    page.devtools("Network.clearBrowserCache")
    turn = run.json("review", THROWN_GAME, "--json")[0]["turning_move"]
    page.open()
    assert page.texts("#tabs button") == ["Analyse", "Play"]
    with page.actions(2):
        page.paste(THROWN_GAME)
        page.click(f"The game turned at move {turn}")
    request = {"moves": THROWN_GAME[: 2 * turn - 2], "multipv": 64, "exact_empties": 64}
    lines = run.json(stdin=json.dumps(request) + "\n")[0]["lines"]
    page.sees_proved_values({line["move"]: line["score"] for line in lines})
    page.click("^Play$")
    page.click("^Level 4")
    page.play("f5")
    page.sees("3 Outflank Level 4", ".players")

    browser.get(f"{address}?text={TIGER}")  # As a phone shares a game with the installed page.
    page.sees_board(Board(TIGER).text())
    page.close()


def test_the_board_takes_a_new_version_and_keeps_its_game(browser, tmp_path):
    with hosting(tmp_path) as address:
        page = StudyPage(browser, address).open(TIGER)
        wait_until_kept(page)
        for name, old, new in [
            ("index.html", ">Outflank</h1>", ">Newer</h1>"),
            ("service-worker.js", 'DIGEST = "', 'DIGEST = "newer'),
        ]:
            path = tmp_path / "games" / name
            path.write_text(path.read_text().replace(old, new))
            os.utime(path, (time.time() + 5,) * 2)  # The server counts whole seconds.
        browser.refresh()
        page.click("^Reload$")
        page.sees("Newer", "h1")
        page.sees_board(Board(TIGER).text())
        assert len(page.run("return caches.keys()")) == 1
        page.close()

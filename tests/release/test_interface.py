"""The names that people's programs are written against. Add to these lists; never take away."""

import inspect
import json
import re
import shlex
import urllib.request
from subprocess import PIPE

import pytest

import outflank
from positions import GAME

EVERYWHERE = "-h --help --version --config --log-file --log-level"
SEARCH = (
    "-d --depth --wld-empties --exact-empties -l --level --movetime --nodes -t --threads --hash "
    "--book --no-book --book-margin --seed --eval --preset --skill --ordering --cpu"
)
FLAGS = {
    "": f"{SEARCH} --protocol --ponder",
    "analyse": f"{SEARCH} --game --multipv --json",
    "solve": f"{SEARCH} --wld --multipv --json --resume",
    "serve": f"{SEARCH} --protocol --listen --token-file --no-auth --engines --queue --max-time "
    "--max-connections --idle-timeout --cors-origin",
    "connect": "--token-file",
    "bench": "--cpu --eval",
    "perft": "--cpu",
    "review": f"{SEARCH} --json --html --skip --summary",
    "convert": "--to --plies",
    "match": "--engine --engines --out --games --gauntlet --depth --movetime --clock --margin "
    "--nodes --timeout --openings --seed --concurrency --sprt --extend --json --check "
    "--make-openings",
    "play": f"{SEARCH} --game -x --black -o --white --start --load --save --plain",
    "book show": "--book --json",
    "book check": "--book --json",
    "book export": "--book --margin --book-margin --side --plies --comments",
    "book import": "-o --out --plies",
    "book merge": "-o --out --builtin",
    "book build": f"{SEARCH} -o --out --positions --seconds --plies --ply-cost --wide",
    "book learn": f"{SEARCH} -o --out",
    "train all": "--out --scale --seed --threads",
    "train selfplay": "--games --depth --exact-empties --seed --shards --shard --eval --threads",
    "train fit": "--out --from --epochs --pace --seed --plot",
    "train margins": "--out --eval --positions --depth --exact-empties --threads",
    "train validate": "--eval --plot",
}


def missing(released, present):
    return [name for name in released.split() if name not in present]


@pytest.mark.parametrize("command", FLAGS)
def test_commands_and_flags(run, command):
    declared = re.findall(r"^  (-\S+)", run(*command.split(), "--help").stdout, re.MULTILINE)
    assert missing(f"{EVERYWHERE} {FLAGS[command]}", ",".join(declared).split(",")) == []


def within(parent, names):
    return " ".join(f"{parent}.{name}" for name in names.split())


def key_paths(value, prefix=""):
    if isinstance(value, list):
        for item in value:
            yield from key_paths(item, prefix)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield prefix + key
            yield from key_paths(item, f"{prefix}{key}.")


LINE = "move score kind depth pv"
REPLY = f"id side {LINE} nodes leaves seconds stopped {within('lines', LINE)}"
RECORD = "version black white date event black_rating white_rating result winner ending finished"
TOTALS = "moves loss average_loss best_moves mistakes blunders"
RESULTS = "wins draws losses pentanomial elo elo_low elo_high los mean_disc_margin"
ENGINE = "'nboard:{program} --hash 1'"
OUTPUT_KEYS = {
    "analyse f5d6 --no-book --eval classic --depth 1 --json": [
        f"{REPLY} board",
        within("terms", "name player opponent weight score"),
    ],
    "analyse --game tris 51 --json": [f"id side {LINE}", within("lines", LINE)],
    f"solve {GAME[:100]} --json": [f"{REPLY} board bounds confidence lines.confidence"],
    "convert f5d6 --to json": [f"{RECORD} board moves"],
    "review f5d6 --json": [
        f"{RECORD} board opening left_book turning_move final_board final_score final_kind",
        within("totals.black", TOTALS),
        within("totals.white", TOTALS),
        within("moves", "number move side best score loss kind in_book counted board"),
    ],
    "review f5d6 --summary --json": [f"player games wins draws losses {TOTALS}"],
    "book show f5 --json": [
        "board side in_book name score",
        within("moves", "move score name games wins draws losses pv"),
    ],
    "book check --json": ["lines positions scored named longest games score"],
    f"match --engine {ENGINE} --engine {ENGINE} --depth 1 --games 2 --sprt 0,5 --out m --json": [
        "games distinct_games finished",
        within("engines", f"name {RESULTS} moves seconds seconds_per_move longest_move_seconds"),
        within("engines", "forfeits"),
        within("pairings", f"first second {RESULTS}"),
        within("sprt", "elo0 elo1 alpha beta llr lower_bound upper_bound pairs verdict"),
    ],
    f"match --check {ENGINE} --json": ["departures", within("checks", "rule result detail")],
}


@pytest.mark.parametrize("command", OUTPUT_KEYS)
def test_keys_of_the_output(run, outflank_bin, command):
    printed = run.json(*shlex.split(command.format(program=outflank_bin)))[0]
    assert missing(" ".join(OUTPUT_KEYS[command]), set(key_paths(printed))) == []


def test_keys_of_a_request_and_an_error(run):
    request = {
        **{"id": 1, "action": "analyse", "board": outflank.Board().text(), "moves": "f5"},
        **{"depth": 1, "movetime": 9, "nodes": 999, "wld_empties": 1, "exact_empties": 1},
        **{"multipv": 2, "root_moves": "d6 f6", "book": False, "seed": 1, "progress": False},
    }
    others = [{"moves": "f5", **key} for key in ({"level": 1}, {"skill": 1}, {"preset": "morita"})]
    for asked in (request, *others):
        assert missing(REPLY, set(key_paths(run.json(stdin=json.dumps(asked))))) == []
    assert missing("id error.code error.message", set(key_paths(run.json(stdin="{}")))) == []


def test_gtp_commands(run):
    released = (
        "protocol_version name version known_command list_commands quit list_games set_game "
        "boardsize clear_board komi play genmove reg_genmove undo time_settings time_left "
        "final_score showboard loadsgf set_position set_depth set_level set_wld_empties "
        "set_exact_empties set_movetime set_nodes gogui-interrupt gogui-setup gogui-setup_player "
        "gogui-rules_game_id gogui-rules_board_size gogui-rules_board gogui-rules_side_to_move "
        "gogui-rules_legal_moves gogui-rules_final_result"
    )
    assert missing(released, run(stdin="list_commands\n").stdout.split()) == []


def test_routes_and_metrics(run, monkeypatch):
    monkeypatch.delenv("OUTFLANK_TOKEN", raising=False)
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with run.start("serve", "--listen", "127.0.0.1:0", "--hash", 1, stdout=PIPE) as server:
        try:
            address = server.stdout.readline().decode().split()[-1]
            pages = {
                path: direct.open(f"http://{address}{path}").read().decode()
                for path in ("/v1/analyse?moves=f5", "/healthz", "/metrics", "/openapi.json")
            }
        finally:
            server.terminate()
    released = (
        "engines searches_running searches_queued connections connections_accepted_total "
        "connections_refused_total answers_total busy_total nodes_total search_seconds_total"
    )
    assert missing(released, re.findall(r"^outflank_(\w+)", pages["/metrics"], re.MULTILINE)) == []


PYTHON_NAMES = {
    outflank: "BLACK PASS WHITE Analysis AuthenticationError Board BusyError Color Engine "
    "EngineDiedError EngineError Game IllegalMoveError Info InputError Kind Limit Line Move "
    "OutflankError Review ReviewedMove Score Totals analyse_many find_program read_games",
    outflank.Board: "bitboard color_at copy count empties final_score is_game_over legal_moves "
    "move_stack must_pass pop push push_moves result root svg text transcript turn",
    outflank.Engine: "analyse analysis close connect play quit review start",
    outflank.Analysis: "stop wait",
    outflank.Info: "depth error final kind lines move nodes position pv score seconds side",
    outflank.Line: "move score kind pv",
    outflank.Limit: "depth exact_empties level nodes time wld_empties",
    outflank.Score: "black pov relative turn white",
    outflank.Game: "black black_rating board boards date ending event moves result start "
    "transcript white white_rating winner",
    outflank.Review: "game moves totals opening left_book turning_move final_score final_kind",
    outflank.ReviewedMove: "number side move best score loss kind in_book counted",
    outflank.Totals: TOTALS,
}
PYTHON_KEYWORDS = {
    outflank.Engine.analyse: "board limit multipv root_moves book",
    outflank.Engine.analysis: "board limit multipv root_moves book",
    outflank.Engine.play: "board limit root_moves book skill preset seed",
    outflank.Engine.review: "game limit book skip html",
    outflank.Engine.connect: "token",
    outflank.read_games: "source on_error",
    outflank.analyse_many: "boards limit multipv book workers executor output progress program "
    "options",
}


def test_python_names():
    for owner, names in PYTHON_NAMES.items():
        assert missing(names, {*dir(owner), *inspect.get_annotations(owner)}) == []
    for function, keywords in PYTHON_KEYWORDS.items():
        assert missing(keywords, inspect.signature(function).parameters) == []

"""Games count once, and the file survives whatever happens to an import."""

import lzma
import resource
import sqlite3
import subprocess
import time
from contextlib import closing, suppress

import pytest

from database_support import Study, as_json_lines, club_games, turned, wthor, wthor_players
from positions import GAME, THROWN_GAME, TIGER, WIPEOUT
from program import FIXTURES

DB = ("--db", "games.db")
FINAL = {"black": "Ann [NL]", "white": "Bo", "event": "Final", "date": "2024.05.01", "moves": GAME}


def add(run, games):
    """Returns how many were new."""
    text = games if isinstance(games, str | bytes) else as_json_lines(games)
    return int(run("db", "import", "-", *DB, stdin=text).stdout.split()[1])


def export(run, *options):
    return run("db", "export", *(options or DB)).stdout


def count(run, *arguments):
    return run.json("db", "explore", *arguments, *DB, "--json")[0]["games"]


def check_whole(run):
    """Returns the number of games, which the index must have too."""
    stored = len(run("db", "games", *DB).stdout.splitlines())
    assert count(run) == stored
    with closing(sqlite3.connect(run.folder / "games.db")) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    return stored


@pytest.mark.parametrize("form", ["transcript", "ggf", "sgf", "pgn", "json"])
def test_a_game_in_another_format_is_the_same_game(run, form):
    games = [FINAL, {"moves": THROWN_GAME}, *club_games(20)]
    assert add(run, games + games) == len(games)
    assert add(run, run("db", "games", "--to", form, *DB).stdout.replace("\n", "\n\n")) == 0
    assert [game["black"] for game in run.json("db", "games", "--to", "json", *DB)][:2] == [
        "Ann [NL]",
        "",
    ]


def test_the_same_moves_can_be_another_game(run):
    changes = [{}, {"black": "Cy"}, {"white": "Cy"}, {"event": "Cup"}, {"date": "2024.05.02"}]
    assert add(run, [FINAL | change for change in changes]) == 5
    same = [{"moves": turned(GAME, 1)}, {"white": " BO"}, {"date": "2024"}, {"event": ""}]
    assert add(run, [FINAL | change for change in same]) == 0
    crowd = [{"black": f"Player {number}", "moves": WIPEOUT} for number in range(20)]
    assert (add(run, [{"moves": WIPEOUT}, *crowd]), add(run, crowd)) == (20, 0)


def test_a_known_game_gains_the_details_that_it_lacked(run):
    assert add(run, TIGER) == 1
    assert add(run, [FINAL | {"moves": TIGER, "result": -8}]) == 0
    filters = ("--player", "Bo", "--colour", "white", "--since", 2024, "--event", "fin")
    (found,) = run.json("db", "explore", *filters, *DB, "--json")
    assert (found["games"], found["losses"], found["player"]["wins"]) == (1, 1, 1)


def test_wthor_with_and_without_its_names(run, tmp_path):
    records = [(1, 2, GAME, 41, 41), (0, 2, GAME, 41, 41), (2, 1, TIGER, 20, 20)]
    assert add(run, wthor(records)) == 3
    (tmp_path / "extract.wtb").write_bytes(wthor(records[:2]))
    (tmp_path / "WTH.JOU").write_bytes(wthor_players("???", "Zoë", "Ann"))
    assert "0 added, 2 already" in run("db", "import", "WTH.JOU", "extract.wtb", *DB).stdout
    assert run("db", "players", *DB).stdout.split() == ["2", "Ann", "1", "Zoë"]
    (found,) = run.json("db", "explore", *DB, "--json")
    assert (found["wins"], found["losses"]) == (2, 1)  # The unfinished game keeps its result.
    assert add(run, wthor(records, year=2023)) == 3


def test_bad_games_are_reported_and_the_rest_are_kept(run):
    text = as_json_lines([FINAL, {"moves": "f5a1"}, {"moves": TIGER}])
    done = run("db", "import", "-", "missing.pgn", "games.db", *DB, stdin=text, status=2)
    assert "stdin:2" in done.stderr and "missing.pgn" in done.stderr
    assert "games.db: this is a part of the database" in done.stderr
    assert check_whole(run) == 2


def many_games(first, count):
    games = club_games(50)
    return as_json_lines(
        games[n % 50] | {"black": f"Number {n}"} for n in range(first, first + count)
    )


def test_a_kill_in_mid_write(run, tmp_path):
    add(run, [FINAL])
    before = export(run).splitlines()[1]
    (tmp_path / "many.json").write_text(many_games(0, 1500))
    log = tmp_path / "games.db-wal"
    with run.start("db", "import", "many.json", *DB, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(FileNotFoundError):
                if log.stat().st_size > 0:
                    process.kill()
            time.sleep(0.0002)
    kept = check_whole(run)
    assert export(run).splitlines()[1] == before
    assert add(run, many_games(0, 1500)) == 1501 - kept
    assert check_whole(run) == 1501


@pytest.mark.parametrize("room", [100, 150_000])
def test_a_full_disk(run, room):
    add(run, [FINAL])
    before = export(run)

    def fill_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    games = many_games(0, 1500)
    done = run("db", "import", "-", *DB, stdin=games, preexec_fn=fill_the_disk, status=2)
    assert "games.db: cannot write" in done.stderr
    kept = check_whole(run)
    assert export(run).splitlines()[1] == before.splitlines()[1]
    assert add(run, games) == 1501 - kept


def test_programs_that_create_and_fill_one_file_at_once(run, serve, tmp_path):
    for part in range(3):
        (tmp_path / f"{part}.json").write_text(many_games(200 * part, 400))
    imports = [
        run.start("db", "import", f"{part}.json", *DB, stdout=subprocess.PIPE) for part in range(3)
    ]
    study = Study(serve("--no-open", *DB, command="study", cwd=tmp_path))
    added = study("import", text=many_games(700, 200))["added"]
    while any(process.poll() is None for process in imports):
        found = study("explore")
        assert found["games"] == found["moves"][0]["games"]
    added += sum(int(process.communicate()[0].split()[1]) for process in imports)
    assert added == study("explore")["games"] == check_whole(run) == 900


def test_files_of_other_kinds_and_versions_are_left_alone(run, tmp_path):
    add(run, TIGER)
    for name, statement in (
        ("games.db", "PRAGMA user_version = 2"),
        ("other", "CREATE TABLE t (a)"),
    ):
        with closing(sqlite3.connect(tmp_path / name)) as connection:
            connection.execute(statement)
    (tmp_path / "byte").write_text("x")
    for name, cause in (("games.db", "version 2"), ("other", "another program"), ("byte", "not a")):
        before = (tmp_path / name).read_bytes()
        assert cause in run("db", "import", GAME, "--db", name, status=2).stderr
        assert (tmp_path / name).read_bytes() == before
    assert "no such database" in run("db", "explore", "--db", "typo.db", status=2).stderr
    assert not (tmp_path / "typo.db").exists()
    assert "`outflank db export`" in run("db", "import", "other", status=2).stderr


def test_the_fixtures_of_version_1(run, tmp_path):
    """They hold the same games, reviews, cards, lines, comments and aliases."""
    backup = (FIXTURES / "database-v1.jsonl").read_text()
    (tmp_path / "games.db").write_bytes(
        lzma.decompress((FIXTURES / "database-v1.db.xz").read_bytes())
    )
    assert export(run) == backup
    assert count(run, "--player", "annab") == count(run, "--player", "Ann") == 13
    assert (count(run, "f5"), count(run, THROWN_GAME[:80]), count(run, "--until", 2021)) == (
        33,
        1,
        12,
    )
    assert add(run, backup) == 0
    assert export(run) == backup
    run("db", "import", FIXTURES / "database-v1.jsonl", "--db", "new.db")
    assert export(run, "--db", "new.db") == backup


def test_an_export_joins_a_database_that_has_its_games_mirrored(run):
    add(run, [{"moves": TIGER + "b5"}, {"moves": turned(THROWN_GAME, 2)}])
    add(run, (FIXTURES / "database-v1.jsonl").read_text())
    (first, *_) = run.json("puzzles", turned(THROWN_GAME, 2), *DB, "--json")
    (fresh, *_) = run.json("puzzles", turned(THROWN_GAME, 2), "--json", "--level", 2)
    assert (first["board"], first["best"]) == (fresh["board"], fresh["best"])


def test_a_damaged_export_gives_what_it_can(run):
    lines = (FIXTURES / "database-v1.jsonl").read_text().splitlines(keepends=True)
    lines[2] = lines[2][:50] + "\n"
    done = run("db", "import", "-", *DB, stdin="".join(lines[:-1]), status=2)
    assert "stdin:3" in done.stderr and "cut off" in done.stderr
    assert check_whole(run) == 32 and '"kind":"card"' in export(run)
    newer = lines[0].replace('"version":1', '"version":2')
    assert "version 1" in run("db", "import", "-", *DB, stdin=newer, status=2).stderr


def test_comments_are_kept_merged_and_exported(run):
    first, second = "Two\nlines {sic}", "Another reader"
    add(run, [FINAL])
    assert add(run, [FINAL | {"comments": {"3": first}}]) == 0
    assert add(run, [FINAL | {"comments": {"3": second, "4": "!"}}]) == 0
    for form in ("pgn", "sgf", "json"):
        assert add(run, run("db", "games", "--to", form, *DB).stdout) == 0
    run("db", "import", "-", "--db", "copy.db", stdin=export(run))
    (game,) = run.json("db", "games", "--to", "json", "--db", "copy.db")
    assert game["comments"] == {"3": f"{first}\n{second}", "4": "!"}


def test_deleted_games_are_as_if_they_had_never_been_imported(run):
    games = club_games(60)
    doomed = [game for game in games if game["event"] == "World Cup"]
    kept = [game for game in games if game not in doomed]
    add(run, kept + doomed)
    run("db", "import", "-", "--db", "never.db", stdin=as_json_lines(kept))
    asked = run("db", "delete", "--event", "world", *DB, status=2).stderr
    assert f"would delete {len(doomed)} of 60" in asked
    for everything in ((), ("",), ("--player", ""), ("--colour", "black")):
        run("db", "delete", *everything, "--yes", *DB, status=2)
    assert check_whole(run) == 60

    done = run("db", "delete", "--event", "world", "--yes", *DB)
    assert f"{len(doomed)} deleted, {len(kept)} left" in done.stdout
    rare = max((game["moves"] for game in doomed), key=len)
    for question in (["export"], ["players"], ["explore", "--player", "Ann"], ["games", rare]):
        assert run("db", *question, *DB).stdout == run("db", *question, "--db", "never.db").stdout

    assert add(run, [FINAL]) == 1  # It must not inherit a deleted game's place in the index.
    assert count(run, "--event", "world") == 0
    assert add(run, games) == len(doomed) and check_whole(run) == 61
    assert "1 deleted" in run("db", "delete", turned(GAME, 1), "--yes", *DB).stdout

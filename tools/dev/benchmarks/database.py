#!/usr/bin/env python3
"""Times the import of an archive like WTHOR's, and the questions that the study board asks of it.

Each size has the same players, events and years, so ten times the games are ten times as many for
every filter too.
"""

import argparse
import http.client
import itertools
import json
import random
import resource
import statistics
import struct
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[3] / "python"))

from running_server import HOST, running_server

from outflank import Board, find_program

YEARS = range(1977, 2026)
PLAYERS = 4400
EVENTS = 490
F5, PASS = 37, 64
REPEATS = 15


def games_like_real_ones(count: int) -> Iterator[tuple[bytes, int]]:
    """Moves and Black's discs. Each follows an earlier game at first, so some lines get famous."""
    chooser = random.Random(1)
    openings = [bytes([F5])]
    for _ in range(count):
        board = Board()
        moves = bytearray(chooser.choice(openings)[: chooser.randint(1, 35)])
        for move in moves:
            board.push(move)
        while legal := board.legal_squares():
            moves.append(chooser.choice(legal))
            board.push(moves[-1])
        openings.append(bytes(moves[:35]))
        black, white = board.count("black"), board.count("white")
        discs = 32 if black == white else 64 - white if black > white else black
        yield bytes(move for move in moves if move != PASS), discs


def write_archive(folder: Path, count: int) -> list[Path]:
    def header(games: int, names: int, year: int) -> bytes:
        return struct.pack("<4BIHH4B", 20, 25, 1, 1, games, names, year, 8, 0, 0, 0)

    for suffix, word, names, width in (("JOU", "Player", PLAYERS, 20), ("TRN", "Open", EVENTS, 26)):
        rows = (f"{word} {number}".encode().ljust(width, b"\0") for number in range(names))
        (folder / f"WTHOR.{suffix}").write_bytes(header(0, names, 0) + b"".join(rows))
    chooser = random.Random(2)
    activity = list(itertools.accumulate(1 / (rank + 5) for rank in range(PLAYERS)))
    codes = bytes(11 + square // 8 * 10 + square % 8 for square in range(64)).ljust(256)
    games = games_like_real_ones(count)
    files = [folder / f"WTH_{year}.wtb" for year in YEARS]
    for index, (year, file) in enumerate(zip(YEARS, files, strict=True)):
        records = []
        for moves, discs in itertools.islice(games, (count + index) // len(YEARS)):
            black, white = chooser.choices(range(PLAYERS), cum_weights=activity, k=2)
            details = struct.pack("<3H2B", chooser.randrange(EVENTS), black, white, discs, discs)
            records.append(details + moves.translate(codes).ljust(60, b"\0"))
        file.write_bytes(header(len(records), 0, year) + b"".join(records))
    return files


def time_import(label: str, files: list[Path], database: Path) -> None:
    def cpu_seconds() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    start, cpu = time.perf_counter(), cpu_seconds()
    subprocess.run([find_program(), "db", "import", *files, "--db", database], check=True)
    wall, megabytes = time.perf_counter() - start, database.stat().st_size / 1e6
    print(f"{label}: {wall:.1f} s, CPU {cpu_seconds() - cpu:.1f} s, {megabytes:.0f} MB on disk")


def time_questions(database: Path) -> None:
    options = ("--db", str(database), "--no-open")
    with (
        running_server(find_program(), *options, command="study") as server,
        closing(http.client.HTTPConnection(HOST, server.port)) as connection,
    ):

        def ask(label: str, **request: object) -> str:
            """Returns the most played move, if the reply has one."""
            times, cpu_before = [], server.cpu_seconds()
            for _ in range(REPEATS):
                start = time.perf_counter()
                headers = {"Content-Type": "application/json"}
                connection.request("POST", "/v1/study", json.dumps(request), headers)
                reply = json.load(connection.getresponse())
                times.append(1000 * (time.perf_counter() - start))
            games = reply["total" if request["action"] == "games" else "games"]
            cpu = 1000 * (server.cpu_seconds() - cpu_before) / REPEATS
            wall = f"median {statistics.median(times):4.1f}, at worst {max(times):4.1f}"
            print(f"  {label:<34} {games:8} games: CPU {cpu:4.1f} ms, {wall}")
            return str(reply["moves"][0]["move"]) if reply.get("moves") else ""

        filters: dict[str, dict[str, object]] = {
            "the busiest player": {"player": "Player 0"},
            "that player as White": {"player": "Player 0", "colour": "white"},
            "since 1990": {"since": 1990},
            "one event": {"event": "Open 489"},
            "a word in every event": {"event": "Open"},
        }
        for label, keys in filters.items():
            ask(f"the start, {label}", action="explore", **keys)
        moves = ""
        for ply in range(41):
            moves += ask(f"the main line after {ply} moves", action="explore", moves=moves)
        ask("listing 50 games of the start", action="games", moves="")
        ask("listing those after 40 moves", action="games", moves=moves)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=int, nargs="*", default=[140_000, 1_400_000])
    for count in parser.parse_args().games:
        with tempfile.TemporaryDirectory() as name:
            files, database = write_archive(Path(name), count), Path(name) / "games.db"
            time_import(f"importing {count} games", files, database)
            time_import("importing the last year again", files[-1:], database)
            time_questions(database)


if __name__ == "__main__":
    main()

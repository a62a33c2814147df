"""Runs `outflank match`, and recounts its games without any of its code."""

import json
import re
import shlex
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

import fake_engine

HANG_SECONDS = 120


def fake_command(protocol, **options):
    settings = [f"{key}={value}" for key, value in options.items()]
    return [sys.executable, "-S", fake_engine.__file__, protocol, *settings]


def fake(name, protocol="nboard", keys="", **options):
    """The SPEC of a fake engine."""
    return f"name={name},{keys}{protocol}:{shlex.join(fake_command(protocol, **options))}"


def outflank(program, protocol, keys=""):
    """The SPEC of the program under test."""
    return f"{keys}{protocol}:'{program}' --hash 1 --no-book"


def wait_until(condition):
    deadline = time.monotonic() + HANG_SECONDS
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


class SavedGame:
    def __init__(self, line):
        assert re.fullmatch(r"\(;GM\[Othello\]([A-Z]+\[[^\[\]]*\])+;\)", line), line
        properties = re.findall(r"([A-Z]+)\[([^\]]*)\]", line)
        self.tags = {key: value for key, value in properties if key not in ("B", "W")}
        self.number = int(re.search(r"game (\d+)", self.tags["PC"])[1])
        self.names = {"B": self.tags["PB"], "W": self.tags["PW"]}
        self.turns = [(key, *value.split("/")) for key, value in properties if key in ("B", "W")]
        self.moves = "".join(turn[1] for turn in self.turns)
        self.opening = self.tags["BO"], self.moves[:16]
        self.margin = int(self.tags["RE"].partition(":")[0])
        board = fake_engine.replay_ggf(line)
        if "forfeits" not in self.tags["PC"]:
            assert not board.moves("X") and not board.moves("O")
            assert self.margin == board.margin()

    def margin_for(self, name):
        return self.margin if name == self.names["B"] else -self.margin

    def times_of(self, name):
        return [float(t[3]) for t in self.turns if len(t) == 4 and self.names[t[0]] == name]


class Match:
    def __init__(self, program, folder):
        self.program, self.folder = program, Path(folder)
        self.file = self.folder / "games.ggf"

    def command(self, engines, *options):
        specs = [word for engine in engines for word in ("--engine", engine)]
        return [
            str(word) for word in (self.program, "match", *specs, "--out", self.folder, *options)
        ]

    def run(self, engines, *options, status=0, **how):
        command = self.command(engines, *options)
        done = subprocess.run(command, capture_output=True, text=True, timeout=HANG_SECONDS, **how)
        assert done.returncode == status, done.stderr
        return done

    def start(self, engines, *options, **how):
        command = self.command(engines, *options)
        return subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **how)

    def play(self, engines, *options, **how):
        """The JSON report, once it has been checked against the file."""
        done = self.run(engines, *options, "--json", **how)
        self.stderr = done.stderr
        report = json.loads(done.stdout, parse_constant=lambda name: 1 / 0)
        self.check_against_file(report)
        return report

    def saved_count(self):
        return self.file.read_bytes().count(b"\n") if self.file.exists() else 0

    def games(self):
        games = [SavedGame(line) for line in self.file.read_text().splitlines()]
        return sorted(games, key=lambda game: game.number)

    def check_against_file(self, report):
        games = self.games()
        assert report["games"] == len(games) == len({game.number for game in games})
        assert report["distinct_games"] == len({(game.tags["BO"], game.moves) for game in games})
        for engine in report["engines"]:
            name = engine["name"]
            own = [game for game in games if name in game.names.values()]
            margins = [game.margin_for(name) for game in own]
            signs = Counter((margin > 0) - (margin < 0) for margin in margins)
            assert [engine[key] for key in ("wins", "draws", "losses")] == [
                signs[sign] for sign in (1, 0, -1)
            ]
            assert abs(engine["mean_disc_margin"] * len(own) - sum(margins)) < 1e-6
            times = [seconds for game in own for seconds in game.times_of(name)]
            assert engine["moves"] == len(times)
            assert abs(engine["seconds"] - sum(times)) < 1e-6
            assert engine["pentanomial"] == pentanomial(own, name, len(report["pairings"]))


def pentanomial(games, name, pairings):
    pairs = {}
    for game in games:
        meeting, pairing = divmod(game.number - 1, pairings)
        margin = game.margin_for(name)
        pairs.setdefault((pairing, meeting // 2), []).append((margin > 0) + (margin >= 0))
    totals = Counter(sum(pair) for pair in pairs.values() if len(pair) == 2)
    return [totals[half_points] for half_points in range(5)]

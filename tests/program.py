"""A way to run the program, and games and books to give it."""

import json
import random
import subprocess
from pathlib import Path

from outflank import Board

FIXTURES = Path(__file__).resolve().parent / "fixtures"
WHITE_PASSES = (
    "f5d6c3d3c4f4f6f3e3b4c5c6e6e2e7d2f1d7a3a4b3g6a5a2a1f2g5f7b2c2b5e1b1g1c1h4g3b6d1h2h1g2h3"
)
GAME = WHITE_PASSES + "h5g4e8h7h6f8a7d8c7g7g8b7b8h8c8a8a6"  # Of every fixture. Black wins 41-23.
WIPEOUT = "d3c3b3d2e1d6d7e3f4"
TIGER = "f5d6c3d3c4"


class Program:
    """Runs a command in a test's own folder, and checks its exit status."""

    def __init__(self, path, folder):
        self.path, self.folder = path, folder

    def __call__(self, *arguments, stdin="", status=0, **options):
        done = subprocess.run(
            [self.path, *map(str, arguments)],
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            capture_output=True,
            cwd=self.folder,
            timeout=300,
            **options,
        )
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        assert done.returncode == status, done.stderr
        return done

    def start(self, *arguments, **options):
        return subprocess.Popen([self.path, *map(str, arguments)], cwd=self.folder, **options)

    def json(self, *arguments, **options):
        return [json.loads(line) for line in self(*arguments, **options).stdout.splitlines()]

    def games(self, content):
        return self.json("convert", "-", "--to", "json", stdin=content)

    def transcripts(self, content):
        return self("convert", "-", "--to", "transcript", stdin=content).stdout.splitlines()

    def show(self, *arguments):
        return self.json("book", "show", *arguments, "--json")[0]

    def write_book(self, name, *lines, **fields):
        book = {"format": "outflank-book", "version": 1, "lines": lines, **fields}
        (self.folder / name).write_text(json.dumps(book))
        return name

    def read_book(self, name):
        """Its lines, by their moves."""
        lines = json.loads((self.folder / name).read_text())["lines"]
        return {line.pop("moves"): line for line in lines}


def squares(transcript):
    return [transcript[at : at + 2] for at in range(0, len(transcript), 2)]


def random_game(seed):
    chooser, board = random.Random(seed), Board()
    while moves := board.legal_moves:
        board.push(chooser.choice(moves))
    return board.transcript()

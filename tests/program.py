"""A way to run the program, and to give it books."""

import json
import subprocess
from pathlib import Path

FIXTURES = Path(__file__).resolve().parent / "fixtures"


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

"""Fixtures for the tests of `outflank play` and of its opponents."""

import json
import subprocess

import pytest


@pytest.fixture
def run(outflank_bin, tmp_path):
    """Runs the program in the test's folder with `lines` as its input, and returns its output."""

    def run_program(*words, lines=(), status=0):
        data = lines if isinstance(lines, bytes) else "".join(f"{x}\n" for x in lines).encode()
        done = subprocess.run(
            [outflank_bin, *map(str, words)],
            input=data,
            capture_output=True,
            cwd=tmp_path,
            timeout=300,
        )
        assert done.returncode == status, done.stderr
        return (done.stdout if status == 0 else done.stdout + done.stderr).decode()

    return run_program


@pytest.fixture
def ask(run):
    """The replies to JSON requests, in their order."""

    def ask_engine(requests, *options):
        lines = [json.dumps({"id": number, **request}) for number, request in enumerate(requests)]
        replies = map(json.loads, run("--hash", 1, *options, lines=lines).splitlines())
        return sorted(replies, key=lambda reply: reply["id"])

    return ask_engine

"""Fixtures that start the program and clean up after it."""

import subprocess
from contextlib import ExitStack, closing

import pytest
from protocol_support import PATIENCE, PipePeer, Server


@pytest.fixture(autouse=True)
def _no_token_from_outside(monkeypatch):
    monkeypatch.delenv("OUTFLANK_TOKEN", raising=False)


@pytest.fixture
def run(outflank_bin, tmp_path):
    """Runs a command to its end in the test's own folder, and checks its exit status."""

    def run_one(*words, status=0, **process_options):
        options = {"input": "", "cwd": tmp_path, "timeout": PATIENCE} | process_options
        command = [outflank_bin, *map(str, words)]
        done = subprocess.run(command, capture_output=True, text=True, **options)
        assert done.returncode == status, done.stderr
        return done

    return run_one


@pytest.fixture
def start(outflank_bin):
    """Starts the engine on pipes."""
    with ExitStack() as started:

        def start_one(*options, **process_options):
            peer = PipePeer([outflank_bin, *map(str, options)], **process_options)
            return started.enter_context(closing(peer))

        yield start_one


@pytest.fixture
def serve(outflank_bin):
    """Starts a server, which has to exit with 0 at the end."""
    with ExitStack() as started:

        def serve_one(*options, **process_options):
            return started.enter_context(closing(Server(outflank_bin, *options, **process_options)))

        yield serve_one


@pytest.fixture(params=["pipe", "socket"])
def talk(request, start, serve):
    """A client of a new engine, by each transport in turn."""
    if request.param == "pipe":
        return lambda *options: start("--hash", 4, *options)
    return lambda *options: serve("--engines", 1, *options).connect()

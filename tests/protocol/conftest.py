"""Fixtures that start the program and clean up after it."""

from contextlib import ExitStack, closing

import pytest
from protocol_support import PipePeer, Server


@pytest.fixture(autouse=True)
def _no_token_from_outside(monkeypatch):
    monkeypatch.delenv("OUTFLANK_TOKEN", raising=False)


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

"""Fixtures that every process and socket test shares."""

import os
import shutil
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from program import Program
from protocol_support import PipePeer, Server
from wine import UNDER_WINE, launcher_for, reason_to_skip

ROOT = Path(__file__).resolve().parent.parent

collect_ignore = [] if UNDER_WINE else ["tools/dev/test_windows.py"]


def pytest_runtest_setup(item):
    if UNDER_WINE and (reason := reason_to_skip(item)):
        pytest.skip(reason)


@pytest.fixture(scope="session")
def outflank_bin():
    """The program under test: $OUTFLANK_BIN, or else the one in build/."""
    path = Path(os.environ.get("OUTFLANK_BIN") or ROOT / "build" / "outflank").resolve()
    if not path.is_file():
        pytest.fail(f"{path} does not exist: run tools/test, or set OUTFLANK_BIN")
    return launcher_for(path) if UNDER_WINE else path


@pytest.fixture
def run(outflank_bin, tmp_path):
    return Program(outflank_bin, tmp_path)


@pytest.fixture(autouse=True)
def _no_token_from_outside(monkeypatch):
    monkeypatch.delenv("OUTFLANK_TOKEN", raising=False)


@pytest.fixture(autouse=True)
def _not_the_users_database(monkeypatch, tmp_path_factory):
    folder = str(tmp_path_factory.mktemp("data"))
    for variable in ("XDG_DATA_HOME", "LOCALAPPDATA"):
        monkeypatch.setenv(variable, folder)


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


@pytest.fixture(scope="module")
def browser():
    from selenium import webdriver  # Only a few tests need it, and it is slow to load.

    programs = shutil.which("chromium"), shutil.which("chromedriver")
    if None in programs:
        pytest.skip("needs chromium and chromedriver")
    options = webdriver.ChromeOptions()
    options.binary_location = programs[0]
    # Chromium's sandbox does not start for root, as in a container. The page is our own.
    for flag in ("headless", "no-sandbox", "disable-dev-shm-usage", "disable-gpu"):
        options.add_argument(f"--{flag}")
    options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
    options.add_argument("--window-size=1100,900")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    with webdriver.Chrome(options, webdriver.ChromeService(programs[1])) as driver:
        yield driver

"""Fixtures that every process and socket test shares."""

import os
from pathlib import Path

import pytest

from program import Program

ROOT = Path(__file__).resolve().parent.parent


@pytest.fixture(scope="session")
def outflank_bin():
    """The program under test: $OUTFLANK_BIN, or else the one in build/."""
    path = Path(os.environ.get("OUTFLANK_BIN") or ROOT / "build" / "outflank").resolve()
    if not path.is_file():
        pytest.fail(f"{path} does not exist: run tools/test, or set OUTFLANK_BIN")
    return path


@pytest.fixture
def run(outflank_bin, tmp_path):
    return Program(outflank_bin, tmp_path)

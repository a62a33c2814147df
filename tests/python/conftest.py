"""Fixtures for the tests of the Python package."""

import gc
import os
from pathlib import Path

import psutil
import pytest
from python_support import engine_processes

import outflank


@pytest.fixture(autouse=True)
def _package_finds_the_program(outflank_bin, monkeypatch):
    """Here and in any script or worker that a test starts. No test may leave an engine behind."""
    monkeypatch.setenv("OUTFLANK_BIN", str(outflank_bin))
    monkeypatch.setenv("PYTHONPATH", str(Path(outflank.__file__).parent.parent), os.pathsep)
    monkeypatch.delenv("OUTFLANK_TOKEN", raising=False)
    before = engine_processes()
    yield
    if engine_processes() - before:
        gc.collect()
        _, alive = psutil.wait_procs(engine_processes() - before, timeout=30)
        assert not alive


@pytest.fixture
def engine():
    with outflank.Engine.start(hash=8) as started:
        yield started

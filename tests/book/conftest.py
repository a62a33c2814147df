"""Fixtures for the tests of games, reviews and books."""

import pytest
from book_support import Program


@pytest.fixture
def run(outflank_bin, tmp_path):
    return Program(outflank_bin, tmp_path)

import pytest
from match_support import Match


@pytest.fixture
def match(outflank_bin, tmp_path):
    return Match(outflank_bin, tmp_path / "out")

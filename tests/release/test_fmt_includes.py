"""Newer releases of fmt need includes that the one which builds the tests can do without."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def test_every_file_includes_what_fmt_12_needs():
    folders = ("engine", "book", "protocol", "tools", "tests")
    sources = [path for folder in folders for path in (ROOT / folder).rglob("*.[ch]pp")]
    assert sources
    for path in sources:
        text = path.read_text()
        assert "<fmt/core.h>" not in text, f"{path}: fmt::format is in <fmt/format.h>"
        assert "fmt::join" not in text or "<fmt/ranges.h>" in text, path

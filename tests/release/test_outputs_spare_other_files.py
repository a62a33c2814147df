"""An option that names an output never harms a file of another kind, or a link, or an owner."""

import os
import shutil

import pytest

from positions import WIPEOUT
from program import FIXTURES

REVIEW = ["review", "f5", "--depth", 1, "--hash", 1]
IMPORT = ["book", "import", "f5d6", "--out"]
OUTPUTS = {
    "review --html": [*REVIEW, "--html"],
    "--log-file": ["--hash", 1, "--log-level", "debug", "--log-file"],
    "book import": IMPORT,
    "book merge": ["book", "merge", "--builtin", "--out"],
    "book build": ["book", "build", "--positions", 1, "--depth", 1, "--out"],
    "book learn": ["book", "learn", "f5d6", "--depth", 1, "--book"],
    "db import": ["db", "import", "f5", "--db"],
    "puzzles": ["puzzles", "f5", "--db"],
    "study": ["study", "--no-open", "--listen", "127.0.0.1:0", "--db"],
    "solve": ["solve", WIPEOUT, "--resume"],
    "play": ["play", "--white", "human", "--save"],
    "match": ["match", "--engine", "gtp:true", "--engine", "gtp:true", "--depth", 1, "--out"],
    "train fit --out": ["train", "fit", "games", "--out"],
    "train fit --plot": ["train", "fit", "games", "--out", "new.bin", "--plot"],
    "train margins": ["train", "margins", "games", "--out"],
    "train validate": ["train", "validate", "games", "--plot"],
    "train all": ["train", "all", "games", "--scale", 0, "--out"],
}
USERS_FILES = [
    b"My notes\n",
    b"<!DOCTYPE html>\n<title>My club</title>\n",
    b'<svg xmlns="http://www.w3.org/2000/svg"></svg>\n',
    b'{"level": 16}\n',
    (FIXTURES / "games" / "archive.pgn").read_bytes(),
]


@pytest.mark.parametrize("words", OUTPUTS.values(), ids=OUTPUTS)
def test_a_file_of_another_kind_is_refused(run, tmp_path, words):
    (tmp_path / "link").symlink_to("mine")
    for content in USERS_FILES:
        (tmp_path / "mine").write_bytes(content)
        for name in ("mine", "link"):
            done = run(*words, name, status=2)
            assert name in done.stderr
            assert (tmp_path / "mine").read_bytes() == content


def test_the_log_spares_the_book(run, tmp_path):
    book = shutil.copy(FIXTURES / "book-v1.json", tmp_path / "book.json")
    run("--book", book, "--log-file", book, "--log-level", "debug", stdin="name\n", status=2)
    assert book.read_bytes() == (FIXTURES / "book-v1.json").read_bytes()


def test_an_earlier_page_is_replaced_and_an_earlier_log_grows(run, tmp_path):
    for game in ("f5d6", "f5f6"):
        run("review", game, "--depth", 1, "--html", "page")
        run(*OUTPUTS["--log-file"], "log", stdin=f"echo {game}\n")
    assert '"move":"f6"' in (tmp_path / "page").read_text()
    assert all(game in (tmp_path / "log").read_text() for game in ("f5d6", "f5f6"))


def test_two_outputs_cannot_share_a_new_file(run, tmp_path):
    (tmp_path / "link").symlink_to("new")
    assert "both name" in run(*IMPORT, "new", "--log-file", "./link", status=2).stderr
    assert not (tmp_path / "new").exists()
    run(*REVIEW, "--html", "/dev/null", "--log-file", "/dev/null")


def test_a_save_goes_through_links_to_a_file_that_is_not_there_yet(run, tmp_path):
    (tmp_path / "books").mkdir()
    (tmp_path / "books" / "current.json").symlink_to("real.json")
    (tmp_path / "link.json").symlink_to("books/current.json")
    run(*IMPORT, "link.json")
    assert "f5d6" in run.read_book("books/real.json")
    assert (tmp_path / "link.json").is_symlink() and (tmp_path / "books/current.json").is_symlink()


def test_a_loop_of_links_is_left_alone(run, tmp_path):
    (tmp_path / "loop").symlink_to("loop")
    assert "symbolic links" in run(*REVIEW, "--html", "loop", status=2).stderr
    assert (tmp_path / "loop").is_symlink()


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
def test_a_save_keeps_the_owner_the_group_and_the_mode(run, tmp_path):
    book = shutil.copy(FIXTURES / "book-v1.json", tmp_path / "book.json")
    os.chown(book, 1234, 5678)
    book.chmod(0o640)
    before = book.stat()
    run(*IMPORT, book)
    after = book.stat()
    assert after.st_ino != before.st_ino
    assert (after.st_uid, after.st_gid, after.st_mode) == (1234, 5678, before.st_mode)

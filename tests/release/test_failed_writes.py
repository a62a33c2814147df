"""Every command that writes a file, when it is killed, the disk is full or writing is forbidden."""

import ctypes
import os
import resource
import shutil
import signal
import subprocess

import pytest

from positions import GAME, TIGER, WHITE_MUST_PASS
from program import FIXTURES

ENGINE = "nboard:{program} --no-book --hash 1"
MATCH = ["match", "--engine", ENGINE, "--engine", ENGINE, "--depth", 1, "--out", "match"]
SELFPLAY = ["train", "selfplay", "games", "--depth", 1, "--exact-empties", 4, "--games"]
SOLVE = ["solve", "--resume", "solved.jsonl"]

WRITERS = {
    "book import": ["book", "import", GAME, "--out", "book.json"],
    "book merge": ["book", "merge", "--builtin", "--out", "book.json"],
    "book build": ["book", "build", "--positions", 40, "--depth", 1, "--out", "book.json"],
    "book learn": ["book", "learn", GAME, "--depth", 1, "--out", "book.json"],
    "review": ["review", TIGER, "--depth", 1, "--html", "page.html"],
    "play": ["play", "--white", "human", "--load", TIGER, "--save", "game.ggf"],
    "solve": [*SOLVE, GAME[:100]],
    "match": [*MATCH, "--games", 4, "--extend"],
    "train selfplay": [*SELFPLAY, 300],
    "train fit": ["train", "fit", "games", "--epochs", 0.1, "--out", "weights.bin"],
    "train margins": [
        *("train", "margins", "games", "--positions", 12, "--depth", 4),
        *("--exact-empties", 16, "--out", "weights.bin"),
    ],
    "train validate": ["train", "validate", "games", "--plot", "error.svg"],
    "train all": ["train", "all", "games", "--scale", 0, "--out", "weights.bin"],
}
APPENDED_TO = ("solved.jsonl", "games.ggf", ".log")


def words_for(program, words):
    return [str(word).format(program=program) for word in words]


@pytest.fixture(scope="module")
def earlier_work(outflank_bin, tmp_path_factory):
    folder = tmp_path_factory.mktemp("earlier")
    shutil.copy(FIXTURES / "book-v1.json", folder / "book.json")
    (folder / "weights.bin").write_text("outflank-eval, of some other version")
    for words in (
        [*MATCH, "--games", 2],
        [*SELFPLAY, 200],
        [*SOLVE, WHITE_MUST_PASS + "h5g4e8h7"],
        ["review", "f5", "--depth", 1, "--html", "page.html"],
        ["play", "--white", "human", "--load", "f5", "--save", "game.ggf"],
        WRITERS["train validate"],
    ):
        command = [outflank_bin, *words_for(outflank_bin, words)]
        subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, check=True)
    return folder


@pytest.fixture
def old_files(earlier_work, tmp_path):
    """Lays out the earlier work, and checks afterwards that it is whole."""
    shutil.copytree(earlier_work, tmp_path, dirs_exist_ok=True)
    before = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    yield
    for path in (tmp_path, *tmp_path.rglob("*")):
        path.chmod(0o755)
    for path, old in before.items():
        now = path.read_bytes()
        assert now.startswith(old) if path.name.endswith(APPENDED_TO) else now == old, path
    assert list(tmp_path.rglob(".outflank-*")) == []


@pytest.fixture(params=WRITERS)
def writer(request, outflank_bin, old_files, tmp_path_factory, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path_factory.mktemp("rescued")))
    return words_for(outflank_bin, WRITERS[request.param])


def fill_the_disk():
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))


def obey_permissions():
    """Even as root."""
    drop_capability, override_permissions = 24, 1
    ctypes.CDLL(None).prctl(drop_capability, override_permissions, 0, 0, 0)


def test_a_kill_in_mid_write(run, writer, outflank_bin):
    killer = outflank_bin.parent / "tests" / "libkill_in_mid_write.so"
    if not killer.is_file():
        pytest.skip("the program under test is not in a build folder")
    run(*writer, env=os.environ | {"LD_PRELOAD": str(killer)}, status=-signal.SIGKILL)


def test_a_full_disk(run, writer):
    done = run(*writer, preexec_fn=fill_the_disk, status=2)
    assert "cannot write" in done.stdout + done.stderr
    assert "File too large" in done.stdout + done.stderr


def test_a_read_only_folder(run, writer, tmp_path):
    for path in (*tmp_path.rglob("*"), tmp_path):
        path.chmod(0o555)
    done = run(*writer, preexec_fn=obey_permissions, status=2)
    assert "Permission denied" in done.stdout + done.stderr


def test_an_engine_that_cannot_learn_says_why_and_plays_on(run, old_files):
    dialogue = "nboard 2\nset depth 1\nmove f5\nlearn\nping 1\n"
    said = run("--book", "book.json", stdin=dialogue, preexec_fn=fill_the_disk).stdout
    assert "cannot write book.json: File too large\nlearned\npong 1\n" in said


@pytest.mark.parametrize(
    "words",
    [
        [],
        ["analyse", "f5"],
        ["perft", 1],
        ["convert", GAME, "--to", "ggf"],
        ["solve", GAME],
        ["review", TIGER, "--depth", 1],
        ["book", "export", "--margin", 64],
    ],
    ids=lambda words: words[0] if words else "engine",
)
def test_output_to_a_full_disk(run, words):
    with open("/dev/full", "w") as full:
        process = run.start(*words, stdin=subprocess.PIPE, stdout=full, stderr=subprocess.PIPE)
    assert b"No space left on device" in process.communicate(b"name\n")[1]
    assert process.returncode == 2

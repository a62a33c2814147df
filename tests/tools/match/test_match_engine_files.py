"""All the games of a folder are played by the same programs, with the same files."""

import json
import os

import pytest
from match_support import HANG_SECONDS, fake, wait_until

RIVAL = fake("B")
COMMAND = fake("A").partition(":")[2]


def script(path, line):
    path.write_text(f"#!/bin/sh\n{line}\nexec {COMMAND}\n")
    path.chmod(0o755)


@pytest.mark.parametrize(
    "spec",
    [
        "nboard:./engine --eval 'my net.bin'",
        "nboard:./engine '--eval=my net.bin'",
        """nboard:sh -c './engine --eval "my net.bin"'""",
        "nboard:./engine --config config.json",
        "nboard:./wrapper",
    ],
)
def test_a_changed_file_is_refused_by_name(match, tmp_path, spec):
    weights, engines = tmp_path / "my net.bin", [f"dir={tmp_path},{spec}", RIVAL]
    script(tmp_path / "engine", "")
    script(tmp_path / "wrapper", "set -- --eval 'my net.bin'")
    (tmp_path / "config.json").write_text(json.dumps({"eval": weights.name}))
    weights.write_text("trained")
    report = match.play(engines, "--games", 1)
    before = {path: path.read_bytes() for path in match.folder.iterdir()}

    weights.write_text("trained, and then some more")
    error = match.run(engines, "--games", 2, "--extend", status=2).stderr
    assert "engine 1 file 'my net.bin' has changed" in error
    weights.unlink()
    assert "'my net.bin' is missing" in match.run(engines, "--games", 1, status=2).stderr
    assert {path: path.read_bytes() for path in match.folder.iterdir()} == before
    weights.write_text("trained")
    assert match.play(engines, "--games", 1) == report


@pytest.mark.parametrize("command", ["engine", "nice engine", "sh -c 'exec engine'", "wrapper"])
def test_a_rebuilt_program_on_the_path_is_refused(match, tmp_path, command):
    engines = [RIVAL, f"nboard:{command}"]
    script(tmp_path / "wrapper", "exec engine")
    environment = os.environ | {"PATH": f"{tmp_path}:{os.environ['PATH']}"}
    script(tmp_path / "engine", "# one")
    match.play(engines, "--games", 1, env=environment)
    script(tmp_path / "engine", "# two")
    error = match.run(engines, "--games", 1, status=2, env=environment).stderr
    assert "engine 2 program 'engine' has changed" in error


@pytest.mark.parametrize("exists_before", [False, True])
@pytest.mark.parametrize(
    "spec",
    [
        fake("A", log="notes"),
        f"""nboard:sh -c 'echo $$ > notes; exec "$@"' sh {COMMAND}""",
        f"""nboard:sh -c '"$@"; echo $$ > notes' sh {COMMAND}""",
    ],
    ids=["appended", "replaced-at-the-start", "replaced-at-the-end"],
)
def test_a_file_that_the_engine_writes_is_no_change(match, tmp_path, spec, exists_before):
    if exists_before:
        (tmp_path / "notes").write_text("from an earlier match")
    for games in (1, 2, 3):
        match.play([spec, RIVAL], "--games", games, "--extend", cwd=tmp_path)
    assert (tmp_path / "notes").read_text() not in ("", "from an earlier match")


def test_a_file_replaced_during_a_match_never_plays(match, tmp_path):
    weights = tmp_path / "net.bin"
    weights.write_text("old")
    engines = [fake("A", fault="illegal", eval=weights), RIVAL]  # It is restarted for each game.
    with match.start(engines, "--games", 1000) as runner:
        wait_until(lambda: match.saved_count() > 0)
        weights.write_text("new")
        assert runner.wait(HANG_SECONDS) == 2
    assert "net.bin' has changed" in match.run(engines, "--games", 1000, status=2).stderr


def test_weights_replaced_as_the_engine_starts_are_not_taken_for_its_own_work(match, tmp_path):
    (tmp_path / "net.bin").write_text("old")
    script(tmp_path / "engine", "echo new > net.bin")
    arguments = ["nboard:./engine --eval net.bin", RIVAL], "--games", 1
    match.play(*arguments, cwd=tmp_path)
    assert "'net.bin' has changed" in match.run(*arguments, status=2, cwd=tmp_path).stderr

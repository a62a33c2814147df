"""`outflank train`, and the weights files that it makes."""

import json
import lzma
import math
import re
import shutil
import signal
import statistics
import subprocess
import time
from pathlib import Path
from xml.etree import ElementTree

import pytest

FIXTURES = Path(__file__).resolve().parents[2] / "fixtures"
YARDSTICK = FIXTURES.parents[1] / "tools/dev/benchmarks/yardstick.obf"
QUICK = ("--depth", "1", "--exact-empties", "4")


@pytest.fixture(scope="module")
def run(outflank_bin):
    def run_program(*arguments, status=0):
        done = subprocess.run(
            [outflank_bin, *map(str, arguments)], capture_output=True, text=True, check=False
        )
        assert done.returncode == status, done.stderr
        return done.stdout if status == 0 else done.stderr

    return run_program


@pytest.fixture(scope="module")
def games(run, tmp_path_factory):
    folder = tmp_path_factory.mktemp("games")
    run("train", "selfplay", folder, "--games", 2100, "--threads", 2, *QUICK)
    return folder


@pytest.fixture(scope="module")
def weights(run, games, tmp_path_factory):
    path = tmp_path_factory.mktemp("weights") / "new.bin"
    run("train", "fit", games, "--from", "nothing", "--epochs", 2, "--out", path)
    return path


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.games")}


def mean_error(table):
    """Over all stages, since the few held-out games make any one of them a matter of luck."""
    return statistics.mean(map(float, re.findall(r"^ +\d+-\d+ +\d+ +([\d.]+)", table, re.M)))


def test_shards_and_a_resumed_run_make_the_same_games(run, games, tmp_path):
    run("train", "selfplay", tmp_path, "--games", 10, "--threads", 1, *QUICK)
    for shard in (2, 1):
        run("train", "selfplay", tmp_path, "--games", 2100, "--shards", 2, "--shard", shard, *QUICK)
    assert contents(tmp_path) == contents(games)
    assert len(contents(games)) == 3


def test_other_settings_make_other_games_and_keep_the_old(run, tmp_path):
    for setting in (("--seed", 1), ("--seed", 2), ("--eval", "classic")):
        run("train", "selfplay", tmp_path, "--games", 5, *setting, *QUICK)
    assert len(set(contents(tmp_path).values())) == 3


def test_ctrl_c_keeps_the_finished_batches(outflank_bin, run, tmp_path):
    command = [outflank_bin, "train", "selfplay", tmp_path, "--threads", "1", *QUICK]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        while process.poll() is None and not contents(tmp_path):
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        assert "goes on" in process.stderr.read()
    assert process.returncode == 130
    assert re.match(r"\d+000 games", run("train", "validate", tmp_path))


def test_fitting_learns_and_validation_plots_it(run, games, weights, tmp_path):
    run("train", "fit", games, "--from", "nothing", "--epochs", 0.01, "--out", tmp_path / "raw")
    others = tmp_path / "others"
    run("train", "selfplay", others, "--games", 10_000, "--seed", 99, *QUICK)
    unlearned = run("train", "validate", others, "--eval", tmp_path / "raw")
    learned = run("train", "validate", others, "--eval", weights, "--plot", tmp_path / "plot.svg")
    assert mean_error(learned) < 0.7 * mean_error(unlearned)
    assert len(ElementTree.parse(tmp_path / "plot.svg").findall("{*}polyline")) == 2


def test_margins_change_the_search_but_not_the_evaluation(run, games, weights, tmp_path):
    fitted = tmp_path / "fitted.bin"
    sizes = ("--positions", 60, "--depth", 5, "--exact-empties", 16)
    run("train", "margins", games, "--eval", weights, "--out", fitted, *sizes)

    def answer(file, depth):
        options = ("--no-book", "--json", "--eval", file, "--depth", depth)
        return json.loads(run("analyse", "f5d6c3", *options))

    assert answer(fitted, 1)["score"] == answer(weights, 1)["score"]
    assert answer(fitted, 7)["nodes"] < answer(weights, 7)["nodes"]


def test_a_guide_learns_and_is_the_same_on_any_number_of_threads(run, games, tmp_path):
    def fit(name, walks, threads):
        options = ("--out", tmp_path / name, "--walks", walks, "--threads", threads)
        printed = run("train", "guide", games, *options)
        return [float(waste) for waste in re.findall(r"\d\.\d{3}", printed)]

    fitted, built_in = fit("one.bin", 2500, 1)
    fit("two.bin", 2500, 2)
    assert (tmp_path / "one.bin").read_bytes() == (tmp_path / "two.bin").read_bytes()
    assert 1 < built_in < fitted < 2.0


def test_a_stopped_fit_resumes_to_the_same_weights(outflank_bin, run, tmp_path):
    run("train", "selfplay", tmp_path, "--games", 100, *QUICK)
    fit = ("train", "fit", tmp_path, "--epochs", 12, "--threads", 1, "--out")
    run(*fit, tmp_path / "whole.bin")
    checkpoint = tmp_path / "stopped.bin.checkpoint"
    with subprocess.Popen([outflank_bin, *map(str, fit), tmp_path / "stopped.bin"]) as process:
        while process.poll() is None and not checkpoint.exists():
            time.sleep(0.005)
        process.kill()
    assert not (tmp_path / "stopped.bin").exists()

    other = run(*fit, tmp_path / "stopped.bin", "--seed", 2, status=2)
    assert "stopped.bin.checkpoint: the checkpoint is from a fit with other games" in other
    run(*fit, tmp_path / "stopped.bin")
    assert (tmp_path / "stopped.bin").read_bytes() == (tmp_path / "whole.bin").read_bytes()
    assert not checkpoint.exists()


def test_a_fit_leaves_another_file_of_its_checkpoints_name_alone(run, games, tmp_path):
    notes = tmp_path / "new.bin.checkpoint"
    notes.write_text("my notes")
    message = run("train", "fit", games, "--out", tmp_path / "new.bin", status=2)
    assert "not the checkpoint of a fit" in message
    assert notes.read_text() == "my notes"


def test_one_command_makes_weights_from_nothing_and_resumes(run, tmp_path):
    command = ("train", "all", tmp_path / "work", "--scale", 0, "--out")
    assert "generation 1 of" in run(*command, tmp_path / "first.bin")
    assert run(*command, tmp_path / "second.bin") == ""
    assert (tmp_path / "first.bin").read_bytes() == (tmp_path / "second.bin").read_bytes()
    run("analyse", "f5d6", "--no-book", "--depth", 3, "--eval", tmp_path / "first.bin")


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: b"", "not an Outflank weights file"),
        (lambda data: data[:-1], "shorter"),
        (lambda data: data + b"\n", "longer"),
        (lambda data: data[:16] + b"\x09" + data[17:], "version 9"),
        (lambda data: data[:28] + b"\x40" + data[29:], "another shape"),
        (lambda data: data[:999] + bytes([data[999] ^ 1]) + data[1000:], "checksum"),
    ],
)
def test_damaged_weights_are_refused_by_name(run, weights, tmp_path, damage, cause):
    broken = tmp_path / "broken.bin"
    broken.write_bytes(damage(weights.read_bytes()))
    message = run("analyse", "f5", "--eval", broken, status=2)
    assert "broken.bin" in message
    assert cause in message


def test_bad_games_and_places_are_named_before_any_work(run, games, tmp_path):
    assert "no .games file" in run("train", "validate", tmp_path, status=2)
    nowhere = tmp_path / "missing" / "out.bin"
    assert str(nowhere) in run("train", "fit", games, "--out", nowhere, status=2)
    (tmp_path / "cut.games").write_bytes(next(iter(contents(games).values()))[:-5])
    assert "cut.games: damaged" in run("train", "validate", tmp_path, status=2)


def test_games_of_version_1_open_whole(run, tmp_path):
    shutil.copy(FIXTURES / "selfplay-v1.games", tmp_path)
    assert run("train", "validate", tmp_path).startswith("100 games")


def unpacked(name, folder):
    file = folder / name
    file.write_bytes(lzma.decompress((FIXTURES / f"{name}.xz").read_bytes()))
    return file


def first_answer(run, file):
    answer = json.loads(run("analyse", "f5d6", "--no-book", "--json", "--depth", 1, "--eval", file))
    return answer["move"], answer["score"]


def test_weights_of_version_1_can_still_be_trained(run, games, tmp_path):
    old = unpacked("weights-v1.bin", tmp_path)
    sizes = ("--positions", 60, "--depth", 3, "--exact-empties", 16)
    run("train", "margins", games, "--eval", old, "--out", tmp_path / "margins.bin", *sizes)
    assert first_answer(run, tmp_path / "margins.bin") == first_answer(run, old)

    def scores_by(file):
        options = ("--no-book", "--json", "--depth", 0, "--eval", file)
        return [
            json.loads(row)["score"] for row in run("analyse", YARDSTICK, *options).splitlines()
        ]

    old_scores = scores_by(old)

    # A short fit is spent imitating them, so it ends nearer to them than one from nothing does.
    def distance_after(start):
        out = tmp_path / "fitted.bin"
        run("train", "fit", games, "--from", start, "--epochs", 0.5, "--out", out)
        return math.dist(scores_by(out), old_scores)

    assert distance_after(old) < 0.95 * distance_after("nothing")


def test_weights_of_version_2_give_the_same_score(run, tmp_path):
    assert first_answer(run, unpacked("weights-v2.bin", tmp_path)) == ("c5", -45.47)


def test_weights_of_version_1_give_the_same_score(run, tmp_path):
    assert first_answer(run, unpacked("weights-v1.bin", tmp_path)) == ("c5", -50.81)

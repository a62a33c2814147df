"""Every instruction set searches alike, on this CPU and on emulated ones."""

import json
import platform
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[3]
REQUESTS = [
    {"moves": "f5f6f7f4f3g4h3d6d3e3c6c5e6g3f2c3", "depth": 7},
    {"board": "OOOXXXXXOOXXXXXOXXOXOXXXXOOOXOXXOOOOOXXXOOOOOOXO----O-X------OX- O", "depth": 60},
]

pytestmark = pytest.mark.skipif(platform.machine() != "x86_64", reason="the emulators are for x86")


def run(*words, **options):
    return subprocess.run(words, capture_output=True, text=True, cwd=ROOT, check=False, **options)


def searches(*command):
    done = run(*command, "--no-book", input="".join(json.dumps(row) + "\n" for row in REQUESTS))
    assert done.returncode == 0, done.stderr
    replies = [json.loads(line) for line in done.stdout.splitlines()]
    assert len(replies) == len(REQUESTS)
    return [(reply["pv"], reply["score"], reply["nodes"]) for reply in replies]


@pytest.mark.parametrize("cpu", ["qemu64", "Haswell"])
def test_an_older_cpu_searches_alike(outflank_bin, cpu):
    assert searches("qemu-x86_64-static", "-cpu", cpu, outflank_bin) == searches(outflank_bin)


@pytest.mark.parametrize("feature", ["popcnt", "abm", "bmi2"])
def test_a_cpu_that_lacks_one_feature_of_a_set_does_not_get_that_set(outflank_bin, feature):
    done = run("qemu-x86_64-static", "-cpu", f"max,-{feature}", outflank_bin, "--cpu", "avx2")
    assert "cannot run avx2; it has portable" in done.stderr


def test_an_instruction_set_that_the_cpu_lacks_is_refused(outflank_bin):
    done = run("qemu-x86_64-static", "-cpu", "qemu64", outflank_bin, "bench", "--cpu", "avx2")
    assert done.returncode == 2
    assert "cannot run avx2; it has portable" in done.stderr

"""The default number of workers respects a CPU quota."""

import os

import pytest

from outflank._cores import core_count

V1 = "5:memory:/other\n4:cpu,cpuacct:/docker/1f\n"


def v1_quota(folder, quota):
    return {f"{folder}/cpu.cfs_quota_us": quota, f"{folder}/cpu.cfs_period_us": 100_000}


@pytest.mark.parametrize(
    ("groups", "files", "cores"),
    [
        ("0::/\n", {"cpu.max": "200000 100000"}, 2),
        ("0::/\n", {"cpu.max": "max 100000"}, 16),
        ("0::/\n", {"cpu.max": "6400000 100000"}, 16),
        ("0::/a/b\n", {"a/b/cpu.max": "10000 100000"}, 1),
        ("0::/a/b\n", {"a/b/cpu.max": "800000 100000", "a/cpu.max": "250000 100000"}, 3),
        ("0::/a\n", {"b/cpu.max": "100000 100000"}, 16),
        (V1, v1_quota("cpu,cpuacct/docker/1f", 400_000), 4),
        (V1, v1_quota("cpu,cpuacct", 400_000), 4),  # A container sees its own group as the top.
        (V1, v1_quota("cpu,cpuacct", -1), 16),
        (None, {}, 16),
    ],
)
def test_the_least_quota_above_the_process_counts(tmp_path, monkeypatch, groups, files, cores):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(16))
    tree = {f"sys/fs/cgroup/{name}": f"{text}\n" for name, text in files.items()}
    for name, text in (tree | ({"proc/self/cgroup": groups} if groups else {})).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert core_count(tmp_path) == cores

"""tools/run, on a stand-in project and with stand-ins for the package manager."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[3]

# Its build is noisy and reads stdin, as a careless step of the real one might.
STAND_IN_PROJECT = """
cmake_minimum_required(VERSION 3.22)
project(stand_in NONE)
add_custom_target(outflank COMMAND echo compiling COMMAND cat
                  COMMAND cp ${PROJECT_SOURCE_DIR}/program ${PROJECT_BINARY_DIR}/outflank
                  USES_TERMINAL)
"""


def write_script(path, body):
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)


@pytest.fixture
def checkout(tmp_path):
    root = tmp_path / "a checkout"
    shutil.copytree(ROOT / "tools" / "dev" / "setup", root / "tools" / "dev" / "setup")
    shutil.copy(ROOT / "tools" / "run", root / "tools")
    shutil.copy(ROOT / "CMakePresets.json", root)
    (root / "CMakeLists.txt").write_text(STAND_IN_PROJECT)
    write_script(root / "program", 'echo "$# arguments in $(pwd)"; cat; exit 7')
    return root


def run(
    checkout, *, missing="nothing", user=0, apt_cache="exit 100", sudo='echo as root; exec "$@"'
):
    stand_ins = checkout.parent / "bin"
    stand_ins.mkdir(exist_ok=True)
    write_script(stand_ins / "id", f"echo {user}")
    write_script(stand_ins / "sudo", sudo)
    write_script(stand_ins / "apt-cache", apt_cache)
    write_script(stand_ins / "apt-get", 'cat; echo "apt-get $*"')
    write_script(
        stand_ins / "dpkg-query",
        f'for name; do case $name in {missing}) ;; *) printf "installed:%s " "$name";; esac; done',
    )
    return subprocess.run(
        [checkout / "tools" / "run", "analyse", "f5 d6"],
        input="go\n",
        cwd=checkout.parent,
        env=os.environ | {"PATH": f"{stand_ins}:{os.environ['PATH']}"},
        capture_output=True,
        text=True,
        timeout=120,
    )


@pytest.mark.parametrize("user", [0, 1000])
def test_it_installs_builds_and_leaves_the_streams_to_the_engine(checkout, user):
    done = run(checkout, missing="libfmt-dev", user=user)
    assert (done.returncode, done.stdout) == (7, f"2 arguments in {checkout.parent}\ngo\n")
    assert "Timeout=300 libfmt-dev\n" in done.stderr and "compiling" in done.stderr
    assert ("as root" in done.stderr) == (user != 0)


@pytest.mark.parametrize(
    ("apt_cache", "package"),
    [("echo Package: $2", "libboost1.81-dev"), ("exit 100", "libboost-dev")],
)
def test_it_installs_the_boost_that_the_system_has(checkout, apt_cache, package):
    assert (
        f"Timeout=300 {package}\n" in run(checkout, missing="libboost*", apt_cache=apt_cache).stderr
    )


def test_without_root_it_says_what_to_install(checkout):
    done = run(checkout, missing="cmake", user=1000, sudo="exit 1")
    assert (done.returncode, done.stdout) == (1, "")
    assert "apt-get install --no-install-recommends cmake\n" in done.stderr


def test_it_configures_once_and_again_after_a_move(checkout):
    assert "Configuring done" in run(checkout).stderr
    again = run(checkout).stderr
    assert "Configuring done" not in again and "apt-get" not in again
    assert run(checkout.rename(checkout.with_name("moved"))).returncode == 7


def test_a_failed_build_does_not_run_the_old_program(checkout):
    run(checkout)
    (checkout / "program").unlink()
    done = run(checkout)
    assert done.returncode not in (0, 7) and done.stdout == ""

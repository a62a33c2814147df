"""The examples of docs/c.md, against an installed copy of the library outside the checkout."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[3]
PAGE = (ROOT / "docs" / "c.md").read_text()
C_PRINTS = r'(\{.*"final":false\}\n)+Outflank [\d.]+: \{"id":null,"side":"white",.*"depth":6,.*\}\n'


def example(language):
    return re.search(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)[1]


def output(*words, folder=None, **environment):
    """What a program prints. It has to succeed, and to leave stderr alone."""
    done = subprocess.run(
        words, cwd=folder, env=os.environ | environment, capture_output=True, text=True, timeout=300
    )
    assert (done.returncode, done.stderr) == (0, ""), done.stdout
    return done.stdout


@pytest.fixture(scope="module")
def cache(outflank_bin):
    file = outflank_bin.parent / "CMakeCache.txt"
    if not file.is_file():
        pytest.skip("the program under test is not in a build folder")
    return dict(re.findall(r"^(\w+):\w+=(.*)", file.read_text(), re.MULTILINE))


@pytest.fixture(scope="module")
def c_flags(cache):
    sanitizers = cache["OUTFLANK_SANITIZE"]
    return "-std=c99 -pedantic -Wall -Wextra -Werror" + (sanitizers and f" -fsanitize={sanitizers}")


@pytest.fixture(scope="module")
def libdir(outflank_bin, cache, tmp_path_factory):
    """It is moved after the installation, as an unpacked archive would be."""
    folder = tmp_path_factory.mktemp("library")
    install = ["cmake", "--install", outflank_bin.parent, "--component", "library"]
    subprocess.run([*install, "--prefix", folder / "first"], check=True, timeout=500)
    return (folder / "first").rename(folder / "moved") / cache["CMAKE_INSTALL_LIBDIR"]


def test_the_c_example_with_pkg_config(libdir, c_flags, tmp_path):
    (tmp_path / "example.c").write_text(example("c"))
    command = re.search(r"^    (cc .*)", PAGE, re.MULTILINE)[1]
    path = str(libdir / "pkgconfig")
    output("sh", "-c", f"{command} {c_flags}", folder=tmp_path, PKG_CONFIG_PATH=path)
    assert re.fullmatch(C_PRINTS, output(tmp_path / "example", LD_LIBRARY_PATH=str(libdir)))


def test_the_c_example_with_cmake(libdir, c_flags, tmp_path):
    (tmp_path / "example.c").write_text(example("c"))
    (tmp_path / "CMakeLists.txt").write_text(example("cmake"))
    settings = [f"-Doutflank_DIR={libdir}/cmake/outflank", f"-DCMAKE_C_FLAGS={c_flags}"]
    output("cmake", "-G", "Ninja", *settings, ".", folder=tmp_path)
    output("cmake", "--build", tmp_path)
    assert re.fullmatch(C_PRINTS, output(tmp_path / "example"))


def test_the_ctypes_example(libdir, cache, tmp_path):
    (tmp_path / "example.py").write_text(example("python"))
    environment = {"LD_LIBRARY_PATH": str(libdir)}
    if cache["OUTFLANK_SANITIZE"]:
        # A sanitizer has to be loaded first, with the C++ library whose calls it takes over. And
        # Python does not free all of its own memory at the end.
        needed = output("objdump", "--private-headers", libdir / "liboutflank.so")
        first = re.findall(r"NEEDED\s+(lib(?:asan|tsan|stdc\+\+)\S+)", needed)
        environment["LD_PRELOAD"] = " ".join(first)
        environment["ASAN_OPTIONS"] = os.environ.get("ASAN_OPTIONS", "") + ":detect_leaks=0"
    printed = output(sys.executable, "-I", "example.py", folder=tmp_path, **environment)
    assert re.fullmatch(r"Tiger: (\w\d ?)+\n\w\d at depth \d+, stopped: True\n", printed)


def test_it_exports_only_the_names_of_its_header(libdir):
    header = (ROOT / "protocol" / "c" / "outflank.h").read_text()
    declared = re.findall(r"^OUTFLANK_API [^(]*?(\w+)\(", header, re.MULTILINE)
    exported = output("nm", "--dynamic", "--defined-only", "-j", libdir / "liboutflank.so")
    assert len(declared) == 6
    assert sorted(exported.split()) == sorted(declared)


def test_it_needs_only_the_c_runtime(libdir, cache):
    if cache["OUTFLANK_SANITIZE"]:
        pytest.skip("a sanitizer brings libraries of its own")
    library = libdir / "liboutflank.so"
    needed = re.findall(r"NEEDED\s+(\S+)", output("objdump", "--private-headers", library))
    assert [name for name in needed if not re.match(r"lib(c|m|dl|pthread)\.|ld-", name)] == []

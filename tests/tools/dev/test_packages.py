"""Plain CMake, `cmake --install` and CPack."""

import json
import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[3]


def output(*words, **options):
    return subprocess.check_output(words, text=True, timeout=300, **options)


@pytest.fixture
def build(outflank_bin):
    if not (outflank_bin.parent / "CPackConfig.cmake").is_file():
        pytest.skip("the program under test is not in a build folder")
    return outflank_bin.parent


def check_installation(prefix):
    reply = output(prefix / "bin" / "outflank", input='{"moves": "f5", "depth": 2}\n', cwd="/")
    assert json.loads(reply)["move"] in ("d6", "f4", "f6")
    assert (prefix / "share" / "doc" / "outflank" / "docs" / "python.md").is_file()
    for file, words in {
        "man/man1/outflank.1": ["manual"],
        "bash-completion/completions/outflank.bash": ["completion", "bash"],
        "zsh/vendor-completions/_outflank": ["completion", "zsh"],
        "fish/vendor_completions.d/outflank.fish": ["completion", "fish"],
    }.items():
        assert (prefix / "share" / file).read_text() == output(prefix / "bin" / "outflank", *words)


def test_the_program_needs_only_the_c_runtime(outflank_bin):
    needed = re.findall(r"NEEDED\s+(\S+)", output("objdump", "--private-headers", outflank_bin))
    assert "libc.so.6" in needed
    assert [name for name in needed if not re.match(r"lib(c|m|dl|pthread)\.|ld-", name)] == []


def test_cmake_installs_it(build, tmp_path):
    output("cmake", "--install", build, "--prefix", tmp_path)
    check_installation(tmp_path)


def test_the_archive(build, tmp_path):
    output("cpack", "-G", "TGZ", "-B", tmp_path, cwd=build)
    (archive,) = tmp_path.glob("outflank-*.tar.gz")
    output("tar", "xf", archive, cwd=tmp_path)
    check_installation(tmp_path / archive.name.removesuffix(".tar.gz"))


def test_the_debian_package(build, tmp_path):
    output("cpack", "-G", "DEB", "-B", tmp_path, cwd=build)
    (package,) = tmp_path.glob("outflank_*.deb")
    assert re.fullmatch(r"libc6 \(>= [\d.]+\)\n", output("dpkg-deb", "--field", package, "Depends"))
    output("dpkg-deb", "--extract", package, tmp_path / "root")
    check_installation(tmp_path / "root" / "usr")


def test_cmake_names_every_missing_library(tmp_path):
    hidden = [f"-DCMAKE_FIND_USE_{kind}_PATH=OFF" for kind in ("CMAKE_SYSTEM", "CMAKE_ENVIRONMENT")]
    done = subprocess.run(
        ["cmake", "-S", ROOT, "-B", tmp_path, "-G", "Ninja", *hidden],
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert done.returncode != 0
    named = set(re.search(r"apt-get install (.*)", done.stderr)[1].split())
    listed = (ROOT / "tools" / "dev" / "setup" / "debian-build.txt").read_text().split()
    assert named == {package.partition("|")[0] for package in listed if package.endswith("-dev")}

"""What only the program for Windows does. These run under Wine, in CI's stage `windows`."""

import json
import os
import re
import select
import shutil
import signal
import subprocess
from contextlib import ExitStack

import psutil
import pytest

from protocol_support import PATIENCE, wait_until


def windows_name(path):
    return "Z:" + str(path).replace("/", "\\")


@pytest.fixture
def engine(outflank_bin, tmp_path):
    """A copy of the program, alone in a folder with an awkward name."""
    folder = tmp_path / "new 対局"
    folder.mkdir()
    return shutil.copy(outflank_bin.with_suffix(".exe"), folder / "tiger.exe")


def match_of(first, second, *options):
    return ["match", "--engine", first, "--engine", second, "--out", "out", *options]


def test_it_needs_only_the_libraries_of_windows(outflank_bin):
    headers = subprocess.check_output(
        ["x86_64-w64-mingw32-objdump", "-p", outflank_bin.with_suffix(".exe")], text=True
    )
    needed = re.findall(r"dll name: (.*)\.dll", headers.lower())
    assert "kernel32" in needed
    system = r"api-ms-win-.*|advapi32|kernel32|mswsock|ntdll|shell32|ws2_32"
    assert [name for name in needed if not re.fullmatch(system, name)] == []


def test_names_and_arguments_in_any_script(run, tmp_path):
    name = "Партии 𠮷 ü"
    (tmp_path / name).mkdir()
    (tmp_path / name / "棋譜.txt").write_text("f5d6c3\n")
    run("book", "import", f"{name}\\棋譜.txt", "--out", f"{name}\\書.json", "--log-file", "журнал")
    assert sorted(os.listdir(tmp_path / name)) == ["書.json", "棋譜.txt"]
    assert (tmp_path / "журнал").is_file()
    assert f"cannot read {name}.ggf: No such" in run("review", f"{name}.ggf", status=2).stderr


def test_the_standard_streams_are_binary(run):
    done = run("--hash", 1, stdin=b"name\r\n# \x1a\nname\n")
    assert done.stdout == "= Outflank\n\n" * 2
    assert "\r" not in run("review", "missing.ggf", status=2).stderr


def test_a_backslash_in_a_command_separates_folders(run, engine, tmp_path):
    log = tmp_path / "a b" / "nboard.log"
    log.parent.mkdir()
    first = f'nboard:"{windows_name(engine)}" --hash 1 --log-file "a b\\nboard.log"'
    second = f"dir={engine.parent.name},gtp:.\\tiger --hash 1 --log-file .\\gtp.log"
    (report,) = run.json(*match_of(first, second, "--games", 2, "--depth", 1, "--json"))
    assert [entry["name"] for entry in report["engines"]] == ["tiger", "tiger-2"]
    assert report["games"] == 2 and log.is_file() and (engine.parent / "gtp.log").is_file()


@pytest.mark.parametrize("argument", ['say "hi"', "a b\\", 'a\\"b', "𠮷 ü"])
def test_a_child_gets_its_arguments_whole_and_its_last_words_are_told(run, engine, argument):
    spec = json.dumps({"protocol": "gtp", "command": [str(engine), "--eval", argument]})
    told = run(*match_of(spec, spec), status=2).stderr
    assert "exited with status 2" in told and f"{argument}: cannot read the weights" in told


def test_the_engines_die_with_a_killed_match(run, engine):
    def engines():
        return [
            process
            for process in psutil.process_iter(["cmdline"])
            if str(engine.parent.parent.name) in "".join((process.info["cmdline"] or [])[:1])
        ]

    # In a long search an engine would not notice that its pipes have closed.
    spec = f"gtp:'{engine}' --hash 1 --no-book --log-level debug --log-file said.log"
    said = run.folder / "said.log"
    with run.start(*match_of(spec, spec, "--movetime", 600, "--concurrency", 1)) as match:
        try:
            wait_until(lambda: said.is_file() and "genmove" in said.read_text())
            assert engines()
        finally:
            match.kill()
    wait_until(lambda: not engines())


def test_a_second_server_does_not_take_the_port(run, serve):
    assert "cannot listen" in run("serve", "--listen", serve().address, status=2).stderr


def test_a_game_in_the_console(run, outflank_bin):
    """Wine's console does not draw ANSI sequences, so this looks at the keys and the saved game."""
    master, slave = os.openpty()
    shown = b""

    def press(keys, until):
        nonlocal shown
        os.write(master, keys.encode())
        while until.encode() not in re.sub(rb"\x1b\[[0-9;?]*[A-Za-z]|\s", b"", shown):
            assert select.select([master], [], [], PATIENCE)[0], shown
            shown += os.read(master, 1 << 16)
        shown = b""

    words = [outflank_bin, "play", "--hash", "1", "--white", "human", "--save", "対局.ggf"]
    with ExitStack() as stack:
        stack.callback(os.close, master)
        stack.callback(os.close, slave)
        streams = {"stdin": slave, "stdout": slave, "stderr": slave}
        game = subprocess.Popen(["setsid", "--ctty", *words], cwd=run.folder, **streams)
        stack.enter_context(game)
        stack.callback(game.kill)
        press("", "Blacktomove")
        press("f5", "Whitetomove")
        press("\x03", "Saved")
        assert game.wait(PATIENCE) == 128 + signal.SIGINT
    assert run.transcripts((run.folder / "対局.ggf").read_text()) == ["f5"]
